"""What the test takes to be independent, through the API."""

import numpy as np
import pytest
from causes_lab import reworded, sentences

import mtdisparity
from mtdisparity.stats.corrections import adjust

REFERENCE, SOURCE = sentences(120), sentences(120, seed=9)
# As in running text, new is lucky in one stretch and unlucky in the next.
NEW = reworded(REFERENCE[:60], 0.1, 2) + reworded(REFERENCE[60:], 0.4, 2)
OUTPUTS = {"old": reworded(REFERENCE, 0.3, 1), "new": NEW}
DOCUMENTS = [f"d{line // 4}" for line in range(120)]


@pytest.mark.parametrize(
    ("options", "unit", "units"),
    [
        ({}, "block", 8),
        ({"domains": ["a", "b"] * 60}, "block", 8),
        ({"documents": DOCUMENTS}, "document", 30),
        ({"independent": True}, "segment", 120),
    ],
)
def test_the_unit(options, unit, units):
    (row,) = mtdisparity.compare(OUTPUTS, REFERENCE, metrics=["chrf"], **options).gains.itertuples()
    assert (row.unit, row.units, row.freedom) == (unit, units, pytest.approx(units - 1))


@pytest.mark.parametrize(("independent", "units"), [(False, 8), (True, 120)])
@pytest.mark.parametrize("order", [np.arange(120), np.random.default_rng(1).permutation(120)])
def test_a_copy_of_a_set_adds_no_units_in_whatever_order(order, independent, units):
    def twice(lines):
        return {"one": lines, "two": [lines[row] for row in order]}

    options = {"metrics": ["chrf"], "independent": independent}
    outputs = {name: twice(lines) for name, lines in OUTPUTS.items()}
    both = mtdisparity.compare(
        outputs, twice(REFERENCE), source=twice(SOURCE), sets=["one", "two"], **options
    )
    average, alone = both.gains.iloc[0], both.sets["one"].gains.iloc[0]
    assert average["units"] == units
    assert average["error"] == pytest.approx(alone["error"], rel=0.05)


def test_an_average_has_fewer_blocks_than_a_large_set_alone():
    def twice(lines):
        return dict.fromkeys(["one", "two"], lines * 10)

    outputs = {name: twice(lines) for name, lines in OUTPUTS.items()}
    both = mtdisparity.compare(outputs, twice(REFERENCE), sets=["one", "two"], metrics=["chrf"])
    assert (both.gains["units"].item(), both.sets["one"].gains["units"].item()) == (10, 20)


def test_the_baselines_pairs_are_a_family_of_their_own():
    outputs = OUTPUTS | {f"s{seed}": reworded(REFERENCE, 0.2 + seed / 100, seed) for seed in (3, 4)}
    pairs = mtdisparity.compare(outputs, REFERENCE, metrics=["chrf"]).differences
    own = pairs["baseline"] == "old"
    assert list(pairs["p_all_pairs"]) == pytest.approx(adjust(pairs["p"]))
    assert list(pairs["p_adjusted"][own]) == pytest.approx(adjust(pairs["p"][own]))
    assert list(pairs["p_adjusted"][~own]) == list(pairs["p_all_pairs"][~own])
    assert (pairs["p_adjusted"] < pairs["p_all_pairs"]).any()
