"""Known ways to damage a translation, and to change it harmlessly. Each may leave a line as it is."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from mtdisparity.analysis.carried import PLACEHOLDER


class Line(NamedTuple):
    """One output, with what a change needs to know of it."""

    text: str
    tokens: Sequence[str]
    references: Sequence[Sequence[str]]
    """As tokens."""
    spaced: bool
    """Whether its script puts spaces between words."""


class Change(NamedTuple):
    label: str
    """The subject of a sentence."""
    harmful: bool
    apply: Callable[[Line, Random], str]
    keeps_tokens: bool = False
    """It is meant only to move them."""


_NUMBER = re.compile(r"(?<![A-Za-z\d%$_])\d+")
_CLAUSE_END = re.compile(r"(?<=[,;:،؛])(?= )|(?<=[、，；])|(?<=[.!?।؟])(?= \w)|(?<=[。！？])(?=\w)")
_SHORTEST_CLAUSE = 0.15  # Of the line. A shorter one may be a filler, such as "well,".
_WIDE_TEXT = re.compile("[\u3041-\u9fff]")
_NARROW = "0123456789()!?:"
_WIDE = "".join(chr(ord(character) + 0xFEE0) for character in _NARROW)
_OTHER_WIDTH = dict(zip(_NARROW + _WIDE, _WIDE + _NARROW, strict=True))
_PLACEHOLDER_OR_CHARACTER = re.compile(f"{PLACEHOLDER.pattern}|[{_NARROW}{_WIDE}]", PLACEHOLDER.flags)
_STRAIGHT_QUOTES = str.maketrans("“”„«»「」‘’‚", '"""""""\'\'\'')
_AT_SCRIPT_CHANGE = re.compile(
    "(?<=[\u3041-\u9fff])( ?)(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])( ?)(?=[\u3041-\u9fff])"
)
_BEFORE_MARK = re.compile(r"(?<=\w)( ?)(?=[!?:;%](?: |$))")


def scramble(line: Line, random: Random) -> str:
    """Cut at each bigram that no reference has, and shuffle (Callison-Burch et al., 2006)."""
    text, tokens = line.text, line.tokens
    places = [index for index, character in enumerate(text) if character != " "]
    # A token has its place in the text only if the segmenter added and dropped no characters.
    if not line.references or sum(map(len, tokens)) != len(places):
        return text
    matched = {bigram for reference in line.references for bigram in pairwise(reference)}
    ends = zip(accumulate(map(len, tokens)), pairwise(tokens), strict=False)
    cuts = [0, *(places[end] for end, bigram in ends if bigram not in matched), len(text)]
    pieces = [text[start:end].strip() for start, end in pairwise(cuts)]
    shuffled = random.sample(pieces, len(pieces))
    if shuffled == pieces:
        return text
    joined = shuffled[0]
    for piece in shuffled[1:]:
        would_merge = (meeting := joined[-1] + piece[0]).isascii() and meeting.isalnum()
        joined += f" {piece}" if line.spaced or would_merge else piece
    return joined


def change_number(line: Line, random: Random) -> str:
    text = line.text
    if not (starts := [match.start() for match in _NUMBER.finditer(text)]):
        return text
    at = random.choice(starts)
    value = unicodedata.decimal(text[at])
    other = random.choice([digit for digit in range(1, 10) if digit != value])
    return text[:at] + chr(ord(text[at]) - value + other) + text[at + 1 :]


def drop_clause(line: Line, random: Random) -> str:
    """Leave out the words between two marks of punctuation."""
    clauses = list(filter(None, _CLAUSE_END.split(line.text)))
    long = [index for index, clause in enumerate(clauses) if len(clause) >= _SHORTEST_CLAUSE * len(line.text)]
    if len(long) < 2:
        return line.text
    del clauses[random.choice(long)]
    return "".join(clauses).strip()


def swap_width(line: Line, _: Random) -> str:
    """Chinese and Japanese write digits and some marks in either width."""
    if not _WIDE_TEXT.search(line.text):
        return line.text
    return _PLACEHOLDER_OR_CHARACTER.sub(lambda match: _OTHER_WIDTH.get(match[0], match[0]), line.text)


def swap_quotes(line: Line, _: Random) -> str:
    """Typographic quotes become straight; in a line with none, straight ones become typographic."""
    if (straight := line.text.translate(_STRAIGHT_QUOTES)) != line.text:
        return straight
    return re.sub(r"(?<![^ (“])'", "‘", re.sub('"([^"]*)"', r"“\1”", straight)).replace("'", "’")


def swap_spacing(line: Line, _: Random) -> str:
    """Add or remove the spaces that style guides differ on."""
    pattern = _BEFORE_MARK if line.spaced else _AT_SCRIPT_CHANGE
    return pattern.sub(lambda match: "" if match[0] else " ", line.text)


CHANGES = {
    "scramble": Change("shuffling the pieces between matches", True, scramble, keeps_tokens=True),
    "number": Change("changing a number", True, change_number),
    "clause": Change("dropping a clause", True, drop_clause),
    "width": Change("swapping full and half width", False, swap_width),
    "quotes": Change("swapping straight and curly quotes", False, swap_quotes),
    "spacing": Change("adding or removing optional spaces", False, swap_spacing),
}
