from collections import Counter

import numpy as np
import pytest

from mtdisparity.metrics import ngrams
from mtdisparity.metrics.blocks import as_characters
from mtdisparity.metrics.ngrams import look_up


@pytest.mark.parametrize("size", [0, 1, 7, 5000])
def test_keys_are_found_where_they_are_known_despite_collisions(size):
    random = np.random.default_rng(size)
    pool = np.append(0, random.integers(0, 1 << 40, 2 * size + 1))
    known, keys = random.choice(pool, size), random.choice(pool, 3 * size + 3)
    places = look_up(keys, known)
    found = places > 0
    assert found.tolist() == np.isin(keys, known).tolist()
    assert known[places[found] - 1].tolist() == keys[found].tolist()
    assert len(set(places[found])) == len(set(keys[found]))


@pytest.mark.parametrize("slots", [0, 1 << 20])
def test_matches_are_the_same_through_a_hash_table_and_through_a_slot_for_each_key(slots, monkeypatch):
    monkeypatch.setattr(ngrams, "SLOTS_A_KEY", slots)
    random = np.random.default_rng(1)
    lines = ["".join(random.choice(list("abc字"), size)) for size in random.integers(0, 12, 300)]

    def grams(line, n):
        return Counter(line[start : start + n] for start in range(len(line) - n + 1))

    expected = [
        [[(grams(output, n) & (grams(one, n) | grams(other, n))).total() for n in range(1, 5)]]
        for output, one, other in zip(*[iter(lines)] * 3, strict=True)
    ]
    assert ngrams.count_matches(as_characters(lines, 3), 1, [1, 2], 4).tolist() == expected
