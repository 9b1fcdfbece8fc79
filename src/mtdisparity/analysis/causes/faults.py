"""The rules by which one output counts as broken."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import compress, count

import numpy as np

from mtdisparity.analysis.carried import without_placeholders
from mtdisparity.metrics.base import Lines, Texts
from mtdisparity.text.scripts import CHINESE, JAPANESE, main_script

LENGTH_FACTOR = 4
FAULTS = {
    "empty": "empty",
    "too_long": "far too long",
    "too_short": "far too short",
    "looping": "looping",
    "copied": "copied from the source",
    "wrong_script": "in the wrong script",
    "repeated": "repeated for different sources",
}
"""Each is a column of counts; the words follow "3 outputs are"."""
# In shorter text, a ratio of lengths or a repetition means little.
MIN_CHARACTERS = 20
MIN_TOO_LONG = 50
MIN_LETTERS = 10
"""Fewer may be a name or a label, which a good translation keeps."""
_REPEATS, _LONGEST_PIECE = 4, 200
_OWN_SCRIPT_AT_LEAST = 0.2
_DIFFERENT_SOURCES = 3
_DIGITS = re.compile(r"\d+")


def find_faults(texts: Texts) -> dict[str, np.ndarray]:
    """For each system, a row a segment and a column for each of `FAULTS`."""
    shortest, longest = _expected_lengths(texts)
    foreign = _ScriptCheck(texts.references or list(texts.outputs.values()))
    given = list(zip(texts.source or [""] * texts.size, *texts.references, strict=True))
    found = {}
    for system, lines in texts.outputs.items():
        length = _lengths(lines)
        copied = _copies(lines, texts)
        faults = {
            "empty": (length == 0) & (longest > 0),
            "too_long": (length > LENGTH_FACTOR * longest) & (length >= MIN_TOO_LONG) & (longest > 0),
            "too_short": (length > 0) & (LENGTH_FACTOR * length < shortest) & (shortest >= MIN_CHARACTERS),
            "looping": [_loops(line, originals) for line, originals in zip(lines, given, strict=True)],
            "copied": copied,
            "wrong_script": foreign.find(lines) & ~copied,
            "repeated": _repeats(lines, given),
        }
        found[system] = np.column_stack([faults[name] for name in FAULTS])
    return found


def _loops(line: str, originals: Sequence[str]) -> bool:
    """Whether a loop fills a third of the line, and no loop in the source or a reference accounts for it."""
    length = loop_length(line, max(MIN_CHARACTERS, len(line) / 3))
    return bool(length) and not any(loop_length(text, length / LENGTH_FACTOR) for text in originals)


def loop_length(line: str, at_least: float) -> int:
    """The characters of a stretch where one piece comes four times or more in a row; 0 if none is so long."""
    text, window = f"{line} ", max(1, int(at_least / 2))
    # Such a stretch holds one of these windows in its first quarter, and the window recurs one piece later.
    for start in range(0, int(len(text) - at_least * 3 / 4) + 1, max(1, window // 2)):
        sought, end, piece = text[start : start + window], start + _LONGEST_PIECE + window, 0
        while (piece := text.find(sought, start + piece + 1, end) - start) > 0:
            codes = _code_points(text)
            breaks = np.flatnonzero(np.r_[True, codes[piece:] != codes[:-piece], True])
            after = np.searchsorted(breaks, start + 1)
            repeats = (breaks[after] - breaks[after - 1] - 1) // piece + 1
            if repeats >= _REPEATS and repeats * piece >= at_least:
                return int(repeats * piece)
    return 0


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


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


def _repeats(lines: Lines, given: Sequence[Sequence[str]]) -> np.ndarray:
    """Where one line, such as a refusal or an error message, answers several different segments.

    `given` has each segment's source, which may be empty, and then its references.
    """
    repeated = np.zeros(len(lines), bool)
    # An error message may hold a time or a request's number, so lines are also compared without digits.
    for form in (str.casefold, partial(_DIGITS.sub, "")):
        forms, groups = list(map(form, lines)), defaultdict(list)
        times = Counter(forms)
        for row, line in enumerate(lines):
            if line and times[forms[row]] >= _DIFFERENT_SOURCES and _may_be_unrelated(line, given[row]):
                groups[forms[row]].append(row)
        for rows in groups.values():
            sides = filter(all, zip(*(given[row] for row in rows), strict=True))
            different = min((len(set(map(form, side))) for side in sides), default=len(rows))
            repeated[rows] |= different >= _DIFFERENT_SOURCES
    return repeated


def _may_be_unrelated(line: str, originals: Sequence[str]) -> bool:
    """False if the line is much like a reference, or if the segment is so short that many are said alike."""
    own = _trigrams(line)
    return max(map(len, originals)) >= MIN_LETTERS and all(
        3 * len(own & other) < len(own | other) for other in map(_trigrams, originals)
    )


def _trigrams(line: str) -> set[str]:
    text = f" {line.casefold()} "
    return {text[start : start + 3] for start in range(len(line))}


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
        codes = _code_points("\n".join([*lines, ""]))
        is_own, is_letter = np.zeros((2, codes.max() + 1), np.uint8)
        for code in np.flatnonzero(np.bincount(codes)):
            if script := _script_of(int(code)):
                is_own[code], is_letter[code] = script in self.scripts, True
        starts = np.cumsum(np.append(0, _lengths(lines)[:-1] + 1))
        own, letters = (np.add.reduceat(kind.take(codes), starts, dtype=int) for kind in (is_own, is_letter))
        return own, letters
