"""A study: one test set, with systems' outputs, scores and judgments, in memory and on disk."""
