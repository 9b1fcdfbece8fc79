"""HUMAN scores as the `human` command prints them."""

import json

import pandas as pd

from mtdisparity.judgments.votes import KIND_LABELS, MODEL, MODEL_NOTE

_SHOWN = ("system", "baseline", "segment", "human", KIND_LABELS[MODEL], "outcome", "low", "high", "p_sign")
_COUNTS = ("segments", "wins", "losses", "ties", "kappa")
_LOOKS = ("judged", "look", "decision")
LOOKS_NOTE = (
    "The figures are of the segments up to the look, and the interval and p allow for all eight looks."
)


def as_json(scores: pd.DataFrame) -> str:
    records = scores.astype(object).where(scores.notna(), None).to_dict("records")
    return json.dumps(records, indent=2, ensure_ascii=False)


def as_text(scores: pd.DataFrame) -> str:
    if scores.empty:
        return "not judged"
    if planned := "decision" in scores:
        scores = scores.drop(columns="p_sign")
    shown = scores[[column for column in (*_SHOWN, "p", *_COUNTS, *_LOOKS) if column in scores]]
    formats = dict.fromkeys(("p", "p_sign"), "{:.3g}".format)
    table = shown.rename(columns={"human": "HUMAN"}).to_string(
        index=False, na_rep="", float_format="{:.2f}".format, formatters=formats
    )
    notes = {LOOKS_NOTE: planned, MODEL_NOTE: KIND_LABELS[MODEL] in scores}
    return "\n\n".join([table, *(note for note, applies in notes.items() if applies)])
