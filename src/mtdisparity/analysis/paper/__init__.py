"""The slides' claims and worked examples."""
