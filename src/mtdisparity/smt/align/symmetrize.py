"""Merging the two directions' links by grow-diag-final-and (Koehn et al., 2005)."""

import numpy as np

from mtdisparity.jit import kernel

NO_LINK = -1
NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


@kernel
def grow_diag_final_and(of_source: np.ndarray, of_target: np.ndarray) -> np.ndarray:
    """A source-by-target matrix of links, from each word's one link to the other side, or NO_LINK."""
    sources, targets = len(of_source), len(of_target)
    linked = np.zeros((sources, targets), np.bool_)
    source_done, target_done = np.zeros(sources, np.bool_), np.zeros(targets, np.bool_)
    for source in range(sources):
        target = of_source[source]
        if target != NO_LINK and of_target[target] == source:
            linked[source, target] = source_done[source] = target_done[target] = True
    growing = True
    while growing:
        growing = False
        for cell in range(sources * targets):
            if not linked.flat[cell]:
                continue
            for down, right in NEIGHBOURS:
                source, target = cell // targets + down, cell % targets + right
                if not (0 <= source < sources and 0 <= target < targets):
                    continue
                proposed = of_source[source] == target or of_target[target] == source
                if proposed and not (source_done[source] and target_done[target]):
                    linked[source, target] = source_done[source] = target_done[target] = growing = True
    for target in range(targets):
        source = of_target[target]
        if source != NO_LINK and not source_done[source] and not target_done[target]:
            linked[source, target] = source_done[source] = target_done[target] = True
    for source in range(sources):
        target = of_source[source]
        if target != NO_LINK and not source_done[source] and not target_done[target]:
            linked[source, target] = source_done[source] = target_done[target] = True
    return linked
