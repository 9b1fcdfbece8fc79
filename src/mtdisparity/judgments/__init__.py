"""Votes and ratings, HUMAN, and a module for each format that they come in."""
