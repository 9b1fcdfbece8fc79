"""From what a caller gives for all the sets of a suite to what each set has."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from mtdisparity.comparison.building import Materials
from mtdisparity.comparison.inputs import require_file_names
from mtdisparity.errors import InputError
from mtdisparity.study.declared import stored_paths
from mtdisparity.study.layout import SETS
from mtdisparity.study.patterns import (
    SET,
    files_matching,
    fill_set,
    languages_of,
    require_every_run,
    require_own_in_each_set,
)

logger = logging.getLogger(__name__)


def materials_by_set(given: Materials, names: Sequence[str]) -> dict[str, Materials]:
    """A text is a path with `{set}` in it, or a mapping from each set's name to its text.

    A system may lack a set, and a set its judgments, documents or domains. Each such file is named at once.
    """
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise InputError(f"the set {repeated[0]} is given twice; give each once")
    require_file_names(names, "set")
    outputs = {system: _outputs_by_set(system, text, names) for system, text in given.outputs.items()}
    lacks = {system: [name for name in names if name not in found] for system, found in outputs.items()}
    rivals = [system for system in outputs if system != given.baseline]
    for system, missing in lacks.items():
        if missing:
            cause = f"{system} lacks {', '.join(missing)}: {_absent(given.outputs[system], missing[0])}"
            # Without the baseline, or with no whole rival, there would be no average to compare.
            if system == given.baseline or missing == list(names) or all(lacks[rival] for rival in rivals):
                raise InputError(f"{cause}; add it, or leave that set out")
            logger.warning("warning: %s, so it gets no average", cause)
    sets = {name: _of_set(given, names, name, outputs) for name in names}
    require_own_in_each_set("the judgments", {name: one.judgments for name, one in sets.items()})
    require_own_in_each_set(
        "the stored scores", {name: stored_paths(one.metrics) for name, one in sets.items()}
    )
    return sets


def _outputs_by_set(system: str, text: Any, names: Sequence[str]) -> dict[str, Any]:
    if isinstance(text, Mapping):
        return {name: text[name] for name in names if name in text}
    if not isinstance(text, str | PathLike) or (SET not in str(text) and len(names) > 1):
        raise InputError(
            f"{system} would be the same text in every set; put {SET} in its path, or give it by set"
        )
    files = {name: found for name in names if (found := files_matching(fill_set(text, name)))}
    if files:
        require_every_run(system, files)
    return {name: fill_set(text, name) for name in files}


def _of_set(
    given: Materials, names: Sequence[str], name: str, outputs: Mapping[str, Mapping[str, Any]]
) -> Materials:
    warnings: list[str] = []

    def required(text: Any) -> Any:
        if isinstance(text, Mapping) and name not in text:
            raise InputError(f"a reference or the source lacks the set {name}; add it")
        return _pick(text, name)

    def optional(what: str, text: Any) -> Any:
        path = text.get("path", text) if isinstance(text, Mapping) else text
        if isinstance(path, Mapping) or (isinstance(path, str | PathLike) and SET in str(path)):
            having = [other for other in names if _has(path, other)]
            if having and name not in having:
                warnings.append(f"there are no {what} for this set")
                logger.warning("warning: %s has no %s: %s", name, what, _absent(path, name))
                return None
        return {**fill_set(text, name), "path": _pick(path, name)} if path is not text else _pick(text, name)

    own = {system: found[name] for system, found in outputs.items() if name in found}
    judgments = [entry for one in given.judgments if (entry := optional("judgments", one)) is not None]
    source_language, language = languages_of(name) or ("", None)
    return replace(
        given,
        outputs=own,
        references=list(map(required, given.references)),
        source=required(given.source),
        documents=optional("documents", given.documents),
        domains=optional("domains", given.domains),
        judgments=[
            _allowing(entry, [system for system in outputs if system not in own]) for entry in judgments
        ],
        metrics=[metric.located(partial(fill_set, name=name)) for metric in given.metrics],
        source_language=source_language,
        language=given.language or language,
        title=name,
        results=given.results and str(Path(given.results, SETS, name)),
        warnings=warnings,
    )


def _pick(text: Any, name: str) -> Any:
    if isinstance(text, Mapping):
        return text.get(name)
    return fill_set(text, name) if isinstance(text, str | PathLike) else text


def _has(text: Any, name: str) -> bool:
    return name in text if isinstance(text, Mapping) else bool(files_matching(fill_set(text, name)))


def _absent(text: Any, name: str) -> str:
    return "none is given" if isinstance(text, Mapping) else f"there is no file {fill_set(text, name)}"


def _allowing(entry: Any, absent: Sequence[str]) -> Any:
    """People may have judged a system whose output this set lacks."""
    entry = entry if isinstance(entry, Mapping) else {"path": entry}
    return {**entry, "extra_systems": [*entry.get("extra_systems", ()), *absent]}
