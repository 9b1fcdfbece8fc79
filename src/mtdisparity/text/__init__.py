"""Reading lines, normalizing and tokenizing."""
