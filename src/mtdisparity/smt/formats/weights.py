"""The decoder's features, and the `[weight]` block that gives their weights."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.lines import iter_lines

Weights = dict[str, tuple[float, ...]]
NumberedLines = list[tuple[int, str]]

UNKNOWN_WORD_PENALTY = "UnknownWordPenalty0"
# Moses' starting weights, in the order of its n-best lists and of our feature vectors.
STARTING_WEIGHTS: Weights = {
    "LexicalReordering0": (0.3,) * 6,
    "Distortion0": (0.3,),
    "LM0": (0.5,),
    "WordPenalty0": (-1.0,),
    "PhrasePenalty0": (0.2,),
    "TranslationModel0": (0.2,) * 4,
    UNKNOWN_WORD_PENALTY: (1.0,),
}
REORDERING, DISTORTION, LM, WORD_PENALTY, PHRASE_PENALTY, TRANSLATION, UNKNOWN = 0, 6, 7, 8, 9, 10, 14
FEATURE_COUNT = 15
LARGEST_WEIGHT = 1e6


def read_sections(path: Path) -> dict[str, NumberedLines]:
    """The lines under each `[section]`, without comments; those before the first are under ""."""
    sections: dict[str, NumberedLines] = {}
    lines = sections.setdefault("", [])
    for number, line in enumerate(iter_lines(path), 1):
        line = re.sub(r"(^|\s)#.*", "", line).strip()
        if line.startswith("[") and line.endswith("]"):
            lines = sections.setdefault(line[1:-1].strip(), [])
        elif line:
            lines.append((number, line))
    return sections


def read_weights(path: Path) -> Weights:
    """All the weights from a file with a `[weight]` block, such as a `moses.ini`."""
    return parse_weights(
        read_sections(path).get("weight", []), {name: name for name in STARTING_WEIGHTS}, path
    )


def parse_weights(lines: NumberedLines, names: Mapping[str, str], path: Path) -> Weights:
    """Parse a `[weight]` block, whose lines may wrap. `names` maps standard feature names to the file's."""
    if not lines:
        raise InputError("there is no [weight] block, or it is empty", path)
    given: dict[str, list[float]] = {}
    line_of: dict[str, int] = {}
    name = None
    for number, line in lines:
        for token in re.sub(r"\s*=", "= ", line).replace("−", "-").split():
            if token.endswith("="):
                name = token[:-1]
                if name in given:
                    raise InputError(f"{name} has weights twice; keep one set", path, number)
                if name not in names.values():
                    known = ", ".join(names.values())
                    raise InputError(f"{name} is not a feature of the model, which has {known}", path, number)
                given[name], line_of[name] = [], number
            elif name is None:
                raise InputError(f"expected a name such as LM0= before {token!r}", path, number)
            else:
                given[name].append(_parse_weight(token, name, path, number))
    if UNKNOWN_WORD_PENALTY in names:
        given.setdefault(names[UNKNOWN_WORD_PENALTY], [1.0])
    for feature, name in names.items():
        found, needed = len(given.get(name, [])), len(STARTING_WEIGHTS[feature])
        if found != needed:
            raise InputError(f"{name} needs {needed} weight(s), but has {found}", path, line_of.get(name))
    return {feature: tuple(given[names[feature]]) for feature in STARTING_WEIGHTS if feature in names}


def _parse_weight(token: str, name: str, path: Path, line: int) -> float:
    try:
        value = float(token)
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST_WEIGHT:
        raise InputError(f"{name} has the weight {token!r}; use a finite number such as 0.25", path, line)
    return value


def to_vector(weights: Weights) -> list[float]:
    """The weights in feature order, with 0 for the features that the model lacks."""
    return [
        value
        for name, default in STARTING_WEIGHTS.items()
        for value in weights.get(name, (0.0,) * len(default))
    ]


def feature_slices() -> dict[str, range]:
    """Where each feature's values lie in a vector."""
    ends = accumulate(map(len, STARTING_WEIGHTS.values()))
    return {
        name: range(end - len(values), end)
        for (name, values), end in zip(STARTING_WEIGHTS.items(), ends, strict=True)
    }


def from_vector(vector: Sequence[float], features: Iterable[str]) -> Weights:
    return {name: tuple(float(vector[place]) for place in feature_slices()[name]) for name in features}
