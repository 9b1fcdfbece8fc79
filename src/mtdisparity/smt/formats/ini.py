"""`moses.ini`: the files, weights and search limits of a phrase-based model."""

import logging
import math
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.files import write_lines
from mtdisparity.smt.formats.magic import is_container
from mtdisparity.smt.formats.weights import (
    STARTING_WEIGHTS,
    NumberedLines,
    Weights,
    parse_weights,
    read_sections,
    read_weights,
)

logger = logging.getLogger(__name__)

UNLIMITED = -1
STANDARD_NAMES = {
    "UnknownWordPenalty": "UnknownWordPenalty0",
    "WordPenalty": "WordPenalty0",
    "PhrasePenalty": "PhrasePenalty0",
    "PhraseDictionaryMemory": "TranslationModel0",
    "LexicalReordering": "LexicalReordering0",
    "Distortion": "Distortion0",
    "KENLM": "LM0",
}
# Arguments that may have this value only.
FIXED_ARGUMENTS = {
    "PhraseDictionaryMemory": {"num-features": "4", "input-factor": "0", "output-factor": "0"},
    "LexicalReordering": {
        "num-features": "6",
        "type": "wbe-msd-bidirectional-fe-allff",
        "input-factor": "0",
        "output-factor": "0",
    },
    "KENLM": {"factor": "0"},
}
FREE_ARGUMENTS = {
    "PhraseDictionaryMemory": {"path", "table-limit"},
    "LexicalReordering": {"path"},
    "KENLM": {"path", "order", "lazyken", "load"},
}
FILE_FIELDS = {
    "PhraseDictionaryMemory": "phrase_table",
    "LexicalReordering": "reordering_table",
    "KENLM": "lm",
}
FIXED_SECTIONS = {"input-factors": ["0"], "mapping": ["0 T 0", "T 0"], "inputtype": ["0"]}
# Section: the field that it sets, and its lowest value.
WHOLE_NUMBER_SECTIONS = {
    "distortion-limit": ("distortion_limit", UNLIMITED),
    "stack": ("stack_size", 1),
    "max-phrase-length": ("max_phrase_length", 1),
}
# These choose how Moses runs, and say nothing about the model.
RUNTIME_SECTIONS = {"threads", "verbose", "v", "search-algorithm", "cube-pruning-pop-limit"}


@dataclass(frozen=True)
class Ini:
    """The defaults are those of Moses. A table limit of 0 keeps every translation of a phrase."""

    phrase_table: Path
    lm: Path
    weights: Weights
    reordering_table: Path | None = None
    distortion_limit: int = UNLIMITED
    stack_size: int = 200
    table_limit: int = 20
    max_phrase_length: int = 20
    beam_threshold: float = 1e-5
    names: dict[str, str] = field(default_factory=dict)

    def name_of(self, feature: str) -> str:
        return self.names.get(feature, feature)


def new_ini(
    phrase_table: Path, reordering_table: Path | None, lm: Path, weights: Path | None, **limits: Any
) -> Ini:
    """An ini for these files, with the weights in the file `weights` or else Moses' starting ones."""
    for file in filter(None, (phrase_table, reordering_table, lm)):
        if not file.is_file():
            raise InputError("there is no such file", file)
    if reordering_table is None and is_container(phrase_table):
        reordering_table = phrase_table
    chosen = read_weights(weights) if weights else dict(STARTING_WEIGHTS)
    if reordering_table is None:
        del chosen[STANDARD_NAMES["LexicalReordering"]]
    return Ini(phrase_table, lm, chosen, reordering_table, **limits)


def read_ini(path: Path) -> Ini:
    sections = read_sections(path)
    if "feature" not in sections:
        raise InputError("there is no [feature] section; `mtdisparity ini` makes a complete moses.ini", path)
    fields = _parse_features(sections.pop("feature"), path)
    fields["weights"] = parse_weights(sections.pop("weight", []), fields["names"], path)
    for section, lines in sections.items():
        if not lines and section == "":
            continue
        line, value = lines[0][0] if lines else None, " ".join(" ".join(text for _, text in lines).split())
        if section in WHOLE_NUMBER_SECTIONS:
            name, lowest = WHOLE_NUMBER_SECTIONS[section]
            fields[name] = _whole_number(value, lowest, f"[{section}]", path, line)
        elif section == "beam-threshold":
            fields["beam_threshold"] = _beam_threshold(value, path, line)
        elif section in RUNTIME_SECTIONS:
            logger.warning("%s: [%s] is a run-time option of Moses and has no effect here", path, section)
        elif value not in FIXED_SECTIONS.get(section, []):
            raise InputError(
                f"[{section}] {value} is not supported; use a plain phrase-based model", path, line
            )
    return Ini(**fields)


def _parse_features(lines: NumberedLines, path: Path) -> dict[str, Any]:
    fields: dict[str, Any] = {"names": {}}
    for line, text in lines:
        # A value runs up to the next key, so that a path may hold spaces.
        kind, *rest = re.split(r"\s+([a-z-]+)=", text)
        arguments = dict(zip(rest[::2], rest[1::2], strict=True))
        if kind not in STANDARD_NAMES:
            supported = ", ".join(STANDARD_NAMES)
            raise InputError(f"the feature {kind} is not supported; these are: {supported}", path, line)
        if STANDARD_NAMES[kind] in fields["names"]:
            raise InputError(f"a second {kind} feature is not supported; keep one", path, line)
        fields["names"][STANDARD_NAMES[kind]] = arguments.pop("name", f"{kind}0")
        for key, value in arguments.items():
            if key not in FREE_ARGUMENTS.get(kind, ()) and FIXED_ARGUMENTS.get(kind, {}).get(key) != value:
                raise InputError(f"{kind} with {key}={value} is not supported", path, line)
        if kind in FILE_FIELDS:
            if not arguments.get("path"):
                raise InputError(f"{kind} needs path=FILE", path, line)
            folder = (path.resolve() if path.is_symlink() else path).parent
            fields[FILE_FIELDS[kind]] = _existing_file(folder / arguments["path"], path, line)
        if "table-limit" in arguments:
            fields["table_limit"] = _whole_number(arguments["table-limit"], 0, "table-limit", path, line)
    for kind in ("PhraseDictionaryMemory", "KENLM"):
        if FILE_FIELDS[kind] not in fields:
            raise InputError(f"the [feature] section needs a {kind} line", path)
    return fields


def _existing_file(file: Path, path: Path, line: int) -> Path:
    # Moses' training script names its tables without their .gz ending.
    for candidate in (file, file.with_name(f"{file.name}.gz")):
        if candidate.is_file():
            return candidate
    raise InputError(f"there is no file {file}; paths are relative to the ini file", path, line)


def _whole_number(text: str, lowest: int, what: str, path: Path, line: int | None) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text) or int(text) < lowest:
        raise InputError(f"{what} must be a whole number from {lowest} up, not {text!r}", path, line)
    return int(text)


def _beam_threshold(text: str, path: Path, line: int | None) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1:
        raise InputError(f"[beam-threshold] must be at least 0 and below 1, not {text!r}", path, line)
    return value


def write_ini(ini: Ini, path: Path) -> None:
    """Write a file that Moses reads too, if the models are text. Paths are relative to it."""
    lines = ["[input-factors]", "0", "", "[mapping]", "0 T 0", ""]
    for section, (name, _) in WHOLE_NUMBER_SECTIONS.items():
        lines += [f"[{section}]", str(getattr(ini, name)), ""]
    if ini.beam_threshold != Ini.beam_threshold:
        lines += ["[beam-threshold]", repr(ini.beam_threshold), ""]
    lines.append("[feature]")
    for kind, feature in STANDARD_NAMES.items():
        if feature not in ini.weights:
            continue
        arguments = {"name": ini.name_of(feature), **FIXED_ARGUMENTS.get(kind, {})}
        if kind == "PhraseDictionaryMemory":
            arguments["table-limit"] = str(ini.table_limit)
        if kind in FILE_FIELDS:
            file = getattr(ini, FILE_FIELDS[kind])
            arguments["path"] = os.path.relpath(file.parent.resolve() / file.name, path.parent.resolve())
        lines.append(" ".join([kind, *(f"{key}={value}" for key, value in arguments.items())]))
    lines += ["", "[weight]"]
    lines += [f"{ini.name_of(name)}= {' '.join(map(repr, values))}" for name, values in ini.weights.items()]
    write_lines(path, lines)
