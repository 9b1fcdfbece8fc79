"""Every metric by name, and the way from an entry of `metrics:` to a metric and back."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.secrets import concealed
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import MeanMetric, Metric
from mtdisparity.metrics.bertscore import BertScore
from mtdisparity.metrics.bleu import Bleu
from mtdisparity.metrics.chrf import Chrf, ChrfPlusPlus
from mtdisparity.metrics.comet import Comet, CometKiwi
from mtdisparity.metrics.command import Command
from mtdisparity.metrics.embedding import Embedding
from mtdisparity.metrics.function import Function
from mtdisparity.metrics.imported import Imported
from mtdisparity.metrics.llm import Llm
from mtdisparity.metrics.ribes import Ribes
from mtdisparity.metrics.ter import Ter
from mtdisparity.options import OptionError

Entry = str | Mapping[str, Any] | Metric | Callable[..., float]

METRICS: dict[str, type[Metric]] = {
    "bleu": Bleu,
    "ribes": Ribes,
    "chrf": Chrf,
    "chrf++": ChrfPlusPlus,
    "ter": Ter,
    "bertscore": BertScore,
    "embedding": Embedding,
    "comet": Comet,
    "cometkiwi": CometKiwi,
    "llm": Llm,
}
BY_OPTION: dict[str, type[Metric]] = {"path": Imported, "command": Command, "function": Function}
"""Metrics that the user names, known by an option."""
# Names become file names, and columns beside these.
_NAME = re.compile(r"\w[\w .+\[\]-]{0,99}")
_OTHER_COLUMNS = (
    *("system", "label", "segment", "segments", "human", "human_low", "human_high", "human_segments"),
    *(
        "segmenter",
        "segmenters",
        "signatures",
        "given_totals",
        "warnings",
        "runs",
        "lacks",
        "precisions",
        "bp",
        "matches",
        "totals",
    ),
    *(column for kind in METRICS.values() for column in kind.columns),
)
_SHORT_FORM = re.compile(r"(?:(?P<name>[^=:]+)=)?(?P<kind>[^=:]*)(?::(?P<main>.+))?", re.DOTALL)


def load_metrics(entries: Entry | Iterable[Entry], taken: Iterable[str] = (), **shared: Any) -> list[Metric]:
    """`shared` options, such as `smoothing`, go to each metric that has them."""
    metrics = [
        _load(entry, shared)
        for entry in (
            entries if isinstance(entries, Iterable) and not isinstance(entries, str | Mapping) else [entries]
        )
    ]
    names = {name.casefold() for name in (*_OTHER_COLUMNS, *taken)}
    for metric in metrics:
        name = metric.name.casefold()
        if name in names or (name in DEFAULT_METRICS and type(metric) is not METRICS[name]):
            raise InputError(f"the metric's name {metric.name!r} is taken; choose another")
        names.add(name)
    return metrics


def as_entry(metric: Metric) -> dict[str, Any]:
    if isinstance(metric, MeanMetric) and type(metric) not in (*METRICS.values(), Imported, Command):
        # A caller's own code cannot be stored, but its scores are, and they are read as any stored ones.
        return {"name": metric.name, "path": "", "lower_is_better": metric.direction < 0}
    key = next((key for key, kind in METRICS.items() if type(metric) is kind), metric.name)
    return asdict(metric) | ({} if key == metric.name else {"metric": key})


def _load(entry: Entry, shared: Mapping[str, Any]) -> Metric:
    if isinstance(entry, Metric):
        _require_name(entry.name)
        return entry
    if callable(entry):
        name = getattr(entry, "__name__", "")
        entry = {"name": name if _NAME.fullmatch(name) else "function", "function": entry}
    options = _parse(entry) if isinstance(entry, str) else dict(entry)
    name = options.get("name")
    if not isinstance(name, str):
        raise InputError(f"the metric {concealed(entry)} has no name; add `name`")
    kind = next((kind for key, kind in BY_OPTION.items() if key in options), None)
    if kind is None:
        kind = _built_in(str(options.get("metric", name)))
        if options.pop("metric", name).lower() == name.lower():
            options["name"] = name.lower()
        elif not kind.costly:
            raise InputError(f"{kind.title} cannot be named {name!r}; only a model or a command takes a name")
    _require_name(name)
    types = {field.name: field.type for field in fields(kind)}
    for key, value in options.items():
        if key not in types:
            raise InputError(f"the metric {name} has no option {key!r}; it has {', '.join(types)}")
        if type(value) is not types[key]:
            options[key] = _as_type(types[key], value, f"the metric {name}: {key}")
    return kind(**{key: value for key, value in shared.items() if key in types} | options)


def _as_type(kind: Any, value: Any, option: str) -> Any:
    from mtdisparity.validation import validate  # Slow to import, and `score` seldom needs it.

    try:
        return validate(kind, value)
    except OptionError as error:
        raise InputError(f"{option}: {error.cause}") from None


def _require_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"the metric's name {name!r} must be of letters, digits, spaces and _ . + -; rename it"
        )


def _built_in(name: str) -> type[Metric]:
    if name.lower() not in METRICS:
        raise InputError(
            f"unknown metric {name!r}; choose from {', '.join(METRICS)}, or NAME=command:COMMAND"
        )
    return METRICS[name.lower()]


def _parse(word: str) -> dict[str, Any]:
    """`ter`, `bertscore:MODEL`, `mine=command:./score.sh`, or a mapping in YAML."""
    if word.startswith("{"):
        import yaml

        try:
            return dict(yaml.safe_load(word))
        except (yaml.YAMLError, ValueError):
            raise InputError(
                f"cannot read the metric {concealed(word)}; write it as {{name: ter, OPTION: VALUE}}"
            ) from None
    parts = _SHORT_FORM.fullmatch(word)
    if not parts:
        return {"name": word}
    name, kind, main = parts.groups()
    if kind in BY_OPTION and main:
        return {"name": name or kind, kind: main}
    return {"name": name or kind, "metric": kind} | ({"model": main} if main else {})
