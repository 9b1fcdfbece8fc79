import pytest
import sacrebleu
from evaluation_lab import HEADER, SEGMENTS, Lab, texts, votes

from mtdisparity.analysis.paper.examples import recompute
from mtdisparity.report.results import where

ERRORS = {"base": 0.1, "twin": 0.1, "gamed": 0.6, "poor": 0.9}
ERROR_ROWS = [
    f"{n},{system},{error + n / 1000}" for system, error in ERRORS.items() for n in range(1, SEGMENTS + 1)
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    made = Lab(tmp_path_factory.mktemp("analysis"))
    other = {"name": "MetricX", "path": made.file("x.csv", "segment,system,score", *ERROR_ROWS)}
    judgments = {"path": made.file("votes.csv", HEADER, *votes())}
    return made.analyze(judgments, metrics=[other | {"lower_is_better": True}], claims=True)


def one(lab, table, **values):
    (row,) = where(lab.table(table), **values).itertuples()
    return row


def test_the_built_in_disparity_is_found_and_no_other(lab):
    found = where(lab.table("disparities"), metric="bleu")
    assert found[["system", "baseline", "wins", "losses", "significant"]].to_numpy().tolist() == [
        ["gamed", "base", 3, 24, True]
    ]
    assert one(lab, "claims", key="bleu-not-better").verdict == "held"


def test_differences_are_sacrebleus_on_all_segments_and_on_the_judged_ones(lab):
    _, reference, outputs = texts()
    for scope, size in (("all", SEGMENTS), ("human", 20)):
        poor, base = (
            sacrebleu.corpus_bleu(outputs[name][:size], [reference[:size]], "none", tokenize="none").score
            for name in ("poor", "base")
        )
        row = one(lab, "differences", metric="bleu", scope=scope, system="poor", baseline="base")
        assert (row.segments, row.gain) == (size, pytest.approx(poor - base))


def test_identical_outputs_get_p_of_one_everywhere(lab):
    assert set(where(lab.table("differences"), system="twin", baseline="base")["p"]) == {1}
    row = one(lab, "comparisons", system="twin")
    assert (row.p_sign, row.p) == (1, 1)


def test_another_metric_is_treated_alike_with_its_direction(lab):
    assert one(lab, "segments", system="gamed", segment=9).delta_MetricX == pytest.approx(-0.5)
    assert one(lab, "segment_agreement", metric="MetricX", system="gamed").accuracy == 80
    assert one(lab, "system_agreement", metric="MetricX", scope="all").inverted == 0
    assert where(lab.table("disparities"), metric="MetricX").empty


def test_agreement_by_segment_beside_the_trivial_baselines(lab):
    row = one(lab, "segment_agreement", metric="bleu", system="")
    assert (row.n, row.concordant, row.discordant, row.judges_tie, row.both_tie) == (80, 23, 24, 3, 30)
    assert (row.accuracy, row.always_tie, row.coin_flip) == pytest.approx((5300 / 80, 3300 / 80, 2350 / 80))


def test_bands_and_bubbles_hold_every_segment_that_they_should(lab):
    bands = where(lab.table("gain_bands"), metric="bleu")
    assert bands["n"].sum() == 50
    assert (bands["n"] * bands["agreed"] / 100).sum() == pytest.approx(23)
    assert where(lab.table("bubbles"), system="gamed").groupby("outcome")["segments"].sum().to_dict() == {
        -1: 24,
        1: 3,
    }


def test_an_unjudged_segment_has_no_human_score(lab):
    assert where(lab.table("segments"), system="poor")["human"].isna().tolist() == [False] * 20 + [True] * 10


def test_the_tables_have_the_same_bytes_from_any_number_of_processes(tmp_path):
    lab, written = Lab(tmp_path), []
    for threads in (1, 3):
        lab.analyze({"path": lab.file("votes.csv", HEADER, *votes())}, threads=threads)
        written.append({path.name: path.read_bytes() for path in (tmp_path / "analysis").iterdir()})
    assert written[0] == written[1]


def test_without_votes_no_claim_is_testable(tmp_path):
    assert set(Lab(tmp_path).analyze(claims=True).table("claims")["verdict"]) == {"not testable"}


def test_too_few_votes_to_tell_are_no_evidence_that_metrics_fail(tmp_path):
    # The metrics follow 14 of 24 lost segments.
    rows = [f"{n},{'poor' if n <= 14 else 'gamed'},base,j,-1" for n in range(1, 25)]
    lab = Lab(tmp_path)
    lab.analyze({"path": lab.file("v.csv", HEADER, *rows)}, claims=True)
    wins, losses = (one(lab, "claims", key=key) for key in ("wins-fit", "losses-do-not-fit"))
    assert "BLEU is higher in 58% (" in wins.evidence
    assert wins.verdict == losses.verdict == "not testable"


def test_no_disparity_is_claimed_where_the_judges_follow_bleu(tmp_path):
    lab = Lab(tmp_path)
    rows = [
        f"{n},{system},base,j,{vote}" for n in range(1, 31) for system, vote in (("gamed", 1), ("poor", -1))
    ]
    claims = (
        lab.analyze({"path": lab.file("v.csv", HEADER, *rows)}, claims=True)
        .table("claims")
        .set_index("key")["verdict"]
    )
    assert lab.table("disparities").empty
    assert claims["wins-fit"] == "held"
    assert set(claims[["bleu-not-better", "large-gain-loses", "losses-do-not-fit", "gain-unreliable"]]) == {
        "not held"
    }


def test_the_slides_examples_come_out_as_the_protocol_says():
    paper = recompute(margin=1)
    examples = paper.examples
    assert examples["bleu"].round(2).tolist() == [64.03, 43.29, 65.44, 66.20, 35.84, 35.84]
    assert examples["ribes"].round(2).tolist()[2:] == [69.10, 94.37, 92.87, 76.54]
    assert examples["reproduced"].tolist()[:4] == ["yes", "yes", "no", "no"]
    counted = paper.vote_examples
    assert counted[["human", "outcome"]].to_numpy().tolist() == [[-5, -1], [1, 1], [0, 0]]
