"""Broken outputs: segments on which a system failed outright, which a corpus score averages away."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import compress, count

import numpy as np
import pandas as pd

from mtdisparity.meta.carried import without_placeholders
from mtdisparity.metrics.base import Lines, Texts
from mtdisparity.text.scripts import CHINESE, JAPANESE, main_script

LENGTH_FACTOR = 4
FAULTS = {
    "empty": "empty",
    "too_long": "over four times the expected length",
    "too_short": "under a quarter of the expected length",
    "looping": "looping",
    "copied": "copied from the source",
    "wrong_script": "in the wrong script",
}
"""Each is a column of counts; the words follow "3 outputs are"."""
COLUMNS = ["system", "segments", "broken", *FAULTS, "lines"]
# In shorter text, a ratio of lengths or a repetition means little.
MIN_CHARACTERS = 20
MIN_TOO_LONG = 50
MIN_LETTERS = 10
"""Fewer may be a name or a label, which a good translation keeps."""
_LOOP = re.compile(r"(.{1,200}?)\1{3,}")
_PROBE = 6
_OWN_SCRIPT_AT_LEAST = 0.2


def broken_outputs(texts: Texts) -> pd.DataFrame:
    """A row a system. An output can have several faults, and counts once as `broken`."""
    rows = []
    for system, faults in find_faults(texts).items():
        lines = np.flatnonzero(faults.any(axis=1)) + 1
        rows.append((system, texts.size, len(lines), *faults.sum(axis=0), " ".join(map(str, lines))))
    return pd.DataFrame(rows, columns=COLUMNS)


def find_faults(texts: Texts) -> dict[str, np.ndarray]:
    """For each system, a row a segment and a column for each of `FAULTS`."""
    shortest, longest = _expected_lengths(texts)
    foreign = _ScriptCheck(texts.references or list(texts.outputs.values()))
    given = [*texts.references, *([texts.source] if texts.source else [])]
    found = {}
    for system, lines in texts.outputs.items():
        length = _lengths(lines)
        copied = _copies(lines, texts)
        faults = {
            "empty": (length == 0) & (longest > 0),
            "too_long": (length > LENGTH_FACTOR * longest) & (length >= MIN_TOO_LONG) & (longest > 0),
            "too_short": (length > 0) & (LENGTH_FACTOR * length < shortest) & (shortest >= MIN_CHARACTERS),
            "looping": [
                loops(line) and not any(_repeats(t[i], line) for t in given) for i, line in enumerate(lines)
            ],
            "copied": copied,
            "wrong_script": foreign.find(lines) & ~copied,
        }
        found[system] = np.column_stack([faults[name] for name in FAULTS])
    return found


def loops(line: str) -> bool:
    """Whether one piece, four times or more in a row, fills a third of the line."""
    if len(line) < MIN_CHARACTERS:
        return False
    # One of these probes would recur with the same text between, which spares most lines the slow search.
    step = len(line) // 5
    for start in (step, 2 * step, 3 * step, 4 * step):
        between = line.split(line[start : start + _PROBE])
        if len(between) > 3 and len(set(between)) < len(between):
            return _longest_loop(line) >= max(MIN_CHARACTERS, len(line) / 3)
    return False


def _longest_loop(line: str) -> int:
    return max((len(match[0]) for match in _LOOP.finditer(f"{line} ")), default=0)


def _repeats(given: str, output: str) -> bool:
    """Whether the source or a reference has a repetition that accounts for the output's."""
    return LENGTH_FACTOR * _longest_loop(given) >= _longest_loop(output)


def _lengths(lines: Lines) -> np.ndarray:
    return np.fromiter(map(len, lines), int, len(lines))


def _expected_lengths(texts: Texts) -> tuple[np.ndarray, np.ndarray]:
    """The shortest and longest reference; without any, the source scaled to the outputs, or their median."""
    if texts.references:
        lengths = np.array(list(map(_lengths, texts.references)))
        longest = lengths.max(axis=0)
        return np.where(lengths > 0, lengths, longest).min(axis=0), longest
    outputs = np.array(list(map(_lengths, texts.outputs.values())))
    expected = np.median(outputs, axis=0)
    if (source := _lengths(texts.source)).any():
        expected = source * np.median(outputs[:, source > 0] / source[source > 0])
    return expected, expected


def _copies(lines: Lines, texts: Texts) -> np.ndarray:
    copied = np.zeros(len(lines), bool)
    for index in compress(count(), map(str.__eq__, lines, texts.source)):
        letters = _letters(lines[index])
        kept = any(_letters(reference[index]) == letters for reference in texts.references)
        copied[index] = len(letters) >= MIN_LETTERS and not kept
    return copied


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, without_placeholders(line))).casefold()


@cache
def _script_of(code: int) -> str | None:
    return main_script([chr(code)])


class _ScriptCheck:
    """Finds lines with hardly a letter of the script that the models of a good translation are in."""

    def __init__(self, models: Sequence[Lines]) -> None:
        script = main_script([line for lines in models for line in lines])
        self.scripts = {script, CHINESE} if script == JAPANESE else {script}
        counts = [self._count(lines) for lines in models]
        self.expected = np.any([2 * own > letters for own, letters in counts], axis=0)

    def find(self, lines: Lines) -> np.ndarray:
        own, letters = self._count(lines)
        return self.expected & (letters >= MIN_LETTERS) & (own < _OWN_SCRIPT_AT_LEAST * letters)

    def _count(self, lines: Lines) -> tuple[np.ndarray, np.ndarray]:
        """Each line's letters of that script, and all its letters."""
        codes = np.frombuffer("\n".join([*lines, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
        is_own, is_letter = np.zeros((2, codes.max() + 1), np.uint8)
        for code in np.flatnonzero(np.bincount(codes)):
            if script := _script_of(int(code)):
                is_own[code], is_letter[code] = script in self.scripts, True
        starts = np.cumsum(np.append(0, _lengths(lines)[:-1] + 1))
        own, letters = (np.add.reduceat(kind.take(codes), starts, dtype=int) for kind in (is_own, is_letter))
        return own, letters
