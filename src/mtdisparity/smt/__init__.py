"""A phrase-based translation engine that reads and writes the file formats of Moses."""

MAX_NBEST = 100_000
