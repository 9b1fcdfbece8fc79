"""From the arguments of `compare`, as flags or in the API, to the values that a config would have."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.frames import is_frame, is_series
from mtdisparity.io.lines import normalize
from mtdisparity.options import OptionError, merged
from mtdisparity.study.frames import as_outputs, index_of, metric_entries
from mtdisparity.study.naming import name_outputs
from mtdisparity.study.patterns import BySet
from mtdisparity.study.sets import resolve_sets
from mtdisparity.study.specification import ARGUMENTS, InMemory, Specification, as_keys

TEXTS = ("source", "documents", "domains")


def specify(
    outputs: Any,
    references: Sequence[Any],
    judgments: Any = None,
    sets: Any = None,
    baseline: Any = None,
    tuned_on: Mapping[str, Any] | None = None,
    results: str | PathLike[str] | None = None,
    **options: Any,
) -> dict[str, Specification]:
    """A specification for each test set. `options` are among `ARGUMENTS`, and None stands for the default."""
    named, names = _by_name(outputs), list(map(str, _as_list(sets)))
    first, *other_baselines = _known(baseline, named, "baseline") or list(named)[:1]
    tuned = dict(
        zip(_known(list(tuned_on or ()), named, "tuned system"), (tuned_on or {}).values(), strict=True)
    )
    if options.get("metrics") is not None:
        options["metrics"] = metric_entries(
            options["metrics"], index_of([*named.values(), *references, options.get("source")])
        )
    options |= {name: _by_set(options.get(name), _as_text) for name in TEXTS}
    options["segmenter"] = _as_list(options.get("segmenter") or None)
    # A language that is given outranks the one in a set's name.
    language = {"target_language": options["language"]} if options.get("language") else {}
    values = {
        "systems": [
            {"name": name, "output": _by_set(text, _as_runs), "tuned_on": _as_list(tuned.get(name))}
            for name, text in named.items()
        ],
        "baseline": first,
        "test": {"references": [_by_set(text, _as_text) or InMemory(text) for text in references]},
        "judgments": [_as_entry(given) for given in _as_list(judgments)],
        "analysis": {"other_baselines": other_baselines},
        "sets": dict.fromkeys(names, language) if len(set(names)) == len(names) > 0 else names or None,
        "context": {"results": None if results is None else str(results)},
    }
    try:
        return resolve_sets(merged(values, as_keys(options)))
    except OptionError as error:
        argument = next((name for name, (key, _) in ARGUMENTS.items() if error.key[: len(key)] == key), None)
        is_named = argument not in (None, "metrics", "segmenter")
        place = argument if is_named else error.key[-1] if error.key[:1] == ("judgments",) else None
        raise InputError(f"{place}: {error.cause}" if isinstance(place, str) else error.cause) from None


def _by_name(outputs: Any) -> Mapping[str, Any]:
    if isinstance(outputs := as_outputs(outputs), Mapping) and outputs:
        return {str(name): text for name, text in outputs.items()}
    files = [] if isinstance(outputs, str | PathLike) else list(outputs)
    if not files or not all(isinstance(file, str | PathLike) for file in files):
        raise InputError('give the outputs by name, as in {"old": "old.txt", "new": "new.txt"}')
    return name_outputs(files)


def _as_list(given: Any) -> list[Any]:
    if isinstance(given, str | PathLike | Mapping) or is_frame(given):
        return [given]
    return [] if given is None else list(given)


def _known(names: Any, systems: Mapping[str, Any], role: str) -> list[str]:
    found = [name if name in systems else normalize(name) for name in map(str, _as_list(names))]
    if unknown := [name for name in found if name not in systems]:
        raise InputError(
            f"the {role} {unknown[0]!r} is none of the systems; choose from {', '.join(systems)}"
        )
    return list(dict.fromkeys(found))


def _by_set(given: Any, convert: Callable[[Any], Any]) -> Any:
    """A mapping gives a text for each test set."""
    if isinstance(given, Mapping):
        return BySet({str(name): convert(text) for name, text in given.items()})
    return convert(given)


def _as_text(given: Any) -> Any:
    return given if given is None or isinstance(given, str | PathLike) else InMemory(given)


def _as_runs(given: Any) -> list[Any]:
    """A frame has a column a run, and a list of whole texts is a list of runs. Anything else is one run."""
    if is_frame(given):
        return [InMemory(column) for _, column in given.items()]
    is_nested = (
        isinstance(given, list | tuple)
        and given
        and all(isinstance(run, list | tuple | PathLike) or is_series(run) for run in given)
    )
    return [_as_text(run) or InMemory(run) for run in (given if is_nested else [given])]


def _as_entry(given: Any) -> dict[str, Any]:
    entry = dict(given) if isinstance(given, Mapping) else {"path": given}
    return entry | {"path": BySet(entry["path"])} if isinstance(entry.get("path"), Mapping) else entry
