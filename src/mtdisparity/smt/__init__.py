"""A phrase-based translation engine that reads and writes the file formats of Moses."""
