"""Collecting blind pairwise votes: a seeded sample, a judging page, sheets, and the database behind them."""
