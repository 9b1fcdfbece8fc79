"""Every derivation of a sentence, with its features, by trying them all."""

import math

from naive.lm import log10_probability

NO_SCORES = (1.0,) * 4, (1.0,) * 6


def derivations(words, table, limit, done=()):
    """`table` maps a source phrase to {target phrase: (translation, reordering)}. A limit of -1 is none."""
    covered = {place for start, end, *_ in done for place in range(start, end)}
    left = [place for place in range(len(words)) if place not in covered]
    if not left:
        yield done
    for start in left:
        for end in range(start + 1, len(words) + 1):
            jump = abs(start - (done[-1][1] if done else 0))
            too_far = limit >= 0 and (jump > limit or (start != left[0] and end - left[0] > limit))
            if too_far or end - 1 in covered:
                break
            phrase = tuple(words[start:end])
            for target, scores in table.get(phrase, {phrase: None} if len(phrase) == 1 else {}).items():
                yield from derivations(words, table, limit, (*done, (start, end, target, scores)))


def features(derivation, lm):
    """The output, and the 15 values in Moses' order."""
    reordering, translation, distortion, unknown, output = [0.0] * 6, [0.0] * 4, 0, 0, []
    last_start, last_end, last_reordering = None, 0, NO_SCORES[1]
    for start, end, target, scores in derivation:
        probabilities, orientations = scores or NO_SCORES
        turn = 0 if start == last_end else 1 if end == last_start else 2
        reordering[turn] += math.log(orientations[turn])
        reordering[3 + turn] += math.log(last_reordering[3 + turn])
        translation = [total + math.log(p) for total, p in zip(translation, probabilities, strict=True)]
        distortion -= abs(start - last_end)
        unknown -= 0 if scores else 100
        output += target
        last_start, last_end, last_reordering = start, end, orientations
    fluency = log10_probability(lm, output) * math.log(10)
    values = [*reordering, distortion, fluency, -len(output), len(derivation), *translation, unknown]
    return " ".join(output), values


def translations(words, table, lm, limit, weights):
    """Each distinct output's best (score, features)."""
    best = {}
    for derivation in derivations(words, table, limit):
        output, values = features(derivation, lm)
        scored = sum(weight * value for weight, value in zip(weights, values, strict=True)), values
        best[output] = max(best.get(output, scored), scored)
    return best
