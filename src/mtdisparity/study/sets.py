"""From the values that a user gives for all test sets to one specification for each."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.options import OptionError, merged, suggest
from mtdisparity.study.declared import stored_paths
from mtdisparity.study.layout import SETS
from mtdisparity.study.naming import require_file_names
from mtdisparity.study.patterns import (
    NOT_GIVEN,
    SET,
    Files,
    fill_set,
    languages_of,
    require_every_run,
    require_own_in_each_set,
)
from mtdisparity.study.resolving import resolve, with_outputs
from mtdisparity.study.sacrebleu_sets import with_test_set
from mtdisparity.study.specification import COMPARED, UNTITLED, Sets, Specification, as_system
from mtdisparity.validation import validate

logger = logging.getLogger(__name__)

LANGUAGES = ("source_language", "target_language")
OWN_KEYS = (
    "title",
    *LANGUAGES,
    "segmenters",
    "test",
    "outputs",
    "systems",
    "baseline",
    "judgments",
    "campaign",
)
Values = Mapping[str, Any]
Suite = dict[str, Specification]


def resolve_sets(values: Values, files: Files | None = None) -> Suite:
    """By the set's name, which is empty if `values` has no `sets`."""
    files = files or Files()
    if values.get("sets") is None:
        return {"": resolve(with_test_set(with_outputs(validate(Specification, values))), files)}
    own_keys = validate(Sets, values["sets"], ("sets",))  # type: ignore[arg-type, var-annotated]
    require_file_names(list(own_keys), "set")
    suite = {}
    for name, own in own_keys.items():
        with _in_set(name):
            suite[name] = with_test_set(with_outputs(_of_set(values, name, own)), name)
    listed = [as_system(entry)["name"] for entry in values.get("systems", ())]
    for index, system in enumerate(listed):
        if not any(system in _names(one) for one in suite.values()):
            raise OptionError(("systems", index), f"no set lists {system}; add it to one, or remove it")

    # The average needs one baseline, so by default it is a system that every set lists.
    first, *others = map(_names, suite.values())
    shared = next((system for system in first if all(system in names for names in others)), None)
    suite = {name: replace(one, baseline=one.baseline or shared) for name, one in suite.items()}
    for key, drop in (
        ("systems", _without_absent_outputs),
        ("test", _without_absent_labels),
        ("judgments", _without_absent_judgments),
    ):
        # What a set names under its own key must be there.
        suite |= drop({name: one for name, one in suite.items() if key not in own_keys[name]}, files)
    is_judged = any(one.judgments for one in suite.values())
    for name, one in suite.items():
        with _in_set(name):
            suite[name] = resolve(
                _allowing(one, [s for s in listed if s not in _names(one)]), files, is_judged
            )
    _check_across(suite)
    return suite


@contextmanager
def _in_set(name: str) -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise OptionError(error.key, f"{error.cause} (in the set {name})", name) from None


def _of_set(values: Values, name: str, own: Values) -> Specification:
    for key in sorted(own.keys() - set(OWN_KEYS)):
        raise OptionError((key,), f"a set has no such key of its own; {suggest(key, OWN_KEYS)}")
    if "campaign" in own and "campaign" not in values:
        raise OptionError(("campaign",), "all sets or none are campaigns; add it at the top too")
    whole = values.get("name", COMPARED)
    title = str(values.get("title") or ("" if whole == COMPARED else whole))
    about: dict[str, Any] = {
        "name": whole if whole == COMPARED else f"{whole}-{name}",
        "title": title if SET in title else f"{title}: {name}" if title else name,
        "context": {"suite_title": title.replace(SET, "all sets") or UNTITLED},
        "sets": None,
    }
    if results := values.get("context", {}).get("results"):
        about["context"]["results"] = str(Path(results, SETS, name))
    languages = dict(zip(LANGUAGES, languages_of(name) or (), strict=False))
    one = merged(values, about, languages, own)
    if isinstance(own.get("systems"), list):
        one["systems"] = [_chosen_system(values, one, *entry) for entry in enumerate(own["systems"])]
    return validate(Specification, fill_set(one, name))


def _chosen_system(values: Values, of_set: Values, index: int, entry: Any) -> Any:
    """An entry of a set's `systems` adds to the top-level entry of that name, if there is one."""
    if not isinstance(entry := as_system(entry), dict) or not isinstance(entry.get("name"), str):
        return entry
    shared = {other["name"]: other for other in map(as_system, values.get("systems", ()))}
    if entry["name"] not in shared and "output" not in entry and "outputs" not in of_set:
        cause = f"there is no system {entry['name']}; {suggest(entry['name'], shared)}"
        raise OptionError(("systems", index), cause)
    return shared.get(entry["name"], {}) | entry


def _names(one: Specification) -> list[str]:
    return [system.name for system in one.systems]


def _absent(texts: Mapping[str, Any], files: Files) -> dict[str, str]:
    """Why each set lacks its text, if another set has one. If none has, its reader reports that."""
    absent = {
        name: "none is given" if text == NOT_GIVEN else f"there is no file {text}"
        for name, text in texts.items()
        if isinstance(text, str) and not files.matching(text)
    }
    return absent if len(absent) < len(texts) else {}


def _without_absent_outputs(suite: Suite, files: Files) -> Suite:
    """A system may lack a set, unless that leaves no average to compare."""
    first = next(iter(suite.values()), Specification())
    lacks = {
        system: _absent({name: one.systems[index].output[0] for name, one in suite.items()}, files)
        for index, system in enumerate(_names(first))
    }
    for system, absent in lacks.items():
        if absent:
            cause = f"{system} lacks {', '.join(absent)}: {next(iter(absent.values()))}"
            if system == first.baseline or all(lacks[rival] for rival in lacks if rival != first.baseline):
                raise OptionError(("sets",), f"{cause}; add it, or leave that set out")
            logger.warning("warning: %s, so it gets no average", cause)
    return {
        name: replace(one, systems=[system for system in one.systems if name not in lacks[system.name]])
        for name, one in suite.items()
    }


def _without_absent_labels(suite: Suite, files: Files) -> Suite:
    for key in ("documents", "domains"):
        for name, cause in _absent(
            {name: getattr(one.test, key) for name, one in suite.items()}, files
        ).items():
            test = replace(suite[name].test, **{key: None})  # type: ignore[arg-type]
            suite[name] = _noting(replace(suite[name], test=test), name, key, cause)
    return suite


def _without_absent_judgments(suite: Suite, files: Files) -> Suite:
    for index in reversed(range(len(next(iter(suite.values()), Specification()).judgments))):
        paths = {name: one.judgments[index]["path"][0] for name, one in suite.items()}
        for name, cause in _absent(paths, files).items():
            kept = [entry for place, entry in enumerate(suite[name].judgments) if place != index]
            suite[name] = _noting(replace(suite[name], judgments=kept), name, "judgments", cause)
    return suite


def _noting(one: Specification, name: str, what: str, cause: str) -> Specification:
    """The report's warning names no file, since one may be named after its judge."""
    logger.warning("warning: %s has no %s: %s", name, what, cause)
    return one.with_context(warnings=[*one.context.warnings, f"there are no {what} for this set"])


def _allowing(one: Specification, absent: list[str]) -> Specification:
    """People may have judged a system whose output this set lacks."""
    entries = [
        {**entry, "extra_systems": [*entry.get("extra_systems", ()), *absent]} for entry in one.judgments
    ]
    return replace(one, judgments=entries) if absent else one


def _check_across(suite: Suite) -> None:
    """Sets of one source text have the same length, so a forgotten `{set}` would not fail by itself."""
    outputs = {name: {system.name: system.output for system in one.systems} for name, one in suite.items()}
    for (name, one), (other_name, other) in combinations(suite.items(), 2):
        # Two sets may score the same outputs against other references.
        is_rescored = (
            one.test != other.test
            and one.test.source is not None
            and (one.test.source, one.target_language) == (other.test.source, other.target_language)
        )
        for system, runs in outputs[name].items():
            if runs == outputs[other_name].get(system) and not is_rescored:
                cause = f"{system} would be the same text in every set: {name} and {other_name} both read it"
                raise OptionError(("sets",), f"{cause}; put {SET} in its path, or give it by set")
    try:
        judged = {name: [*one.judgments, *filter(None, [one.campaign])] for name, one in suite.items()}
        require_own_in_each_set("the judgments", judged)
        require_own_in_each_set(
            "the stored scores", {name: stored_paths(one.metrics or ()) for name, one in suite.items()}
        )
        for system in dict.fromkeys(system for own in outputs.values() for system in own):
            runs_by_set = {name: own[system] for name, own in outputs.items() if system in own}
            if all(isinstance(run, str) for runs in runs_by_set.values() for run in runs):
                require_every_run(system, runs_by_set)
    except InputError as error:
        raise OptionError(("sets",), str(error)) from None
