"""The beam decoder."""
