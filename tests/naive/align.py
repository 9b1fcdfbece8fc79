"""The alignment HMM by summing over every alignment, and grow-diag-final-and on sets."""

from collections import Counter
from itertools import product

import numpy as np


def hmm(emissions, jump_weight, null_probability):
    """The probability of each link (column 0 is none), and the expected number of each jump."""
    words, end = emissions.shape
    links, jumps, total = np.zeros(emissions.shape), Counter(), 0.0
    for path in product(range(end), repeat=words):
        probability, last, taken = 1.0, 0, []
        for word, position in enumerate([*path, end]):
            if word < words:
                probability *= emissions[word, position]
                probability *= 1 - null_probability if position else null_probability
            if position:
                probability *= jump_weight(position - last)
                probability /= sum(jump_weight(other - last) for other in range(1, end + 1))
                taken.append(position - last)
                last = position
        total += probability
        links[range(words), path] += probability
        for jump in taken:
            jumps[jump] += probability
    return links / total, {jump: weight / total for jump, weight in jumps.items()}


def grow_diag_final_and(one, other, sources, targets):
    """Both directions are sets of (source, target)."""
    links = one & other

    def free_ends(source, target):
        return all(s != source for s, _ in links) + all(t != target for _, t in links)

    size = None
    while size != len(links):
        size = len(links)
        for source, target in product(range(sources), range(targets)):
            for down, right in ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)):
                neighbour = source + down, target + right
                if (source, target) in links and neighbour in one | other and free_ends(*neighbour):
                    links.add(neighbour)
    for link in [*sorted(other, key=lambda link: link[1]), *sorted(one)]:
        if free_ends(*link) == 2:
            links.add(link)
    return links
