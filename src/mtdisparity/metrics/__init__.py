"""A module a metric, behind the interface in `base` and named in `registry`."""

DEFAULT_METRICS = ("bleu", "ribes", "chrf")
SMOOTHINGS = ("none", "exp", "floor", "add-k")
