"""Judgments: reading votes, importing other formats, and the HUMAN score."""
