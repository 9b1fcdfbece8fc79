"""What is left in text that should be plain: special tokens, subword marks, escapes and wrong decoding."""

import re
from collections.abc import Iterator

from mtdisparity.checks.base import Check, Finding, quoted
from mtdisparity.metrics.base import Lines
from mtdisparity.metrics.spelling.marks import DECODING, ESCAPES, SPECIAL_TOKENS, SUBWORDS

# Each match of a pattern has one of these characters, and that search is far quicker.
_PATTERNS = {
    re.compile(r"[@▁￭Ġ#<\[⁇_&\\]"): (SPECIAL_TOKENS.pattern, SUBWORDS.pattern, ESCAPES.pattern),
    re.compile("[Â-ÅÈÎ-Ñ×-Ûà-í√‚├ΓĂЂГР]"): (DECODING.pattern,),
}


class Leftovers(Check):
    meaning = "with tokens, escapes or wrong decoding left in"

    def find(self, lines: Lines) -> Iterator[Finding]:
        for row, line in enumerate(lines):
            for pattern in (
                one for mark, patterns in _PATTERNS.items() if mark.search(line) for one in patterns
            ):
                if (token := pattern.search(line)) and not any(
                    map(pattern.search, self.given.originals[row])
                ):
                    yield Finding(row, f"{quoted(token[0])} is left in", *token.span())
