"""What a model or its tokenizer leaves in text that was meant to be plain: special tokens, subword marks."""

import re
from collections.abc import Iterator

from mtdisparity.checks.base import Check, Finding, quoted
from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.marks import SPECIAL_TOKENS, SUBWORDS

_MARK = re.compile(r"[@▁￭Ġ#<\[⁇_]")  # Each has one of these, and this search is far quicker.


class Leftovers(Check):
    meaning = "with a model's tokens left in"

    def find(self, lines: Lines) -> Iterator[Finding]:
        for row, line in enumerate(lines):
            for pattern in (SPECIAL_TOKENS.pattern, SUBWORDS.pattern) if _MARK.search(line) else ():
                if (token := pattern.search(line)) and not any(
                    map(pattern.search, self.given.originals[row])
                ):
                    yield Finding(row, f"{quoted(token[0])} is left in", *token.span())
