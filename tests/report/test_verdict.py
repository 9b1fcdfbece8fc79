import io
import re

import pandas as pd
import pytest
from evaluation_lab import HEADER, SEGMENTS, texts, votes

import mtdisparity

_, REFERENCE, OUTPUTS = texts()


def verdict(*systems, rows=None, outputs=OUTPUTS, metrics=("bleu",), **options):
    if rows:
        cast = pd.read_csv(io.StringIO("\n".join([HEADER, *rows])))
        options["judgments"] = cast[cast["system"].isin(systems)].assign(
            judge_kind=options.pop("kind", "human")
        )
    chosen = {name: outputs[name] for name in systems}
    return mtdisparity.compare(
        chosen, REFERENCE, segmenter="none", metrics=metrics, draws=500, **options
    ).verdict


@pytest.mark.parametrize(
    ("systems", "opening"),
    [
        (("base", "gamed"), "gamed is best by BLEU. Its lead over base, BLEU +"),
        (("base", "poor"), "base is best by BLEU. poor has a loss against it, BLEU −"),
        (("base", "twin"), "base and twin tie for the best score"),
        (("base",), "base scores "),
    ],
)
def test_the_first_sentence_names_the_best_system_and_calls_a_loss_a_loss(systems, opening):
    assert verdict(*systems).startswith(opening)


def test_a_lead_from_one_segment_is_no_clear_lead():
    outputs = OUTPUTS | {"new": [REFERENCE[0], *OUTPUTS["base"][1:]]}
    first = verdict("base", "new", outputs=outputs).splitlines()[0]
    assert first.startswith("new has the best BLEU, but no clear lead.") and "is not significant" in first


def test_two_segments_that_satisfy_the_bootstrap_are_doubted():
    outputs = {"old": ["a b c d x"] * 2, "new": ["a b c d e"] * 2}
    first = mtdisparity.compare(outputs, outputs["new"], draws=500).verdict.splitlines()[0]
    assert "But approximate randomization gives p = 0." in first


def test_every_system_is_placed_against_the_baseline():
    expected = (
        "a significant gain for gamed; a significant loss for poor; no significant difference for twin."
    )
    assert f"Against base, BLEU shows {expected}" in verdict(*OUTPUTS)


def test_a_lower_is_better_metric_on_a_small_scale_can_overrule_bleu(tmp_path):
    errors = [
        (n, name, error) for name, error in (("base", 0.1), ("gamed", 0.1046)) for n in range(1, SEGMENTS + 1)
    ]
    pd.DataFrame(errors, columns=["segment", "system", "score"]).to_csv(tmp_path / "x.csv", index=False)
    other = {"name": "X", "path": str(tmp_path / "x.csv"), "lower_is_better": True}
    assert "The metrics disagree: gamed comes first by BLEU; base beats it by X, significantly." in verdict(
        "base", "gamed", metrics=["bleu", other]
    )
    assert verdict("base", "gamed", metrics=[other]).startswith(
        "base is best by X. gamed has a loss against it, X −0.0046"
    )


def test_people_agree_disagree_or_show_no_preference():
    assert "People agree: they prefer base." in verdict("base", "poor", rows=votes())
    against = verdict("base", "gamed", rows=votes())
    assert "People disagree: they prefer base." in against
    assert "and is judged worse: HUMAN −70.00" in against
    close = verdict("base", "gamed", rows=[f"{n},gamed,base,j,{1 if n <= 14 else -1}" for n in range(1, 31)])
    assert "People show no clear preference." in close and "judged worse" not in close


def test_a_models_votes_are_never_called_peoples():
    text = verdict("base", "gamed", rows=votes(), kind="model")
    assert "No people have judged" in text and "The model-labelled votes disagree" in text
    assert "People" not in text and "judged worse" not in text and "HUMAN −" not in text


def test_a_loss_that_rests_on_one_document_says_so(tmp_path):
    (tmp_path / "docs.tsv").write_text(
        "".join(f"news\t{'long' if n <= 20 else n // 3}\n" for n in range(1, 31))
    )
    rows = [f"{n},gamed,base,j,{-1 if n <= 20 else 0}" for n in range(1, 31)]
    assert "whole documents" not in verdict("base", "gamed", rows=rows)
    text = verdict("base", "gamed", rows=rows, documents=tmp_path / "docs.tsv")
    assert "But with whole documents resampled the interval is" in text and "which includes a tie" in text


def ratings(**by_system):
    """Each system's score, and the segments that have it."""
    rows = [(n, name, score) for name, (score, segments) in by_system.items() for n in segments]
    return pd.DataFrame(rows, columns=["segment", "system", "score"])


def test_ratings_that_make_no_vote_are_still_what_people_said(tmp_path):
    apart = ratings(base=(0.804, range(1, 11)), gamed=(0.801, range(11, 21)))
    outputs = {name: OUTPUTS[name] for name in ("base", "gamed")}
    result = mtdisparity.compare(outputs, REFERENCE, metrics=["chrf"], judgments=apart, draws=100)
    assert "People put base first, by mean rating. It has 0.804, and gamed 0.801;" in result.verdict
    assert "No people" not in result.verdict and re.search(r"^gamed +0.801 +10$", str(result), re.M)
    result.write(tmp_path)
    document = (tmp_path / "results.md").read_text(encoding="utf-8")
    assert "**0.804**" in document and "not compared" in document and "not judged" not in document
    assert "People give base a mean rating of 70.00" in verdict("base", judgments=ratings(base=(70, [1])))


def test_judges_who_tie_everything_put_nobody_first():
    level = ratings(**dict.fromkeys(("base", "gamed", "poor"), (50, range(1, 11))))
    assert "People put base, gamed and poor equal first" in verdict("base", "gamed", "poor", judgments=level)
    ties = [f"{n},gamed,poor,j,0" for n in range(1, 11)]
    assert "every vote is a tie" in verdict("base", "gamed", "poor", rows=ties)


def test_votes_rank_the_systems_where_only_a_reference_was_rated():
    cast = pd.DataFrame(
        {"segment": range(1, 21), "system": "gamed", "baseline": "base", "judge": "j", "vote": -1}
    )
    rated = {"path": ratings(refA=(90, [1, 2])), "extra_systems": ["refA"]}
    assert "People disagree: they prefer base." in verdict("base", "gamed", judgments=[rated, cast])


@pytest.mark.parametrize("order", [("a", "b", "c"), ("c", "b", "a")])
def test_people_neither_agree_nor_disagree_with_a_metric_that_ties(order):
    rated = ratings(a=(90, range(1, 21)), b=(50, range(1, 21)), c=(10, range(1, 21)))
    text = verdict(*order, outputs=dict.fromkeys(order, OUTPUTS["base"]), judgments=rated)
    assert text.startswith(f"{order[0]}, b and {order[2]} tie") and "\nPeople prefer a. " in text


def test_a_metric_that_ties_does_not_disagree_with_one_that_decides():
    outputs = {"old": ["x y z"], "new": ["a b z"]}
    text = mtdisparity.compare(outputs, ["a b c d"], metrics=["bleu", "chrf"], draws=100).verdict
    assert "The metrics agree: BLEU and chrF put nobody above new." in text


def test_a_tiny_set_is_doubted_whichever_system_is_the_baseline():
    outputs = {"poor": ["x"] * 2, "old": ["a b c d x"] * 2, "new": ["a b c d e"] * 2}
    first = mtdisparity.compare(outputs, outputs["new"], draws=500).verdict.splitlines()[0]
    assert "But approximate randomization gives p = 0." in first and "On just 2 segments" in first


def test_too_few_draws_for_the_correction_are_not_passed_off_as_no_difference():
    def first(draws):
        return mtdisparity.compare(OUTPUTS, REFERENCE, metrics=["bleu"], draws=draws).verdict.splitlines()[0]

    assert "100 draws are too few for any gain to be significant; set `draws` to 240" in first(100)
    assert first(240).startswith("gamed is best") and "too few" not in first(240)
