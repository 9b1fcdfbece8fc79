"""How alike whole texts are: one fixed measure, whichever metrics a study has chosen."""

from mtdisparity.metrics.bleu import Bleu, pairwise_bleu

LIKENESS_LABEL = Bleu.title
likeness = pairwise_bleu
"""From blocks of words to a matrix, 0 to 100. At [i, j], text j serves as text i's reference."""
