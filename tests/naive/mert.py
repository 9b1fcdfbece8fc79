"""Och's line search the obvious way: try a point between every two crossings of any two candidates."""

from itertools import combinations, pairwise

from sacrebleu.metrics import BLEU


def bleu_under(lists, weights):
    """`lists` has, for each sentence, its candidates' feature vectors and their rows of BLEU counts."""
    best = [max(zip(*pair, strict=True), key=lambda row: dot(row[0], weights))[1] for pair in lists]
    *ngrams, reference_length = (int(sum(column)) for column in zip(*best, strict=True))
    return BLEU.compute_bleu(ngrams[:4], ngrams[4:], ngrams[4], reference_length).score


def dot(features, weights):
    return sum(float(value) * weight for value, weight in zip(features, weights, strict=True))


def moved(weights, feature, step):
    return [weight + step * (index == feature) for index, weight in enumerate(weights)]


def line_search(lists, weights, feature):
    """The highest BLEU along one weight, and the step to it: 0 if possible, else the nearest interval's."""
    crossings = sorted(
        {
            (dot(other, weights) - dot(one, weights)) / (float(one[feature]) - float(other[feature]))
            for vectors, _ in lists
            for one, other in combinations(vectors, 2)
            if one[feature] != other[feature]
        }
    )
    edges = [crossings[0] - 1, *crossings, crossings[-1] + 1] if crossings else []
    steps = [0.0, *((left + right) / 2 for left, right in pairwise(edges))]
    results = [(bleu_under(lists, moved(weights, feature, step)), step) for step in steps]
    return max(results, key=lambda result: (result[0], -abs(result[1])))
