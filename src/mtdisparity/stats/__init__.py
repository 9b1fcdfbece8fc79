"""Resampling, corrections and shares, for any kind of score."""
