"""HUMAN scores as the `human` command prints them."""

import json

import pandas as pd

from mtdisparity.human.votes import KIND_LABELS, MODEL, MODEL_NOTE

_SHOWN = ("system", "baseline", "segment", "human", KIND_LABELS[MODEL], "outcome", "low", "high", "p_sign")
_COUNTS = ("segments", "wins", "losses", "ties", "kappa")


def as_json(scores: pd.DataFrame) -> str:
    records = scores.astype(object).where(scores.notna(), None).to_dict("records")
    return json.dumps(records, indent=2, ensure_ascii=False)


def as_text(scores: pd.DataFrame) -> str:
    if scores.empty:
        return "not judged"
    shown = scores[[column for column in _SHOWN + _COUNTS if column in scores]]
    table = shown.rename(columns={"human": "HUMAN"}).to_string(
        index=False, na_rep="", float_format="{:.2f}".format, formatters={"p_sign": "{:.3g}".format}
    )
    return f"{table}\n\n{MODEL_NOTE}" if KIND_LABELS[MODEL] in scores else table
