import numba
import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from mtdisparity.metrics.edit_distance import BITS, edit_distance, toggle_places


@numba.njit
def distance(words, wanted, places):
    toggle_places(places, wanted)
    found = edit_distance(words, places, len(wanted), words.copy())
    toggle_places(places, wanted)
    return found


@pytest.mark.parametrize("length", [1, BITS - 1, BITS, BITS + 1, 2 * BITS, 4 * BITS])
def test_the_distance_equals_rapidfuzzs_across_stretches(length):
    random, places = np.random.default_rng(length), np.zeros((4, 9), np.int64)
    for kinds in [1, 2, 9] * 10:
        words, wanted = (
            random.integers(0, kinds, random.integers(2 * length)),
            random.integers(0, kinds, length),
        )
        assert distance(words, wanted, places) == Levenshtein.distance(words.tolist(), wanted.tolist())
