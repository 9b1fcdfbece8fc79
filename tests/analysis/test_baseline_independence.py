"""Systems of graded quality, with noisy votes that follow the quality of each segment."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.settings import Settings
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.votes import Vote
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.results import where
from mtdisparity.study.model import Study, System

SIZE = 300
ERROR_RATES = {"weak": 0.22, "middle": 0.15, "strong": 0.09}


@pytest.fixture(scope="module")
def study():
    random = np.random.default_rng(1)
    reference = [[f"w{word}" for word in random.permutation(99)[: 12 + n % 20]] for n in range(SIZE)]
    wrong = {
        name: [random.random(len(words)) < rate for words in reference] for name, rate in ERROR_RATES.items()
    }
    outputs = {
        name: [" ".join(np.where(marks, "x", words)) for marks, words in zip(faults, reference, strict=True)]
        for name, faults in wrong.items()
    }
    merit = {name: random.normal([-marks.mean() for marks in faults], 0.15) for name, faults in wrong.items()}
    votes = [
        Vote(n + 1, a, b, "judge", int(np.sign(merit[a][n] - merit[b][n])))
        for a, b in combinations(outputs, 2)
        for n in range(SIZE)
    ]
    documents = Documents(
        ["news" if n < 100 else "talk" for n in range(SIZE)], [f"d{n // 10}" for n in range(SIZE)]
    )
    texts, systems = (
        Texts(outputs, [list(map(" ".join, reference))]),
        {name: System(name) for name in outputs},
    )
    made = Study(texts, systems, "weak", documents=documents, judgments=Judgments(votes))
    return made.scored(load_metrics(["bleu", "ribes"]))


def analysis(study, **changes):
    return Analysis(replace(study, **changes), Settings(draws=300))


@pytest.mark.parametrize("order", [("strong", "weak", "middle"), ("middle", "strong", "weak")])
def test_no_claim_depends_on_the_baseline_or_the_order_of_systems(study, order):
    other = analysis(study, baseline=order[0], systems={name: System(name) for name in order})
    pd.testing.assert_frame_equal(other.claims, analysis(study).claims)
    pd.testing.assert_frame_equal(other.asymmetry, analysis(study).asymmetry)
    verdicts = other.claims.set_index("key")["verdict"]
    assert (verdicts["wins-fit"], verdicts["losses-do-not-fit"]) == ("held", "not held")


def test_the_gap_gives_the_whole_asymmetry_where_votes_are_blind_to_the_text(study):
    coins = np.random.default_rng(2).choice([-1, 1], len(study.judgments.votes)).tolist()
    blind = [vote._replace(vote=coin) for vote, coin in zip(study.judgments.votes, coins, strict=True)]
    (row,) = where(analysis(study, judgments=Judgments(blind)).asymmetry, metric="bleu").itertuples()
    gains = np.concatenate([study.scores["bleu"].gain(b, a) for a, b in combinations(ERROR_RATES, 2)])
    ahead = 100 * (gains > 0).sum() / (gains != 0).sum()
    assert ahead > 65
    assert (row.agreed_won_by_gap, row.agreed_lost_by_gap) == pytest.approx((ahead, 100 - ahead), abs=1)
    assert row.asymmetry == pytest.approx(row.asymmetry_by_gap, abs=1)


def test_each_part_is_scored_as_a_study_of_its_own_would_be(study):
    found = analysis(study)
    news = Texts({name: lines[:100] for name, lines in study.outputs.items()}, [study.references[0][:100]])
    alone = Study(news, study.systems, "weak").scored(load_metrics(["bleu"])).main_metric
    (row,) = where(found.breakdown, group="news", metric="bleu", system="strong").itertuples()
    assert (row.score, row.gain) == pytest.approx(
        (alone.corpus("strong"), alone.corpus("strong") - alone.corpus("weak"))
    )
    cast = [
        vote.vote for vote in study.judgments.votes if vote[1:3] == ("weak", "strong") and vote.segment <= 100
    ]
    assert where(found.judged_breakdown, group="news", system="strong")["preference"].tolist() == [-sum(cast)]
    by_length = where(found.breakdown, by="length", metric="bleu", system="weak")
    assert (len(by_length), by_length["segments"].sum()) == (4, SIZE)


def test_repeating_each_segment_within_a_document_narrows_only_the_interval_by_segment(study):
    def repeated(lines):
        return [line for line in lines for _ in range(9)]

    texts = Texts(
        {name: repeated(lines) for name, lines in study.outputs.items()}, [repeated(study.references[0])]
    )
    documents = Documents([""] * 9 * SIZE, repeated([f"{n:03}" for n in range(SIZE)]))
    longer = Study(texts, study.systems, "weak", documents=documents).scored(load_metrics(["bleu"]))
    once, by_document, by_segment = (
        next(each.differences.itertuples())
        for each in (analysis(study, independent=True), analysis(longer), analysis(longer, independent=True))
    )
    # Only the term for few segments, gain² / n, sets the two apart.
    assert by_document.error**2 == pytest.approx(once.error**2 - once.gain**2 / once.segments)
    assert (by_document.freedom, by_document.unit) == (once.freedom, "document")
    assert by_segment.high - by_segment.low == pytest.approx((once.high - once.low) / 3, rel=0.2)
