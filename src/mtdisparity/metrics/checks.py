"""Noticing texts whose scores would mislead."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mtdisparity.io.segments import Segments
from mtdisparity.metrics.base import Lines, Metric, Texts
from mtdisparity.text.registry import COMMAND_PREFIX
from mtdisparity.text.scripts import SAMPLE_LINES, UNSPACED, main_script, suits
from mtdisparity.text.segmenters import default_segmenter
from mtdisparity.text.spacing import unsegmented_warning

MANY_EMPTY = 0.1
MOSTLY = 0.5


class Trace(NamedTuple):
    """What a step of preprocessing leaves in text."""

    finding: str
    fix: str
    pattern: re.Pattern[str]
    share: float
    """Of lines, by which a text must exceed its counterpart: some test sets hold such marks by right."""


SUBWORDS = Trace(
    "holds subword marks (@@, ▁, ## or Ġ)",
    "join the subwords",
    re.compile(r"@@(?: |$)|▁|￭|Ġ\w| ##\w|</w>"),
    0.02,
)
ESCAPES = Trace(
    "holds escapes such as &apos; or &quot;",
    "unescape it",
    re.compile(r"&(?:apos|quot|amp|lt|gt|#x?\w+);|@-@"),
    0.01,
)
TOKENS = Trace(
    "looks tokenized, with spaces before its punctuation", "detokenize it", re.compile(r" [.,।](?: |$)"), 0.3
)
WRAPPED = Trace(
    "has tags, braces or quotes around its segments",
    "remove them",
    re.compile(r"""^(?:<([\w:-]+)[^<>]*>.*</\1>|[{\[]['"].*[}\]]|".*"),?$"""),
    0.5,
)
_SHORT_WORD = "(?:[\u3001-\u9fff]{1,4}|[\u0e00-\u109f\u1780-\u17ff]{1,6})"
SPACED_WORDS = Trace(
    "looks tokenized, with spaces between its words",
    "detokenize it",
    re.compile(f"(?: {_SHORT_WORD}){{2}} "),
    0.5,
)


def text_warnings(texts: Texts, metrics: Sequence[Metric], other_segmenters: Sequence[str] = ()) -> list[str]:
    references = {f"reference {number}": lines for number, lines in enumerate(texts.references, 1)}
    named = {**texts.outputs, **references}
    found = [*_other_scripts(named, texts), *_leftovers(texts.outputs, references), *_empty_outputs(texts)]
    found += [
        f"{name} has a tab on every line, and is read as one text; give each column as a file of its own"
        for name, lines in named.items()
        if isinstance(lines, Segments) and lines.with_tabs
    ]
    if references and any("references" in metric.reads for metric in metrics):
        found += _blank_references(texts)
    if references and any(metric.segmented for metric in metrics):
        for name in (texts.segmenter_name, *other_segmenters):
            found += _unsuited_segmenter(texts, name)
    return found + [warning for metric in metrics for warning in metric.warnings(texts)]


def _other_scripts(named: Mapping[str, Lines], texts: Texts) -> Iterator[str]:
    scripts = {name: script for name, lines in named.items() if (script := main_script(lines))}
    usual = "reference 1" if "reference 1" in scripts else next(iter(scripts), "")
    if odd := [f"{name} is mostly {script}" for name, script in scripts.items() if script != scripts[usual]]:
        yield f"{', '.join(odd)}, but {usual} is {scripts[usual]}; is one of them the source text?"
    elif any(texts.source):
        for name, lines in named.items():
            if sum(map(str.__eq__, lines, texts.source)) > max(0.9 * texts.size, texts.source.count("")):
                yield f"{name} is the source text on nearly every line; check which file was given"


def _leftovers(outputs: Mapping[str, Lines], references: Mapping[str, Lines]) -> Iterator[str]:
    """Outputs are held against the references, and references against the cleanest output."""
    for trace in (SUBWORDS, ESCAPES, WRAPPED, TOKENS, SPACED_WORDS):
        of_outputs, of_references = (
            {name: _share(trace.pattern, lines) for name, lines in group.items()}
            for group in (outputs, references)
        )
        for shares, counterparts in ((of_outputs, of_references), (of_references, of_outputs)):
            usual = min(counterparts.values(), default=0)
            for name, share in shares.items():
                if share > 2 * usual + trace.share or (trace is SUBWORDS and share > MOSTLY):
                    yield f"{name} {trace.finding}, which distorts its scores; {trace.fix} first"


def _share(pattern: re.Pattern[str], lines: Lines) -> float:
    sample = lines[:: max(1, len(lines) // SAMPLE_LINES)]
    return sum(map(bool, map(pattern.search, sample))) / max(1, len(sample))


def _empty_outputs(texts: Texts) -> Iterator[str]:
    expected = next(iter(texts.references), texts.source)
    for system, lines in texts.outputs.items():
        if (empty := lines.count("") - expected.count("")) > max(1, MANY_EMPTY * texts.size):
            yield f"{system} leaves {empty} of {texts.size} segments empty; check that its file is whole"


def _blank_references(texts: Texts) -> Iterator[str]:
    blank = [number for number, lines in enumerate(zip(*texts.references, strict=True), 1) if not any(lines)]
    if blank:
        yield (
            f"{len(blank)} of {texts.size} segments have no reference (the first is line {blank[0]}), "
            "so nothing can match there and RIBES gives them 0; remove those lines from every file"
        )


def _unsuited_segmenter(texts: Texts, name: str) -> Iterator[str]:
    reference = texts.references[0]
    script = main_script(reference)
    if script and not suits(script, name):
        better = default_segmenter(None, reference)
        yield f"reference 1 is mostly {script}, which does not suit the segmenter {name}; choose {better}"
    elif script in UNSPACED and (name == "none" or name.startswith(COMMAND_PREFIX)):
        tokens = replace(texts, segmenter_name=name).segmenter.segment(reference[:SAMPLE_LINES])
        if warning := unsegmented_warning(tokens, f"the segmenter {name}"):
            yield warning
