"""Where spaces belong in text of a language that is written without them."""

import re

NEEDLESS_SPACE = re.compile(r"(?<![A-Za-z]) | (?![A-Za-z])")


def close_up(text: str) -> str:
    """Delete every space that does not stand between two ASCII letters."""
    return NEEDLESS_SPACE.sub("", text)


def rejoin(tokenized: str, original: str, unbroken: re.Pattern[str]) -> str:
    """Undo the splits that fall inside a match of `unbroken` in the original text.

    Tokens that do not spell the original, as from a tokenizer that rewrites them, are left as they are.
    """
    spans = [match.span() for match in unbroken.finditer(original)]
    if not spans:
        return tokenized
    inside = {position for start, end in spans for position in range(start + 1, end)}
    pieces, position = [], 0
    for token in tokenized.split():
        position += original.startswith(" ", position)
        if not original.startswith(token, position):
            return tokenized
        pieces.append(token if position in inside else f" {token}")
        position += len(token)
    return "".join(pieces).lstrip(" ")
