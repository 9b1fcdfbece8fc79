"""What is left in text that should be plain: special tokens, subword marks, escapes and wrong decoding."""

from collections.abc import Iterator
from itertools import product

from mtdisparity.checks.base import Check, Finding, quoted, rows_with
from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.marks import DECODING, ESCAPES, SPECIAL_TOKENS, SUBWORDS

# Each match of a pattern has one of these characters, and that search is far quicker.
_PATTERNS = {
    "@▁￭Ġ#<[⁇_&\\": (SPECIAL_TOKENS.pattern, SUBWORDS.pattern, ESCAPES.pattern),
    "ÂÃÄÅÈÎÏÐÑ×ØÙÚÛàáâãäåæçèéêëìí√‚├ΓĂЂГР": (DECODING.pattern,),
}


class Leftovers(Check):
    meaning = "with tokens, escapes or wrong decoding left in"

    def find(self, lines: Lines) -> Iterator[Finding]:
        for marks, patterns in _PATTERNS.items():
            for row, pattern in product(sorted(rows_with(lines, marks)), patterns):
                token = pattern.search(lines[row])
                if token and not any(map(pattern.search, self.given.originals[row])):
                    yield Finding(row, f"{quoted(token[0])} is left in", *token.span())
