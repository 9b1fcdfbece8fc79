"""What tokenizers, models and scripts leave in text that was meant to be plain."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from mtdisparity.io.lines import normalize
from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.base import Finding, Kind, Removal
from mtdisparity.text.scripts import sample_of
from mtdisparity.text.searching import MarkedPattern


@dataclass(frozen=True)
class Marks(Kind):
    """Outputs are held against the references, and references against the cleanest output."""

    fault: str
    sign: MarkedPattern
    """Finds it in a line."""
    clean: Callable[[str], str]
    excess: float = 0.01
    """The share of lines by which a text must exceed its counterpart: some test sets have marks by right."""
    never_right: float = 1
    """On a larger share of the lines, it is a fault even if the counterpart has it too."""

    def remove(self, outputs: Sequence[Lines], references: Sequence[Lines]) -> Removal:
        ours, theirs = list(map(self._share, outputs)), list(map(self._share, references))
        usual = [min(theirs)] * len(ours) + [min(ours)] * len(theirs)
        findings = [
            Finding(place, self.fault, share)
            for place, share in enumerate(ours + theirs)
            if share > min(2 * usual[place] + self.excess, self.never_right)
        ]
        if not findings:
            return Removal(list(outputs), list(references))
        return Removal(list(map(self._cleaned, outputs)), list(map(self._cleaned, references)), findings)

    def _share(self, lines: Lines) -> float:
        sample = sample_of(lines)
        return len(self.sign.rows(sample)) / max(1, len(sample))

    def _cleaned(self, lines: Lines) -> Lines:
        return [line if (new := self.clean(line)) == line else normalize(new) for line in lines]


def _joined(line: str) -> str:
    for starts_word in "▁Ġ":
        if re.search(f"(?:^| ){starts_word}", line):
            line = line.replace(" ", "").replace(starts_word, " ")
    if "</w>" in line:
        line = line.replace(" ", "").replace("</w>", " ")
    return re.sub(r"@@(?: |$)| ?￭ ?| ##(?=\w)", "", line).replace("▁", " ") if "｜" not in line else line


SUBWORDS = Marks(
    "subword marks",
    "holds subword marks (@@, ▁, ## or Ġ)",
    MarkedPattern(r"@@(?: |$)|▁(?![\w▁]{0,20}｜)|￭|Ġ\w| ##\w|</w>", "@▁￭Ġ#<"),
    _joined,
    excess=0.02,
    never_right=0.5,
)

_ESCAPE = MarkedPattern(
    r"&(?:amp;)*#?\w{2,8};|@[-.,]@|-[LR][RSC]B-"
    r"""|\\(?:u[\da-fA-F]{4}(?:\\u[\da-fA-F]{4})*|x[\da-f]{2}(?:\\x[\da-f]{2})*|["'/nt])""",
    (*"&@\\", "B-"),
)
_BRACKETS = dict(zip(("-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"), "()[]{}", strict=True))


def _unescaped(line: str) -> str:
    def meant(found: re.Match[str]) -> str:
        escape = found[0]
        if escape.startswith("&"):
            return html.unescape(re.sub("&(?:amp;)+", "&", escape))
        if escape.startswith("\\u"):
            return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
        if escape.startswith("\\x"):
            return bytes.fromhex(escape.replace("\\x", "")).decode("utf-8", "replace")
        return _BRACKETS.get(escape) or (" " if escape in ("\\n", "\\t") else escape[1])

    return _ESCAPE.pattern.sub(meant, re.sub(" (@[-.,]@) ", r"\1", line)) if _ESCAPE.search(line) else line


ESCAPES = Marks("escapes", "holds escapes such as &quot; or \\u00e9", _ESCAPE, _unescaped)


def _decoded(line: str) -> str:
    from ftfy import fix_encoding  # It is slow to import, and seldom needed.

    return fix_encoding(re.sub(_LOST_BYTE, "\xa0", line))


_FOLLOWING_BYTES = bytes(range(0x80, 0xC0)).decode("latin-1") + bytes(range(0x80, 0xA0)).decode(
    "cp1252", "ignore"
)
_FOLLOWING_BYTE = f"[{_FOLLOWING_BYTES}]"
# The byte A0 reads as a no-break space, which became a plain one when the file was read.
_LOST_BYTE = f"(?<=[à-í]{_FOLLOWING_BYTE}) |(?<=[à-í]) (?={_FOLLOWING_BYTE})"
DECODING = Marks(
    "wrong decoding",
    "is UTF-8 that was read in another encoding, such as Windows-1252, and saved again",
    # How UTF-8 looks in Windows-1252 or Latin-1, and then in Mac Roman, DOS, Windows-1250 and Windows-1251.
    MarkedPattern(
        f"[Â-ÅÈÎ-Ñ×-Û]{_FOLLOWING_BYTE}|[à-í]{_FOLLOWING_BYTE}(?<![šž]){_FOLLOWING_BYTE}|Ã "
        "|√[¡-ÿ†§∂]|‚Ä|├[^ ─]|ΓÇ|Ă[¡-¿ˇ]|вЂ|Г[¤©¶јЁ]|Р[°µѕ]",
        (*_FOLLOWING_BYTES, *"√├", "Ã ", "ΓÇ", "Ă", "вЂ", "Гј", "ГЁ", "Рѕ"),
    ),
    _decoded,
    never_right=0.5,
)

_SPECIAL_TOKEN = (
    r"<think>.{0,20000}?</think>"
    r"|<(?i:/?(?:s|pad|unk|[bes]os|cls|sep|mask|think|extra_id_\d+|0x\w\w|(?:start|end)_of_\w+))>"
    r"|<[|｜][\w▁]+[|｜]>|\[(?:CLS|SEP|PAD|UNK|MASK|[BES]OS|/?INST)\]|⁇"
    r"|^(?:[a-z]{3}_[A-Z][a-z]{3}|[a-z]{2}_[A-Z]{2} |__[a-z]{2,3}__|>>\w+<<|<2\w+>)"
)
SPECIAL_TOKENS = Marks(
    "special tokens",
    "holds a model's special tokens, such as </s>, <pad> or a language tag",
    MarkedPattern(_SPECIAL_TOKEN, "<[⁇_"),
    partial(re.sub, _SPECIAL_TOKEN, ""),
    never_right=0.5,
)

_ID_TEXT = r"(?=[\w.-]{0,80}\d)[A-Za-z\d]{1,40}[_-][\w.-]{1,80}"
_ID = rf"^[(\[]?(?a:{_ID_TEXT})[)\]:]? | [(\[](?a:{_ID_TEXT})[)\]]$"
IDS = Marks(
    "ids",
    "has an id at one end of its lines",
    MarkedPattern(_ID, "_-"),
    partial(re.sub, _ID, ""),
    0.8,
    never_right=0.8,
)

_UNSPACED = "[\u3001-\u9fff\u0e00-\u109f\u1780-\u17ff]"
_SHORT_WORD = "(?:[\u3001-\u9fff]{1,4}|[\u0e00-\u109f\u1780-\u17ff]{1,6})"
# By now every quote and apostrophe is a straight double quote, and punctuation is ASCII.
_TOKENIZERS_SPACE = (
    rf""" (?:(?=[.,!?;:%)\]]|"\w|n"t\b|{_UNSPACED})|(?<=[(\[¿¡] )|(?<=\w" )|(?<={_UNSPACED} ))"""
)
SPACES = Marks(
    "a tokenizer's spaces",
    "looks tokenized, with spaces before its punctuation or between its words",
    MarkedPattern(rf" (?:[.,](?: |$)|{_SHORT_WORD} {_SHORT_WORD} )"),
    partial(re.sub, _TOKENIZERS_SPACE, ""),
    excess=0.3,
)
