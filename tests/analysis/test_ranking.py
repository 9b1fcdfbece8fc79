import re
from dataclasses import dataclass, replace
from itertools import combinations, product
from statistics import correlation, fmean

import numpy as np
import pytest
from causes_lab import analyze

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import Rating
from mtdisparity.metrics.base import MeanMetric
from mtdisparity.stats.permutation import correlation_tests, significance_ranks, sum_tests
from mtdisparity.study.campaigns import parse_campaign
from mtdisparity.study.campaigns.building import campaign_scores, campaign_study
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.specification import Specification

SYSTEMS, SIZE = "abcde", 9
RANDOM = np.random.default_rng(3)
PENALTIES = RANDOM.integers(0, 4, (5, SIZE)) + np.arange(5)[:, None] // 2
SCORES = RANDOM.normal(-PENALTIES, 1)
# The last system is not rated at all, and the others not everywhere.
RATED = [(system, segment) for system in range(4) for segment in range(SIZE) if (system + segment) % 5]


@dataclass(frozen=True)
class Given(MeanMetric):
    factor: float = 1
    reads = ()

    @property
    def direction(self):
        return -1 if self.factor < 0 else 1

    def measure(self, texts):
        return {system: self.factor * SCORES[SYSTEMS.index(system)] for system in texts.outputs}

    def signatures(self, texts):
        return {self.name: ""}


def ranked(*metrics, systems=SYSTEMS, rated=RATED):
    ratings = [Rating(i + 1, SYSTEMS[s], "", float(PENALTIES[s, i]), "mqm", -1) for s, i in rated]
    return analyze({name: [name] * SIZE for name in systems}, metrics=metrics, ratings=ratings)


def naive_acc_eq(epsilon):
    by_segment = []
    for i in range(SIZE):
        pairs = combinations([system for system, segment in RATED if segment == i], 2)
        leads = [(SCORES[a, i] - SCORES[b, i], PENALTIES[b, i] - PENALTIES[a, i]) for a, b in pairs]
        by_segment.append(
            fmean(np.sign(ours) * (abs(ours) > epsilon) == np.sign(true) for ours, true in leads)
        )
    return fmean(by_segment)


def exact_p(merits, first, second):
    leads = [
        merits[first, i] - merits[second, i] for i in range(SIZE) if {(first, i), (second, i)} <= {*RATED}
    ]
    return fmean(np.dot(signs, leads) >= sum(leads) - 1e-9 for signs in product((1, -1), repeat=len(leads)))


def test_each_statistic_equals_its_definition_with_ratings_missing():
    (row,) = ranked(Given("given")).metric_ranking.itertuples()
    means = [-fmean(PENALTIES[place] for place in RATED if place[0] == system) for system in range(4)]
    assert row.system_pearson == pytest.approx(correlation(means, SCORES[:4].mean(axis=1).tolist()))
    pooled = ([float(merits[place]) for place in RATED] for merits in (-PENALTIES, SCORES))
    assert row.segment_pearson == pytest.approx(correlation(*pooled))
    epsilons = np.abs(SCORES[:, None] - SCORES).ravel()
    assert row.acc_eq == pytest.approx(max(map(naive_acc_eq, np.unique(epsilons))))
    assert row.acc_eq == pytest.approx(naive_acc_eq(row.tie_threshold))
    gaps = [abs(exact_p(-PENALTIES, *pair) - exact_p(SCORES, *pair)) for pair in combinations(range(4), 2)]
    assert row.spa == pytest.approx(1 - fmean(gaps), abs=0.01)
    assert row.systems == 4


def test_scale_direction_and_the_order_of_systems_do_not_matter():
    metrics = Given("constant", 0), Given("given"), Given("reversed", -0.01)
    found = ranked(*metrics).metric_ranking.set_index("metric").drop(columns="tie_threshold")
    assert dict(found.loc["reversed"]) == pytest.approx(dict(found.loc["given"]))
    assert list(found["rank"]) == [1, 1, 2]
    assert found.loc["constant", ["system_pearson", "segment_pearson"]].isna().all()
    assert ranked(*metrics, systems=SYSTEMS[::-1]).metric_ranking.equals(ranked(*metrics).metric_ranking)


def test_votes_alone_give_all_but_the_correlation_by_segment():
    rated = ranked(Given("given"))
    voted = Analysis(replace(rated.study, judgments=Judgments(rated.study.judgments.votes)))
    (row,) = voted.metric_ranking.itertuples()
    assert row.acc_eq == pytest.approx(rated.metric_ranking["acc_eq"].item())
    assert np.isnan(row.segment_pearson)
    assert min(row.system_pearson, row.spa) > 0.5


def test_three_rated_systems_are_too_few():
    assert ranked(Given("given"), rated=[place for place in RATED if place[0]]).metric_ranking.empty


def test_p_values_are_those_of_every_possible_swap():
    gold, rows = -PENALTIES[0].astype(float), SCORES[:2]
    swaps = [np.where(swap, rows[::-1], rows) for swap in product((0, 1), repeat=SIZE)]
    sums = [first.sum() - second.sum() for first, second in swaps]
    assert sum_tests(rows, 20_000, 1).p[0, 1] == pytest.approx(np.mean(sums >= sums[0]), abs=0.01)
    standard = (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)
    swaps = [np.where(swap, standard[::-1], standard) for swap in product((0, 1), repeat=SIZE)]
    leads = np.array([np.subtract(*np.corrcoef(gold, swapped)[0, 1:]) for swapped in swaps])
    assert correlation_tests(gold, rows, 20_000, 1).p[0, 1] == pytest.approx(
        np.mean(leads >= leads[0]), abs=0.01
    )


def test_a_rank_ends_when_any_of_its_members_beats_the_next():
    p = np.ones((4, 4))
    p[3, 1] = p[3, 0] = 0.01  # The best beats the last two, but the third does not beat the fourth.
    assert list(significance_ranks(np.array([0.1, 0.2, 0.3, 0.4]), p, 0.05)) == [2, 2, 1, 1]


def test_wmt23_gives_the_values_of_mt_metrics_eval(shared_data):
    folder = shared_data / "wmt23-en-de"
    root = folder / "data/mt-metrics-eval-v2/wmt23"
    files = {path.relative_to(root).as_posix(): path for path in root.rglob("*.*")}
    entry = {
        "format": "mt-metrics-eval",
        "path": [root],
        "pair": "en-de",
        "reference": ["refA"],
    }
    campaign = parse_campaign(entry, files)
    study = campaign_study(campaign, Specification(segmenters=["13a"]))
    scores = campaign_scores(campaign, study, [])
    study = replace(study, scores=scores, judgments=load_judgments(study, [], campaign=campaign))
    found = Analysis(study).metric_ranking.set_index("metric")
    published = re.findall(
        r"^\| (\S+-(?:refA|src)) \|(.*)\|$", (folder / "SOURCE.md").read_text("utf-8"), re.M
    )
    assert len(published) == len(found) == 9
    for metric, cells in published:
        system, _, segment, acc_eq, _, spa = map(float, cells.split("|"))
        ours = list(found.loc[metric, ["system_pearson", "segment_pearson", "acc_eq"]])
        assert ours == pytest.approx([system, segment, acc_eq], abs=0.0001)
        assert found.at[metric, "spa"] == pytest.approx(spa, abs=0.005)
