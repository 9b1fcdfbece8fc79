import io
import json
import re
from dataclasses import replace

import comparison_lab as made_up
import pandas as pd
import pytest
from causes_lab import write_overlap
from evaluation_lab import HEADER, texts, votes

import mtdisparity
from mtdisparity.analysis.analysis import Analysis
from mtdisparity.report.results import Results
from mtdisparity.report.verdict import verdict as verdict_of

_, REFERENCE, OUTPUTS = texts()
LINES = made_up.reference()
OLD, NEW = made_up.output(LINES, 0.3), made_up.output(LINES, 0.2)
MIXED = made_up.output(LINES, {"news": 0.1, "legal": 0.45})

pytestmark = pytest.mark.filterwarnings("ignore::mtdisparity.InputWarning")


def compared(outputs, reference=LINES, metrics=("bleu",), **options):
    result = mtdisparity.compare(outputs, reference, segmenter="none", metrics=metrics, draws=500, **options)
    assert len(result.verdict.split()) <= 120 and result.verdict.startswith(result.answer)
    return result


def verdict(*systems, rows=None, kind="human", outputs=OUTPUTS, **options):
    if rows:
        cast = pd.read_csv(io.StringIO("\n".join([HEADER, *rows])))
        options["judgments"] = cast[cast["system"].isin(systems)].assign(judge_kind=kind)
    return compared({name: outputs[name] for name in systems}, REFERENCE, **options).verdict


def cast(vote, judge="j", kind="human"):
    """Votes on every segment of new against old. `vote` is one for all, or a list."""
    segments = {"segment": range(1, made_up.SIZE + 1), "system": "new", "baseline": "old"}
    return pd.DataFrame(segments | {"judge": judge, "vote": vote, "judge_kind": kind})


def stored(name, **by_system):
    """A metric with about this score on every segment."""
    wobble = pd.Series(range(made_up.SIZE)) % 7 / 1000
    return {"name": name, "path": pd.DataFrame({system: s + s * wobble for system, s in by_system.items()})}


@pytest.mark.parametrize(
    ("systems", "opening"),
    [
        (("base", "gamed"), "gamed is better than base, going by BLEU.\nBLEU +"),
        (("base", "poor"), "poor is worse than base, going by BLEU.\nBLEU −"),
        (("base", "twin"), "twin is neither better nor worse than base: their outputs are identical."),
        (("base",), "base scores "),
    ],
)
def test_the_first_sentence_answers(systems, opening):
    assert verdict(*systems).startswith(opening)


def test_a_lead_from_one_segment_cannot_be_told_and_the_next_step_is_to_ask_people():
    text = compared(
        {"old": OLD, "new": [LINES[0], *OLD[1:]]}, source=made_up.reference("source"), results="my results"
    ).verdict
    assert text.startswith("Can't tell yet whether new is better than old, going by BLEU.")
    assert text.endswith("mtdisparity judge --results 'my results' --votes 300")


def test_one_document_allows_no_test():
    result = compared({"old": OLD, "new": NEW}, documents=["d"] * 120)
    assert result.answer.endswith("BLEU can't be tested on one document.") and "p =" not in result.verdict


def test_an_undecided_gain_is_bounded_only_where_enough_lines_differ():
    result = compared({"old": OLD, "new": made_up.output(LINES, 0.3, seed=1)})
    (gain,) = result.gains.itertuples()
    bounds = f"By BLEU, a loss of up to {-gain.low:.2f} or a gain of up to {gain.high:.2f} is still possible."
    assert result.answer.startswith("Can't tell yet") and bounds in result.verdict
    few = compared({"old": OLD, "new": [*made_up.output(LINES, 0.3, seed=1)[:99], *OLD[99:]]})
    assert few.answer.startswith("Can't tell yet") and "still possible" not in few.verdict


def test_documents_are_asked_for_only_where_blocks_leave_a_gain_undecided():
    close = {"old": OLD, "new": made_up.output(LINES, 0.3, seed=1)}
    assert "documents would sharpen it" in compared(close).verdict
    assert "sharpen" not in compared(close, documents=made_up.DOCUMENTS).verdict
    assert "sharpen" not in compared({"old": OLD, "new": NEW}).verdict


def test_a_surface_metric_does_not_overrule_a_stored_metric_before_it():
    result = compared({"old": NEW, "new": OLD}, metrics=[stored("COMET", old=0.7, new=0.8), "chrf"])
    assert result.answer == "new is better than old, going by COMET."
    assert re.search("worse by chrF .−.*, but a surface metric does not overrule COMET", result.verdict)
    assert "in 10" not in result.verdict and "forecast" not in result.verdict


@pytest.mark.parametrize(("new", "score"), [(made_up.output(LINES, 0.9), 0.8), (OLD, 80)])
def test_a_collapse_or_another_scale_makes_a_gain_distrusted(new, score):
    result = compared({"old": NEW, "new": new}, metrics=[stored("COMET", old=0.7, new=score), "chrf"])
    assert result.answer.startswith("new scores higher than old by COMET, but don't trust that")
    assert result.answer.endswith("a file, a scale or a direction may be wrong.")


def test_a_second_metric_that_does_not_confirm_the_first_is_named():
    outputs = {"old": OLD, "new": made_up.output(LINES, 0.3, seed=1)}
    result = compared(outputs, metrics=[stored("COMET", old=0.7, new=0.8), "bleu"])
    assert result.answer == "new is better than old, going by COMET."
    assert re.search(r"BLEU \([+−]\d.*\) does not confirm", result.verdict)


def test_a_loss_by_a_metric_is_no_exception_to_peoples_answer():
    options = {"domains": made_up.DOMAINS, "judgments": cast(1), "independent": True}
    result = compared({"old": OLD, "new": MIXED}, **options)
    assert result.answer == "new is better than old, going by people's votes."
    assert "By BLEU, it loses significantly in legal" in result.verdict


def test_a_lead_that_one_judge_reverses_is_not_better():
    def answer(vote):
        judges = ["keen" if n % 4 else f"other {n % 8}" for n in range(120)]
        judgments = cast([1 if judge == "keen" else vote for judge in judges], judges)
        return compared({"old": OLD, "new": NEW}, judgments=judgments).answer

    assert answer(1) == "new is better than old, going by people's votes."
    assert answer(-1).startswith("Can't tell yet") and "leaving out one judge reverses" in answer(-1)


def test_votes_on_one_run_of_several_do_not_make_a_system_better():
    lucky = compared({"old": OLD, "new": [NEW, made_up.output(LINES, 0.4)]}, judgments=cast(1))
    assert lucky.answer.startswith("Can't tell yet") and lucky.answer.endswith("only one run of several.")
    steady = {"old": OLD, "new": [made_up.output(LINES, 0.1, seed) for seed in range(4)]}
    assert compared(steady, judgments=cast(1)).answer == "new is better than old, going by BLEU."
    assert compared(steady, judgments=cast(-1)).answer.startswith("Can't tell yet")


def test_among_many_systems_the_answer_is_about_the_best():
    outputs = {f"s{n}": made_up.output(LINES, 0.5 - n / 25) for n in range(12)}
    result = compared(outputs)
    assert result.answer == "s11 is better than s0, going by BLEU." and "(p < 0.001)" in result.verdict
    assert re.search(r"Of the 10 other systems, (all|\d+) are better by BLEU\.", result.verdict)


def test_a_loss_in_one_domain_is_named_in_the_answer_and_in_the_json():
    result = compared({"old": OLD, "new": MIXED}, domains=made_up.DOMAINS, independent=True)
    assert result.answer == "new is better than old overall, going by BLEU, but it is worse in legal."
    record = json.loads(result.to_json())
    assert [row["group"] for row in record["breakdown"] if row["significant_loss"]] == ["legal"]
    assert record["answer"] == result.answer


def test_identical_outputs_are_named_among_other_systems():
    assert "base and twin have identical outputs." in verdict(*OUTPUTS)


def test_a_fall_in_ter_is_a_negative_change_and_a_gain():
    result = compared({"old": OLD, "new": NEW}, metrics=["ter"])
    assert re.match(r"new is better than old, going by TER.\nTER −\d.* \[−.*, −.*\] \(lower", result.verdict)
    assert not re.search(r"TER \+", result.to_text() + result.to_markdown())


def test_a_stored_metric_that_points_the_other_way_makes_a_gain_doubtful_and_withholds_the_forecast():
    result = compared({"old": OLD, "new": NEW}, metrics=["bleu", stored("COMET", old=0.8, new=0.7)])
    assert result.answer.startswith("new scores higher than old by BLEU, but don't trust that: COMET")
    assert result.forecast["chance"].isna().all() and "times in 10" not in result.verdict


def test_a_stored_metric_that_runs_against_all_the_others_is_questioned():
    result = compared({"old": OLD, "new": NEW}, metrics=["bleu", "chrf", stored("MetricX", old=5, new=3)])
    assert "MetricX runs against all the other metrics" in result.verdict
    declared = ["bleu", "chrf", stored("MetricX", old=5, new=3) | {"lower_is_better": True}]
    assert "chrF and MetricX agree" in compared({"old": OLD, "new": NEW}, metrics=declared).verdict


def test_the_forecast_comes_only_where_chrf_decides_and_needs_enough_segments():
    outputs = {"old": OLD, "new": LINES}
    assert "such a gain in chrF about 9 times in 10" in compared(outputs, metrics=["chrf"]).verdict
    assert "in 10" not in compared(outputs, metrics=["bleu", "chrf"]).verdict
    assert "in 10" not in compared(outputs, metrics=["chrf"], judgments=cast(1, kind="model")).verdict
    assert "No forecast of people's view: it needs 50 segments" in verdict("base", "gamed", metrics=["chrf"])


def test_a_gain_that_a_leak_bought_gets_no_forecast(tmp_path):
    result = compared({"old": OLD, "new": LINES}, metrics=["chrf"])
    leak = write_overlap(tmp_path / "overlap.tsv", len(LINES), [("new", "lm", len(LINES))])
    study = replace(result._results.study, overlap=leak)
    found = verdict_of(Results(Analysis(study)))
    assert found.answer.endswith("don't trust that: new has seen the test references.")
    assert "in 10" in result.verdict and not any("in 10" in line.text for line in found.lines)


def test_a_metric_that_one_side_was_tuned_for_does_not_answer():
    def answer(metrics, **tuned_on):
        return compared({"old": OLD, "new": NEW}, metrics=metrics, tuned_on=tuned_on).verdict

    assert answer(["bleu", "chrf"], new="bleu").startswith("new is better than old, going by chrF.")
    assert answer(["bleu", "chrf"], new="bleu", old="BLEU").startswith(
        "new is better than old, going by BLEU."
    )
    alone = answer(["bleu"], new="bleu")
    assert (
        alone.startswith("new scores higher than old by BLEU, but don't trust that")
        and "No other metric" in alone
    )
    with pytest.raises(mtdisparity.InputError, match="'blue', which is none of the metrics"):
        answer(["bleu"], new="blue")


def test_misaligned_lines_are_not_called_a_loss():
    result = compared({"old": OLD, "new": [*NEW[:30], *NEW[31:], NEW[30]]})
    assert result.answer.startswith("Can't tell yet") and "Mend what the warning names" in result.verdict


def test_people_decide_where_they_have_judged():
    assert verdict("base", "poor", rows=votes()).startswith(
        "poor is worse than base, going by people's votes."
    )
    against = verdict("base", "gamed", rows=votes())
    assert against.startswith("gamed is worse than base, going by people's votes, although BLEU says the opp")
    assert "On 30 judged segments, HUMAN −70.00" in against
    close = verdict("base", "gamed", rows=[f"{n},gamed,base,j,{1 if n <= 14 else -1}" for n in range(1, 31)])
    assert close.startswith(
        "gamed scores higher than base by BLEU, but don't trust that: people judged it no better."
    )
    assert "disagree" not in close


def test_a_models_votes_decide_after_peoples_and_are_never_called_peoples():
    text = verdict("base", "gamed", rows=votes(), kind="model")
    assert text.startswith("gamed is worse than base, going by a model's votes, although BLEU")
    assert "a model's votes give −70.00" in text and not re.search("HUMAN|people's", text)
    both = pd.concat([cast(1), cast(-1, "m", "model")])
    assert compared({"old": NEW, "new": OLD}, judgments=both).answer.startswith(
        "new is better than old, going by people's votes"
    )


def test_a_loss_that_rests_on_one_document_is_not_significant():
    documents = ["long" if n <= 20 else f"d{n}" for n in range(1, 31)]
    rows = [f"{n},gamed,base,j,{-1 if n <= 20 else 0}" for n in range(1, 31)]
    assert verdict("base", "gamed", rows=rows).startswith("gamed is worse")
    assert "not significant (p = " in verdict("base", "gamed", rows=rows, documents=documents)


def ratings(**by_system):
    """Each system's score, and the segments that have it."""
    rows = [(n, name, score) for name, (score, segments) in by_system.items() for n in segments]
    return pd.DataFrame(rows, columns=["segment", "system", "score"])


def test_ratings_that_make_no_vote_are_still_what_people_said(tmp_path):
    apart = ratings(base=(0.804, range(1, 11)), gamed=(0.801, range(11, 21)))
    result = compared({name: OUTPUTS[name] for name in ("base", "gamed")}, REFERENCE, judgments=apart)
    assert "People rated it 0.801 against 0.804, but on different segments" in result.verdict
    assert re.search(r"^gamed .* 0.801$", str(result), re.M)
    assert "People give it a mean rating of 70.00" in verdict("base", judgments=ratings(base=(70, [1])))


def test_ratings_that_name_no_judge_get_no_test_and_the_next_evidence_decides():
    text = verdict("base", "gamed", judgments=ratings(base=(50, range(1, 31)), gamed=(90, range(1, 31))))
    assert text.startswith("gamed is better than base, going by BLEU.")
    assert "not tested, as the ratings name no judge" in text and "add a column named judge" in text


def test_sets_are_counted_by_the_adjusted_figure_that_is_shown():
    """In set b, a harsh judge rated most of `new`, which is in truth the better system there too."""

    def rated(harshness):
        rows = [
            (n + 1, system, judge, 60 + 5 * (system == "new") - harshness * (judge == "harsh"))
            for n in range(120)
            for system, judge in (
                ("old", ["mild", "harsh"][n % 10 == 0]),
                ("new", ["harsh", "mild"][n % 3 == 0]),
            )
        ]
        return pd.DataFrame(rows, columns=["segment", "system", "judge", "score"])

    outputs = {"old": {"a": OLD, "b": OLD}, "new": {"a": NEW, "b": NEW}}
    judgments = {"path": {"a": rated(0), "b": rated(30)}}
    result = compared(outputs, {"a": LINES, "b": LINES}, sets=["a", "b"], judgments=judgments)
    assert result.sets["b"].comparisons["preference"].item() < 0
    assert "allowing for who rated what" in result.verdict
    assert "By adjusted HUMAN, it wins 2 of 2 sets" in result.verdict


def test_a_judge_for_each_system_allows_no_test():
    rated = ratings(base=(50, range(1, 31)), gamed=(90, range(1, 31)))
    text = verdict("base", "gamed", judgments=rated.assign(judge=rated["system"]))
    assert "each had its own judges, so no test is possible" in text and "is better than base," not in text


def test_a_winner_that_ties_with_the_runner_up_is_not_preferred_to_it():
    rated = ratings(base=(10, range(1, 31)), gamed=(90, range(1, 31)), poor=(90, range(1, 31)))
    text = verdict("base", "gamed", "poor", judgments=rated.assign(judge="j"))
    assert "By people's votes, gamed has no clear lead over poor." in text


def test_long_names_and_many_losses_stay_within_the_words():
    domains = [f"a domain with a long name, number {n // 10}" for n in range(120)]
    chances = [0.3, 0.02, 0.1, 0.3, 0.6]
    outputs = {
        f"the {n}th model that we trained on the new data with a larger batch": made_up.output(LINES, chance)
        for n, chance in enumerate(chances)
    }
    text = compared(outputs, domains=domains, metrics=["bleu", "chrf", "ter", "ribes"]).verdict
    assert text.startswith("the 1th … larger batch is better than the 0th … larger batch")


def test_the_terminal_gives_the_answer_and_then_one_table_with_no_empty_column():
    answer, table, *_ = compared({"old": OLD, "new": NEW}, metrics=["chrf", "bleu"]).to_text().split("\n\n")
    assert answer.startswith("new is better than old, going by chrF.")
    assert table.splitlines()[0].split() == ["System", "chrF", "Δ", "chrF", "p", "BLEU"]
