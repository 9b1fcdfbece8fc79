import numpy as np
import pytest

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
