"""Serious errors in an output, found without any score. A module finds one kind; `registry` lists them."""
