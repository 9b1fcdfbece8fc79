"""Fetching, reading, splitting, cleaning and auditing parallel corpora."""
