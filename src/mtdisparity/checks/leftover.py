"""What is left in text that should be plain: special tokens, subword marks, escapes and wrong decoding."""

from collections.abc import Iterator

from mtdisparity.checks.base import Check, Finding, Output, quoted
from mtdisparity.metrics.spelling.marks import DECODING, ESCAPES, SPECIAL_TOKENS, SUBWORDS

_PATTERNS = [kind.sign for kind in (SPECIAL_TOKENS, SUBWORDS, ESCAPES, DECODING)]


class Leftovers(Check):
    meaning = "with tokens, escapes or wrong decoding left in"

    def find(self, lines: Output) -> Iterator[Finding]:
        for pattern in _PATTERNS:
            for row in pattern.rows(lines):
                token = pattern.search(lines[row])
                if token and not any(map(pattern.search, self.given.originals[row])):
                    yield Finding(row, f"{quoted(token[0])} is left in", *token.span())
