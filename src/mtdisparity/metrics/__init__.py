"""BLEU, RIBES and chrF, by corpus and by segment."""

METRICS = ("bleu", "ribes", "chrf")
SMOOTHINGS = ("none", "exp", "floor", "add-k")
