"""Moses' tokenizer for Latin scripts, made reversible.

Its detokenizer has to guess: `%(id)s` comes back as `% (id) s`, and `geht's` as `geht 's`. Wherever it would
guess wrong, the tokenizer writes a `<join>` or `<space>` token, which the model learns like any other.
"""

from sacremoses import MosesDetokenizer, MosesTokenizer

from mtdisparity.text.spacing import SPACE_TOKEN, spaces_before

JOIN_TOKEN = "<join>"


class LatinTokenizer:
    def __init__(self, language: str) -> None:
        self._tokenizer = MosesTokenizer(language)
        self._detokenizer = MosesDetokenizer(language)

    def tokenize(self, line: str) -> str:
        tokens = self._tokenizer.tokenize(line, escape=False)
        actual = spaces_before(tokens, line)
        if actual is None:
            return " ".join(tokens)
        marked = []
        for token, space, guess in zip(tokens, actual, self._guess_spaces(tokens), strict=True):
            if space != guess:
                marked.append(SPACE_TOKEN if space else JOIN_TOKEN)
            marked.append(token)
        return " ".join(marked)

    def detokenize(self, line: str) -> str:
        tokens: list[str] = []
        marks = {}
        for token in line.split():
            if token in (SPACE_TOKEN, JOIN_TOKEN):
                marks[len(tokens)] = token == SPACE_TOKEN
            else:
                tokens.append(token)
        spaces = [marks.get(index, guess) for index, guess in enumerate(self._guess_spaces(tokens))]
        return "".join(" " * space + token for token, space in zip(tokens, spaces, strict=True)).lstrip(" ")

    def _guess_spaces(self, tokens: list[str]) -> list[bool]:
        guess = self._detokenizer.detokenize(tokens, unescape=False)
        return spaces_before(tokens, guess) or [index > 0 for index in range(len(tokens))]
