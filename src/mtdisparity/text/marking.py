"""Making a tokenizer reversible.

A detokenizer has to guess where the spaces were: Moses' turns `%(id)s` into `% (id) s`. Wherever the guess
would be wrong, the tokenizer writes a `<join>` or `<space>` token, which the model learns like any other.
"""

from collections.abc import Callable

from mtdisparity.text.spacing import SPACE_TOKEN, spaces_before

JOIN_TOKEN = "<join>"
# From tokens to whether a space stands before each.
Guess = Callable[[list[str]], list[bool]]


def mark_spaces(guess: Guess, tokenized: str, line: str) -> str:
    """Tokens that do not spell the line are left as they are."""
    tokens = tokenized.split()
    actual = spaces_before(tokens, line)
    if actual is None:
        return tokenized
    marked = []
    for token, space, guessed in zip(tokens, actual, guess(tokens), strict=True):
        if space != guessed:
            marked.append(SPACE_TOKEN if space else JOIN_TOKEN)
        marked.append(token)
    return " ".join(marked)


def restore_spaces(guess: Guess, marked: str) -> str:
    tokens: list[str] = []
    marks = {}
    for token in marked.split():
        if token in (SPACE_TOKEN, JOIN_TOKEN):
            marks[len(tokens)] = token == SPACE_TOKEN
        else:
            tokens.append(token)
    spaces = [marks.get(index, guessed) for index, guessed in enumerate(guess(tokens))]
    return "".join(" " * space + token for token, space in zip(tokens, spaces, strict=True)).lstrip(" ")
