"""Outputs in which a language model declines to translate, or asks for the text."""

from collections.abc import Iterator

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.checks.phrases import APOLOGY, AS_A_MODEL, REQUEST, TRANSLATING, UNABLE

_OPENING = 120
"""A refusal says so within this many characters."""


class Refusal(Check):
    meaning, is_outright = "refused", True

    def find(self, lines: Output) -> Iterator[Finding]:
        openings = [line[:_OPENING] for line in lines.lowered]
        suspects = {row for row, text in enumerate(openings) if text.isascii() and AS_A_MODEL.search(text)}
        for row in sorted(suspects.union(UNABLE.rows(openings))):
            line, opening = lines[row], openings[row]
            # The segment itself may say that something can't be done.
            original = " ".join(self.given.originals[row]).lower()
            apology, task, request, model = (
                bool(words.search(opening)) and not words.search(original)
                for words in (APOLOGY, TRANSLATING, REQUEST, AS_A_MODEL)
            )
            is_own = not UNABLE.search(original)
            is_blunt = is_own and opening.startswith(
                ("i can", "i'm ", "i’m ", "i am ", "i won", "i will", "i must")
            )
            if model or (task and (apology or is_own)) or (request and (apology or is_blunt)):
                yield Finding(row, f"{quoted(line)} is a refusal", 0, len(line))
