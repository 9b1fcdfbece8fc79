"""Real outputs and ratings give the values that were computed apart from the product."""

from dataclasses import replace
from functools import cache

import pandas as pd
import pytest
from campaign_lab import study_of

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.experiment.config import load_experiment
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.shipped import shipped_path

PAIR = ["system", "baseline"]


@cache
def study(folder):
    config = shipped_path(f"config/{folder.name}.yaml")
    return study_of(load_experiment([config], {"data": {"folder": str(folder)}}))


@pytest.mark.parametrize(
    ("name", "pair", "human", "p"),
    [
        ("wmt24-en-uk", ("ONLINE-W", "Unbabel-Tower70B"), (-10.09, -7.76, -16.39, 0.87), "0.077"),
        ("wmt25-en-sr", ("NLLB", "UvA-MT"), (-72.82, -72.09, -100, -44.09), "0.0001"),
    ],
)
def test_the_two_pairs_that_are_15_bleu_apart(shared_data, name, pair, human, p):
    row = Analysis(study(shared_data / name)).comparisons.set_index(PAIR).loc[pair]
    assert list(row[["preference", "adjusted", "low", "high"]]) == pytest.approx(human, abs=0.0051)
    assert f"{row['p']:.{len(p) - 2}f}" == p


def test_every_pair_of_english_ukrainian_with_and_without_documents(shared_data):
    expected = pd.read_csv(shared_data / "wmt24/expected-jackknife.tsv", sep="\t").query("set == 'en-uk'")
    scored = study(shared_data / "wmt24-en-uk").scored(load_metrics(["bleu", "chrf"]))
    by_documents, by_blocks = Analysis(scored), Analysis(replace(scored, documents=None))

    def assert_matches(table, gain, names):
        table = table.set_index(PAIR)
        for row in expected.to_dict("records"):
            is_turned = (row["a"], row["b"]) not in table.index
            found = table.loc[(row["b"], row["a"]) if is_turned else (row["a"], row["b"])]
            figures = [found[gain], found["low"], found["high"]]
            figures = [-figures[0], -figures[2], -figures[1]] if is_turned else figures
            wanted = [row[name] for name in names]
            assert [*figures, found["p"]][-len(names) :] == pytest.approx(wanted, rel=2e-4)

    assert_matches(by_documents.comparisons, "adjusted", ["adjusted", "low", "high", "p"])
    for metric in ("bleu", "chrf"):
        rows = f"metric == '{metric}' and scope == 'all'"
        names = [metric, f"{metric}_low", f"{metric}_high", f"{metric}_p"]
        assert_matches(by_documents.differences.query(rows), "gain", names)
        assert_matches(by_blocks.differences.query(rows), "gain", [f"{metric}_p_blocks"])
