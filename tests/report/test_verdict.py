import io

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
