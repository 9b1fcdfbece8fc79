"""A tokenizer that is someone else's program, such as Juman or KyTea."""

import html
import re
import subprocess
import unicodedata
from collections.abc import Sequence

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.io.secrets import conceal_command, redacted, reveal

# The rows of Juman and Juman++ that hold no token. Their fields are separated by spaces, MeCab's by a tab.
NO_TOKEN = re.compile(
    r"""@[ ](?!@[ ]@[ ](?!@))   # another reading of the last morpheme; `@ @ @ ...` is the sign itself
    | \#[ ](?!\#[ ])            # a comment
    | \s[ ][\\\s]|\\␣|\\[ ]{2}  # a space: bare, full-width or escaped
    | \\[ ]\\[ ]\\[ ]特殊[ ]1[ ]空白""",
    re.VERBOSE,
)
_ADDED_MARKS = re.compile(r"[\s@▁]")
"""What tokenizers add on purpose: spaces, and the marks of subwords and split hyphens."""


def changed_characters(lines: Sequence[str], tokenized: Sequence[str]) -> str | None:
    """A finding if a tokenizer lost or invented characters. Case, width and escaping may change."""

    def letters(text: str) -> str:
        text = _ADDED_MARKS.sub("", unicodedata.normalize("NFKD", text.replace("￭", "")))
        return html.unescape(html.unescape(text)).casefold()

    pairs = zip(lines, tokenized, strict=True)
    changed = [
        (a, b) for a, b in pairs if a.replace(" ", "") != b.replace(" ", "") and letters(a) != letters(b)
    ]
    if not changed:
        return None
    line, tokens = changed[0]
    count = f"{len(changed)} of {len(lines)} lines"
    return f"drops or invents characters in {count}: the first, {line[:60]!r}, became {tokens[:80]!r}"


def run_tokenizer(command: str, lines: Sequence[str]) -> list[str]:
    """Pipe lines through a shell command, which never sees the empty ones.

    It answers with one line of tokens a line, or as Juman and MeCab do: a morpheme a line, then EOS.
    """
    command = conceal_command(command)
    asked = [line for line in lines if line]
    # Juman and Juman++ skip a line that starts with "#" as a comment.
    rows = _call(command, [f" {line}" if line.startswith("#") else line for line in asked]) if asked else []
    answers = list(map(normalize, rows))
    # A Juman without its dictionary prints nothing but EOS, which is as many lines as it was given.
    if answers[-1:] == ["EOS"] and (len(answers) > len(asked) or asked[-1] != "EOS"):
        answers = _gather_morphemes(rows)
    if len(answers) != len(asked):
        raise InputError(
            f"the command `{command}` printed {len(answers)} lines for {len(asked)}; "
            "it must print one line of tokens for each line that it reads"
        )
    for line, answer in zip(asked, answers, strict=True):
        if not answer:
            raise InputError(
                f"the command `{command}` printed no tokens for {line[:60]!r}; "
                "run it by hand, and check that it finds its dictionary and reads UTF-8"
            )
    remaining = iter(answers)
    return [next(remaining) if line else "" for line in lines]


def _call(command: str, lines: Sequence[str]) -> list[str]:
    text = "".join(f"{line}\n" for line in lines)
    finished = subprocess.run(
        reveal(command), shell=True, input=text.encode(), capture_output=True, check=False
    )
    if finished.returncode:
        complaint = redacted(finished.stderr.decode(errors="replace")).strip().rpartition("\n")[2]
        raise InputError(f"the command `{command}` failed with status {finished.returncode}: {complaint}")
    try:
        output = finished.stdout.decode()
    except UnicodeDecodeError:
        raise InputError(f"the command `{command}` did not print UTF-8; pipe it through iconv") from None
    return output.removesuffix("\n").split("\n") if output else []


def _gather_morphemes(rows: Sequence[str]) -> list[str]:
    sentences: list[list[str]] = [[]]
    for row in rows:
        if normalize(row) == "EOS":
            sentences.append([])
        elif not NO_TOKEN.match(row):
            sentences[-1].append(normalize(row).partition(" ")[0])
    return [normalize(" ".join(tokens)) for tokens in sentences[:-1]]
