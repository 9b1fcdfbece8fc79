"""Noticing texts whose scores would mislead."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from mtdisparity.errors import Distrust
from mtdisparity.io.segments import Segments
from mtdisparity.metrics.base import Lines, Metric, Texts
from mtdisparity.metrics.directions import direction_warnings
from mtdisparity.metrics.misalignment import Misalignment, find_misalignment, sketch
from mtdisparity.metrics.scores import Scores
from mtdisparity.metrics.spelling import Respelling, can_rescore
from mtdisparity.text.identifying import chinese_variant
from mtdisparity.text.registry import COMMAND_PREFIX
from mtdisparity.text.scripts import (
    CHINESE,
    SAMPLE_LINES,
    UNSPACED,
    main_script,
    mixed_scripts,
    sample_of,
    suits,
)
from mtdisparity.text.segmenters import changed_by_segmenter, default_segmenter
from mtdisparity.text.spacing import unsegmented_warning

MANY_EMPTY = 0.1
MANY_LINES = 0.05
"""A fault on a smaller share of the lines gets a warning, and leaves the scores standing."""
LONG_STRETCH = 20


def score_warnings(
    texts: Texts, scores: Mapping[str, Scores], other_segmenters: Sequence[str] = ()
) -> list[str]:
    """Every warning that belongs beside these scores."""
    metrics = [found.metric for found in scores.values()]
    return [*text_warnings(texts, metrics, other_segmenters), *metric_warnings(texts, scores)]


def metric_warnings(texts: Texts, scores: Mapping[str, Scores]) -> list[str]:
    """What is amiss in the scores themselves."""
    return [
        *(warning for found in scores.values() for warning in found.metric.warnings(texts)),
        *(warning for found in scores.values() for warning in found.warnings),
        *direction_warnings(scores),
    ]


def text_warnings(
    texts: Texts,
    metrics: Sequence[Metric],
    other_segmenters: Sequence[str] = (),
    respelling: Respelling | None = None,
) -> list[str]:
    """What is amiss in the texts. A warning that voids scores is a `Distrust`."""
    checks = _Checks(texts, metrics, respelling or Respelling(texts))
    found = [*checks.other_scripts(), *checks.lines_out_of_place(), *checks.tabs(), *checks.from_reading()]
    found += checks.leftovers()
    found += _empty_outputs(texts)
    if texts.references and any("references" in metric.reads for metric in metrics):
        found += _blank_references(texts)
    if texts.references and (segmented := [metric for metric in metrics if metric.segmented]):
        if unsuited := _unsuited_segmenter(texts, texts.segmenter_name):
            reason = f"the segmenter {texts.segmenter_name} does not suit the text"
            found.append(Distrust(unsuited, reason, metrics=[metric.name for metric in segmented]))
        found += filter(None, (_unsuited_segmenter(texts, name) for name in other_segmenters))
        found += _changed_by_command(texts)
    return found


@dataclass(frozen=True)
class _Checks:
    """The checks whose findings are about one text, which may be an output or a reference."""

    texts: Texts
    metrics: Sequence[Metric]
    respelling: Respelling

    @cached_property
    def references(self) -> dict[str, Lines]:
        return {f"reference {number}": lines for number, lines in enumerate(self.texts.references, 1)}

    @cached_property
    def named(self) -> dict[str, Lines]:
        return {**self.texts.outputs, **self.references}

    def voiding(self, name: str, text: str, reason: str, metrics: Sequence[Metric] | None = None) -> str:
        """A fault in an output voids its own scores, and one in a reference all that were made with it."""
        hit = self.metrics if metrics is None else metrics
        if name in self.references:
            hit = [metric for metric in hit if "references" in (*metric.reads, *metric.also_reads)]
        systems = [] if name in self.references else [name]
        return Distrust(text, reason, systems, [metric.name for metric in hit]) if hit else text

    def other_scripts(self) -> Iterator[str]:
        """Escapes and wrong decoding look like Latin letters, so scripts are told without them."""
        plain = zip(
            self.named,
            (*self.respelling.texts.outputs.values(), *self.respelling.texts.references),
            strict=True,
        )
        scripts = {name: script for name, lines in plain if (script := main_script(lines))}
        usual = "reference 1" if "reference 1" in scripts else next(iter(scripts), "")
        # Where one file mixes languages, its main script may change from one translation to the next.
        mixed = mixed_scripts(self.named[usual]) if usual else []
        source = self.texts.source
        if set(scripts.values()) == {CHINESE}:
            variants = {name: chinese_variant("".join(sample_of(self.named[name]))) for name in scripts}
            scripts = variants if all(variants.values()) else scripts
        for name, lines in self.named.items():
            if name in scripts and scripts[name] not in (scripts[usual], *mixed):
                reason = f"{name} is mostly {scripts[name]}, but {usual} is {scripts[usual]}"
                yield self.voiding(name, f"{reason}; is it in another alphabet, or the source text?", reason)
            elif any(source) and sum(map(str.__eq__, lines, source)) > max(
                0.9 * len(lines), source.count("")
            ):
                # Such an output deserves its low scores, but fools a metric that compares it with the source.
                fooled = [
                    metric for metric in self.metrics if name in self.references or "source" in metric.reads
                ]
                reason = f"{name} is the source text"
                text = f"{reason} on nearly every line; check which file was given"
                yield self.voiding(name, text, reason, fooled)

    def lines_out_of_place(self) -> Iterator[str]:
        """Without a reference, the first output stands in for one."""
        anchor = next(iter(self.references or self.named))
        wanted = sketch(self.named[anchor])
        others = (name for name in self.named if name != anchor)
        found = {name: at for name in others if (at := find_misalignment(sketch(self.named[name]), wanted))}
        for name, at in found.items():
            cause = f"about {at.lines:,} lines of {name} fit other lines of {anchor} better than their own"
            text = f"{cause}, from line {at.line} on, which fits line {at.fits}"
            if _is_brief(at, self.texts.size):
                yield f"{text}; the lines after that stretch are in place"
                continue
            either = not self.references or len(found) == len(self.named) - 1
            files = f"either {name} or {anchor}" if either else name
            fix = f"check whether {files} was sorted, or has lost or gained a line"
            yield self.voiding(name, f"{text}; {fix}", f"the lines of {files} are out of order")

    def leftovers(self) -> Iterator[str]:
        """A metric that matches strings is scored again without them, so only other metrics are voided."""
        others = [metric for metric in self.metrics if not can_rescore(metric)]
        for place, name in enumerate(self.named):
            if found := [
                (s.kind, one) for s in self.respelling.steps for one in s.findings if one.text == place
            ]:
                faults = ", and ".join(one.fault for _, one in found)
                text = f"{name} {faults}, which distorts its scores{self._without(name)}"
                kind, commonest = max(found, key=lambda pair: pair[1].share)
                hit = others if commonest.share >= MANY_LINES else []
                yield self.voiding(name, text, f"{name} has {kind.name}", hit)

    def _without(self, name: str) -> str:
        """The scores of this output, or of the only one, once all texts are spelt alike."""
        plain, (first, *more) = self.respelling.texts, self.texts.outputs
        system = name if more else first
        if system not in plain.outputs:
            return ""
        alone = replace(plain, outputs={system: plain.outputs[system]})
        scores = [
            f"{metric.label} {metric.corpus_score(metric.count(alone)[system].sum(axis=0)):.2f}"
            for metric in filter(can_rescore, self.metrics)
        ]
        return f"; the text alone has {', '.join(scores)}" if scores else ""

    def tabs(self) -> Iterator[str]:
        for name, lines in self.named.items():
            if isinstance(lines, Segments) and lines.with_tabs:
                reason = f"{name} has a tab on every line"
                text = f"{reason}, and is read as one text; give each column as a file of its own"
                yield self.voiding(name, text, reason)

    def from_reading(self) -> Iterator[str]:
        for name, lines in {**self.named, "the source": self.texts.source}.items():
            yield from (
                (f"{name} {finding}" for finding in lines.warnings) if isinstance(lines, Segments) else ()
            )


def _is_brief(found: Misalignment, size: int) -> bool:
    """A short stretch that ends well before the text does, as where a system has merged two sentences."""
    return found.lines < min(LONG_STRETCH, MANY_LINES * size) and found.line + 2 * found.lines < size


def _empty_outputs(texts: Texts) -> Iterator[str]:
    expected = next(iter(texts.references), texts.source)
    for system, lines in texts.outputs.items():
        if isinstance(lines, Segments) and lines.are_records:
            # A record's text may be null or missing, which is worth knowing even of one.
            blank = {number for number, line in enumerate(expected, 1) if not line}
            if missing := [n for n, line in enumerate(lines, 1) if not line and n not in blank]:
                count = f"{len(missing)} of {texts.size} segments (the first is {missing[0]})"
                yield f"{system} has no text for {count}; they are scored as empty"
        elif (empty := lines.count("") - expected.count("")) > max(1, MANY_EMPTY * texts.size):
            yield f"{system} leaves {empty} of {texts.size} segments empty; check that its file is whole"


def _blank_references(texts: Texts) -> Iterator[str]:
    blank = [number for number, lines in enumerate(zip(*texts.references, strict=True), 1) if not any(lines)]
    if blank:
        yield (
            f"{len(blank)} of {texts.size} segments have no reference (the first is line {blank[0]}), "
            "so nothing can match there and RIBES gives them 0; remove those lines from every file"
        )


def _changed_by_command(texts: Texts) -> Iterator[str]:
    if texts.segmenter_name.startswith(COMMAND_PREFIX):
        lines = chain(*texts.references, *texts.outputs.values())
        tokens = chain(*texts.reference_tokens, *texts.output_tokens.values())
        if finding := changed_by_segmenter(list(lines), list(tokens)):
            yield f"the segmenter {texts.segmenter_name} {finding}"


def _unsuited_segmenter(texts: Texts, name: str) -> str | None:
    reference = texts.references[0]
    if mixed := mixed_scripts(reference):
        if name == "char":
            return None
        cause = f"reference 1 mixes languages that need different segmenters ({', '.join(mixed)})"
        return f"{cause}, but all of it goes through {name}; give each language its own files, with --sets"
    script = main_script(reference)
    if script and not suits(script, name):
        better = default_segmenter(None, reference)
        return f"reference 1 is mostly {script}, which does not suit the segmenter {name}; choose {better}"
    if script in UNSPACED and (name == "none" or name.startswith(COMMAND_PREFIX)):
        tokens = replace(texts, segmenter_name=name).segmenter.segment(reference[:SAMPLE_LINES])
        return unsegmented_warning(tokens, f"the segmenter {name}")
    return None
