"""Phrase tables: extraction, scoring, and the flat form that the decoder queries."""
