"""Phrase extraction and scoring, by testing every pair of spans."""

import math
from collections import Counter, defaultdict
from itertools import combinations, product
from statistics import mean


def occurrences(source, target, links, longest):
    """(source phrase, target phrase, inner links, backward orientation, forward orientation)."""
    with_edges = {*links, (-1, -1), (len(source), len(target))}

    def orientation(in_order, swapped, place):
        found = (in_order, place) in with_edges, (swapped, place) in with_edges
        return {(True, False): 0, (False, True): 1}.get(found, 2)

    spans = (combinations(range(len(side) + 1), 2) for side in (source, target))
    for (left, right), (start, end) in product(*spans):
        touching = [(s, t) for s, t in links if left <= s < right or start <= t < end]
        inside = [(s - left, t - start) for s, t in touching if left <= s < right and start <= t < end]
        if inside and len(inside) == len(touching) and max(right - left, end - start) <= longest:
            turns = orientation(left - 1, right, start - 1), orientation(right, left - 1, end)
            yield tuple(source[left:right]), tuple(target[start:end]), frozenset(inside), *turns


def word_pairs(corpus):
    pairs = Counter()
    for source, target, links in corpus:
        pairs.update((source[s], target[t]) for s, t in links)
        pairs.update((word, None) for s, word in enumerate(source) if all(s != link[0] for link in links))
        pairs.update((None, word) for t, word in enumerate(target) if all(t != link[1] for link in links))
    return pairs


def lexical_weight(predicted, given, links, pairs):
    """`links` and `pairs` have the predicted side first."""

    def probability(word, other):
        return pairs[word, other] / sum(count for pair, count in pairs.items() if pair[1] == other)

    return math.prod(
        mean(probability(word, other) for other in [given[g] for p, g in links if p == place] or [None])
        for place, word in enumerate(predicted)
    )


def tables(corpus, longest):
    """For each pair: the four scores under each of its commonest inner alignments, and the six others."""
    found = defaultdict(list)
    for sentence in corpus:
        for source, target, *rest in occurrences(*sentence, longest):
            found[source, target].append(rest)
    n, factors = Counter(map(len, found.values())), [0.01]
    for count in range(1, 9):
        factors.append(
            max(factors[-1], min(1, (count + 1) / count * (n[count + 1] + 0.1) / (n[count] + 0.1)))
        )
    pairs = word_pairs(corpus)
    mirrored = Counter({pair[::-1]: count for pair, count in pairs.items()})
    result = {}
    for (source, target), seen in found.items():
        discounted = len(seen) * (factors[len(seen)] if len(seen) <= 8 else 1)
        alignments = Counter(links for links, *_ in seen)
        scores = [
            [
                discounted / sum(len(others) for pair, others in found.items() if pair[1] == target),
                lexical_weight(source, target, links, pairs),
                discounted / sum(len(others) for pair, others in found.items() if pair[0] == source),
                lexical_weight(target, source, [link[::-1] for link in links], mirrored),
            ]
            for links, count in alignments.items()
            if count == max(alignments.values())
        ]
        reordering = [
            (sum(one[side] == turn for one in seen) + 0.5) / (len(seen) + 1.5)
            for side, turn in product((1, 2), range(3))
        ]
        result[" ".join(source), " ".join(target)] = scores, reordering
    return result
