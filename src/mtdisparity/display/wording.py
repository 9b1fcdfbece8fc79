"""How numbers and recurring terms are written, alike in tables, figures and the page."""

import math
from collections.abc import Iterable

import pandas as pd

from mtdisparity.display.tables import true_minus
from mtdisparity.judgments.votes import HUMAN, KIND_LABELS, MODEL, MODEL_NOTE

NOT_JUDGED, NOT_COMPARED = "not judged", "not compared"
HUMAN_NOTE = (
    "HUMAN (−100 to +100) is the percentage of judged segments on which people prefer a system to the "
    "baseline, less the percentage on which they prefer the baseline."
)
ADJUSTED_NOTE = (
    "Different people rated the two outputs, and some rate more harshly than others. "
    "The adjusted figure allows for who rated what, and is the one tested."
)
_MOST_EXTRA_DIGITS = 6
_OTHER_PROTOCOL = "mean_rating_"
_MEASURES = {"mean_rating": "mean rating", "win_ratio": "win ratio"}


def number(value: float, decimals: int = 2) -> str:
    return "" if pd.isna(value) else true_minus(f"{round(value, decimals) + 0.0:,.{decimals}f}")


def signed(value: float, decimals: int = 2) -> str:
    """A difference gets more digits rather than read as none.

    >>> signed(0.0046), signed(1e-15)
    ('+0.005', '0.00')
    """
    decimals = next(
        (more for more in range(decimals, decimals + _MOST_EXTRA_DIGITS) if round(value, more)), decimals
    )
    text = number(value, decimals)
    return f"+{text}" if text and round(value, decimals) > 0 else text


def rating_decimals(means: pd.Series) -> int:
    """Z-scores and scores from 0 to 1 often differ only in the third."""
    return 3 if 0 < means.abs().max() <= 1 else 2


def count(value: float) -> str:
    return number(value, 0)


def roughly(value: int) -> int:
    """Rounded up to two digits, for an estimate whose further digits would mean nothing."""
    unit = 10 ** max(0, len(str(value)) - 2)
    return -(-value // unit) * unit


def tenths(chance: float) -> int:
    """A forecast is good to a tenth at best, and never certain."""
    return min(9, max(1, round(10 * chance)))


def counted(value: float, noun: str) -> str:
    return f"{count(value)} {noun}{'' if value == 1 else 's'}"


def with_interval(value: float, low: float, high: float, decimals: int = 2, sign: bool = False) -> str:
    show = signed if sign else number
    bounds = "" if pd.isna(low) else f" [{show(low, decimals)}, {show(high, decimals)}]"
    return show(value, decimals) + bounds


def p_value(value: float) -> str:
    """A p just under 0.05 gets a further digit, so that it does not read as 0.050.

    >>> p_value(0.0496), p_value(0.0194), p_value(0.0002)
    ('0.0496', '0.019', '<0.001')
    """
    return "<0.001" if value < 0.001 else number(value, 4 if round(value, 3) == 0.05 > value else 3)


def p_equals(value: float) -> str:
    text = p_value(value)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def tally(*values: float) -> str:
    return " / ".join(map(count, values))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def measure_label(measure: str, kind: str) -> str:
    if measure == "preference":
        return KIND_LABELS[kind]
    name = measure_name(measure, kind)
    return sentence(name) if kind == HUMAN else f"{KIND_LABELS[kind]} {name}"


def measure_name(measure: str, kind: str) -> str:
    """For use inside a sentence."""
    if measure.startswith(_OTHER_PROTOCOL):
        return f"mean {measure.removeprefix(_OTHER_PROTOCOL).upper()} rating"
    return _MEASURES.get(measure, f"{KIND_LABELS[kind]} score")


def rating_name(protocol: str, direction: int) -> str:
    name = "Rating" if protocol == "score" else protocol.upper()
    return name if direction > 0 else f"{name} penalty"


def titled(title: str, kind: str) -> str:
    return title if kind == HUMAN else f"{title} ({KIND_LABELS[kind]})"


def file_stem(stem: str, kind: str) -> str:
    return stem if kind == HUMAN else f"{stem}-{KIND_LABELS[kind]}"


def kind_notes(*kinds: str) -> list[str]:
    return [MODEL_NOTE] if MODEL in kinds else []


def band_label(above: float, up_to: float) -> str:
    return f"{above:g}–{up_to:g}" if up_to < math.inf else f">{above:g}"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
