"""RIBES by its definition, searching for every n-gram."""

from itertools import combinations
from math import exp


def ribes(hypothesis, reference):
    links = [link for i in range(len(hypothesis)) if (link := _link(hypothesis, reference, i)) is not None]
    if len(links) < 2 and not (len(links) == len(reference) == 1):
        return 0.0
    ascending = [first < second for first, second in combinations(links, 2)] or [True]
    precision = len(links) / len(hypothesis)
    brevity = min(1, exp(1 - len(reference) / len(hypothesis)))
    return 100 * sum(ascending) / len(ascending) * precision**0.25 * brevity**0.10


def _link(hypothesis, reference, i):
    for width in range(len(hypothesis)):
        for start in (i - width, i):
            if start >= 0 and start + width < len(hypothesis):
                ngram = hypothesis[start : start + width + 1]
                places = _occurrences(ngram, reference)
                if len(places) == len(_occurrences(ngram, hypothesis)) == 1:
                    return places[0] + i - start
    return None


def _occurrences(ngram, words):
    return [start for start in range(len(words)) if words[start : start + len(ngram)] == ngram]
