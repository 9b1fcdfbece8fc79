"""A tokenizer that is someone else's program, such as Juman or KyTea."""

import re
import subprocess
from collections.abc import Sequence

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize

# Juman starts another reading of the last morpheme with "@ ", and writes a space as "\ ".
NOT_A_MORPHEME = re.compile(r"@ (?!@ )\S+ |\\ \\ \\ 特殊 1 空白")


def run_tokenizer(command: str, lines: Sequence[str]) -> list[str]:
    """Pipe lines through a shell command, which never sees the empty ones.

    It answers with one line of tokens a line, or as Juman and MeCab do: a morpheme a line, then EOS.
    """
    asked = [line for line in lines if line]
    answers = _call(command, asked) if asked else []
    # A Juman without its dictionary prints nothing but EOS, which is as many lines as it was given.
    if answers[-1:] == ["EOS"] and (len(answers) > len(asked) or asked[-1] != "EOS"):
        answers = _gather_morphemes(answers)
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
    finished = subprocess.run(command, shell=True, input=text.encode(), capture_output=True, check=False)
    if finished.returncode:
        complaint = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise InputError(f"the command `{command}` failed with status {finished.returncode}: {complaint}")
    try:
        output = finished.stdout.decode()
    except UnicodeDecodeError:
        raise InputError(f"the command `{command}` did not print UTF-8; pipe it through iconv") from None
    return [normalize(line) for line in output.removesuffix("\n").split("\n")] if output else []


def _gather_morphemes(rows: Sequence[str]) -> list[str]:
    sentences: list[list[str]] = [[]]
    for row in rows:
        if row == "EOS":
            sentences.append([])
        elif not NOT_A_MORPHEME.match(row):
            sentences[-1].append(row.partition(" ")[0])
    return [" ".join(tokens).strip() for tokens in sentences[:-1]]
