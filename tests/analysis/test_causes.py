"""Gains under each reference, labelled errors, and the causes on their way to the reader."""

import re
from dataclasses import replace

import pytest
import sacrebleu
from causes_lab import LengthGap, analyze, reworded, said, sentences, write_overlap

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.evaluation import load_study
from mtdisparity.experiment.config import given_experiment
from mtdisparity.io.files import write_lines
from mtdisparity.judgments.ratings import Rating, Span
from mtdisparity.report.contents import cause_tables
from mtdisparity.report.results import Results

FIRST = sentences(40)
SECOND = reworded(FIRST, 0.4, seed=1)
OUTPUTS = {"one": reworded(FIRST, 0.1, 2), "two": reworded(SECOND, 0.1, 3), "poor": reworded(FIRST, 0.7, 4)}


def mqm(segment, system, judge="", **weights):
    spans = tuple(Span(category=f"Accuracy/{name}", weight=weight) for name, weight in weights.items())
    return Rating(segment, system, judge, sum(weights.values()), "mqm", -1, spans=spans)


def test_each_gain_is_sacrebleus_under_that_reference_where_it_has_a_translation():
    analysis = analyze(OUTPUTS, [FIRST, SECOND[:30] + [""] * 10])
    gains = analysis.reference_gains.set_index(["system", "baseline"]).sort_index()
    expected = [
        sacrebleu.corpus_bleu(OUTPUTS["two"][: len(reference)], [reference]).score
        - sacrebleu.corpus_bleu(OUTPUTS["one"][: len(reference)], [reference]).score
        for reference in (FIRST, SECOND[:30])
    ]
    assert list(gains.loc[("two", "one"), "gain"]) == pytest.approx(expected)
    assert gains.loc[("two", "one"), "significant_both_ways"].all()
    assert not gains.loc[("poor", "one"), "sign_depends"].any()
    (sentence,) = said(analysis, "reference_gains")
    assert f"Two against One is BLEU −{-expected[0]:.2f} under reference 1" in sentence
    assert f"but +{expected[1]:.2f} under reference 2" in sentence


def test_a_campaigns_other_reference_tests_the_gains_and_scores_nothing(tmp_path):
    rows = ["system\tseg_id\trater\tsource\ttarget\tcategory\tseverity"]
    for name, lines in (OUTPUTS | {"refA": FIRST, "refB": SECOND}).items():
        rows += [f"{name}\t{n}\tr\ts{n}\t{line}\tNo-error\tNo-error" for n, line in enumerate(lines, 1)]
    write_lines(path := tmp_path / "errors.tsv", rows)
    campaign = {"format": "mqm", "path": [path.name], "reference": ["refA"], "other_references": ["refB"]}
    values = {
        "campaign": campaign,
        "metrics": ["bleu"],
        "segmenters": ["13a"],
        "data": {"folder": str(tmp_path)},
    }
    study = load_study(given_experiment(values).specifications(None)[""])
    assert study.main_metric.corpus("two") == pytest.approx(
        sacrebleu.corpus_bleu(OUTPUTS["two"], [FIRST]).score
    )
    (sentence,) = said(Analysis(study), "reference_gains")
    assert re.search(r"two against one is BLEU −\S+ under refA, but \+\S+ under refB", sentence)


def test_a_lower_score_can_be_the_gain():
    short = [line[:30] for line in FIRST]
    found = analyze(
        {"long": FIRST, "short": short}, [FIRST, short], metrics=[LengthGap("gap")]
    ).reference_gains
    assert list(found["gain"] > 0) == [False, True]


def test_the_errors_that_a_metric_misses_stand_out():
    # `new` keeps more of the reference, but mistranslates in the first half. `old` omits.
    outputs = {"old": [line[:31] for line in FIRST], "new": FIRST}
    ratings = [mqm(segment, "old", Omission=1) for segment in range(1, 41)]
    ratings += [mqm(segment, "new", "a", Mistranslation=10 * (segment <= 20)) for segment in range(1, 41)]
    ratings += [mqm(segment, "new", "b") for segment in range(1, 41)]
    analysis = analyze(outputs, [FIRST], ratings=ratings)
    found = analysis.error_kinds.set_index("category")
    assert found[["disputed_n", "disputed", "agreed_n", "agreed"]].T.to_dict("list") == {
        "accuracy/mistranslation": [20, 100 * 5 / 4, 20, 0],
        "accuracy/omission": [20, -100 * 1 / 4, 20, 100],
    }
    assert any("labelled accuracy/mistranslation" in sentence for sentence in said(analysis, "error_kinds"))


def test_a_costly_metric_is_run_under_each_reference_only_on_request():
    class CostlyGap(LengthGap):
        costly = True

    for request in (False, True):
        analysis = analyze(OUTPUTS, [FIRST, SECOND], metrics=[CostlyGap("gap")], rescore_costly=request)
        assert analysis.reference_gains.empty != request


def test_a_flag_names_its_reference_if_there_are_several():
    outputs = {f"s{seed}": reworded(FIRST, 0.2, seed) for seed in range(10, 15)}
    analysis = analyze(outputs, [FIRST, reworded(outputs["s12"], 0.1, 1)])
    assert said(analysis, "reference_affinity")[0].startswith(
        "One reference (reference 2) is unusually like S12"
    )
    assert not any("unusually" in caution.text for caution in Results(analysis).cautions)


def test_the_audit_names_only_the_system_that_saw_the_references(tmp_path):
    rows = [("one", "lm", 1), ("one", "any", 40), ("two", "train", 1), ("two", "lm", 40), ("two", "any", 40)]
    overlap = write_overlap(tmp_path / "overlap.tsv", 40, rows)
    (caution,) = (
        Analysis(replace(analyze(OUTPUTS, [FIRST]).study, overlap=overlap)).causes["overlap"].cautions()
    )
    assert caution.text == "The LM text of Two holds 40 of the 40 test references."
    assert caution.undermines


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rich", [True, False])
def test_a_cause_has_a_table_only_where_it_finds_something(rich):
    if rich:
        outputs = OUTPUTS | {"007": ["", *(f"=1+{line}" for line in reworded(FIRST, 0.4, 5)[1:])]}
        ratings = [
            mqm(segment, name, Omission=segment * place % 3, Addition=(segment + place) % 2)
            for place, name in enumerate(outputs)
            for segment in range(1, 41)
        ]
        analysis = analyze(dict(sorted(outputs.items())), [FIRST, SECOND], ratings=ratings)
    else:
        analysis = analyze({"alone": ["x"]}, [["y"]])
    assert sum(map(bool, cause_tables(Results(analysis)).values())) == 4 * rich
