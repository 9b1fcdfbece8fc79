"""Opening files, and reading and writing lines and tables."""
