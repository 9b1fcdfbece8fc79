"""Text and binary file formats."""
