"""Words that a language model adds around its translation: a preamble, a label, or a closing remark."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.phrases import TRANSLATING
from mtdisparity.metrics.base import Lines
from mtdisparity.text.identifying import language_of
from mtdisparity.text.searching import rows_with

_COLONS, _CLOSING_BRACKETS = ":：", ")]）"
_COLON = re.compile(rf"[{_COLONS}](?!\d|//)")
_LONGEST_PREAMBLE = 120
_SHARED_BY = 3
_OFFER = re.compile(r"(?:sure|certainly|of course|okay|absolutely)\b|here(?: is|['’]s| you go| are)\b")
_REMARK = re.compile(
    r"(?<=[\s(\[（.。!?*])(?:(?:translator['’]s |please )?note|explanation|n\.b\."
    r"|anmerkung|hinweis|remarque|nota"
    r"|poznámka|примечание|примітка|注|注意|참고)\**\s?[:：]"
    r"|let me know if|hope (?:this|that) helps|feel free to ask|would you like me to|is there anything else"
    r"|ich hoffe, das hilft|j['’]espère que cela|espero que (?:esto )?(?:te |le )?(?:ayude|sirva)"
)
_REMARK_MARKS = (*_COLONS, "know if", " helps", "to ask", " me to", "g else", "hoffe", "espère", "espero")
_LAST_SENTENCE = re.compile(r"(?<=[.!?。！？»”\"])\s*[(\[（][^()\[\]（）]{10,}[)\]）]\W*$")


class Commentary(Check):
    meaning = "with a preamble or remark"

    def find(self, lines: Output) -> Iterator[Finding]:
        openings = defaultdict(list)
        for row in rows_with(lines, _COLONS):
            if colon := _COLON.search(line := lines[row], 0, _LONGEST_PREAMBLE):
                opening, originals = line[: colon.end()], self.given.originals[row]
                # A colon of the segment's own does not end a preamble.
                if _has_extra_colon(line, originals) and any(originals) and line[colon.end() :].strip():
                    openings[opening].append(row)
        marked = set(rows_with(lines.lowered, _REMARK_MARKS))
        for row in sorted(marked.union(rows_with(lines, _CLOSING_BRACKETS))):
            if remark := self._remark(row, line := lines[row], row in marked):
                yield Finding(row, f"{quoted(line[remark:])} is added", remark, len(line))
        for opening, rows in openings.items():
            for row in rows:
                if self._speaks_of_task(row, opening) or self._is_stock(opening, rows, lines):
                    yield Finding(row, f"{quoted(opening)} is added", 0, len(opening))

    def _speaks_of_task(self, row: int, text: str) -> bool:
        original = " ".join(self.given.originals[row]).lower()
        if TRANSLATING.search(text.lower()):
            return not TRANSLATING.search(original)
        return (
            bool(_OFFER.match(text.lower())) and self.given.language != "en" and not _OFFER.search(original)
        )

    def _is_stock(self, opening: str, rows: list[int], lines: Lines) -> bool:
        """Whether it opens many lines. A few may be one speaker's: "He said:" for a source's comma."""
        return len(rows) >= max(_SHARED_BY, len(lines) // 20) and not any(
            text.startswith(opening[:-1].strip()) for row in rows for text in self.given.originals[row]
        )

    def _remark(self, row: int, line: str, has_mark: bool) -> int:
        """Where a closing remark starts; 0 if there is none."""
        originals = self.given.originals[row]
        if has_mark and (remark := _REMARK.search(line.lower(), 1)):
            if _COLON.search(remark[0]):
                is_added = _has_extra_colon(line, originals)
            else:  # It may translate the segment's own last words, unless it is surplus or foreign.
                is_added = remark.start() >= 0.8 * self.given.expected_lengths[0][row] or (
                    language_of(line[remark.start() :], self.given.language) not in ("", self.given.language)
                )
            if is_added and not any(_REMARK.search(f" {text.lower()}") for text in originals):
                return remark.start()
        aside = _LAST_SENTENCE.search(line) if line.rstrip(".。*")[-1:] in _CLOSING_BRACKETS else None
        return aside.start() if aside and self._speaks_of_task(row, aside[0]) else 0


def _has_extra_colon(line: str, originals: Sequence[str]) -> bool:
    colons = len(_COLON.findall(line))
    return all(len(_COLON.findall(text)) < colons for text in originals)
