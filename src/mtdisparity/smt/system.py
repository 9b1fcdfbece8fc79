"""A trained system from raw text to raw text, and the folder in which it travels."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.encodings import display_name
from mtdisparity.io.files import atomic_path, copy_files
from mtdisparity.io.lines import iter_lines, normalize
from mtdisparity.io.secrets import concealed, variable_of
from mtdisparity.io.streams import emit_lines
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.smt.binarizing import binarize
from mtdisparity.smt.decoder.translating import Extras, translate_lines
from mtdisparity.smt.formats.ini import read_ini
from mtdisparity.text import registry
from mtdisparity.text.escaping import escape
from mtdisparity.text.tokenizing import TokenizerSettings, detokenize_lines, tokenizing
from mtdisparity.text.truecasing import load_truecaser, truecase

logger = logging.getLogger(__name__)

MANIFEST, INI, TRUECASER = "system.json", "moses.ini", "truecaser.txt"
TEXT_SETTINGS = ("source_language", "target_language", "source_tokenizer", "target_tokenizer")


@dataclass(frozen=True)
class TrainedSystem:
    """`truecaser` is the source's. With one, translations are recased."""

    ini: Path
    truecaser: Path | None
    source_language: str
    target_language: str
    source_tokenizer: str
    target_tokenizer: str


def translate_file(
    system: TrainedSystem,
    source: Path | None,
    output: Path | None,
    trace: Path | None,
    encoding: str,
    threads: int,
) -> None:
    """Take the same steps as the workflow. `None` stands for standard input or output."""
    ini = read_ini(system.ini)
    with tokenizing(TokenizerSettings(system.source_tokenizer, system.source_language)) as tokenize:
        tokens = _truecased(system, tokenize(iter_lines(source, encoding), display_name(source)))
        decoded = translate_lines(ini, tokens, Extras(trace_file=trace), threads)
        recased = system.truecaser is not None
        emit_lines(
            output, detokenize_lines(decoded, system.target_tokenizer, system.target_language, recased)
        )


def _truecased(system: TrainedSystem, tokenized: Iterator[str]) -> Iterator[str]:
    lowercase_words = load_truecaser(system.truecaser) if system.truecaser else set()
    return (truecase(normalize(escape(line)), lowercase_words, system.source_language) for line in tokenized)


def export_system(system: TrainedSystem, folder: Path, threads: int) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("this exists already; name a new folder, or delete it first", folder)
    with atomic_path(folder.resolve()) as scratch:
        binarize(read_ini(system.ini), scratch, threads=threads)
        if system.truecaser:
            copy_files([system.truecaser], [scratch / TRUECASER])
        settings = {name: concealed(getattr(system, name)) for name in TEXT_SETTINGS}
        extra = {"truecase": system.truecaser is not None, "packages": _packages(system)}
        write_record(scratch / MANIFEST, settings | extra)
    logger.info("Translate with: mtdisparity translate --system %s/", folder)
    if variable := variable_of(settings["source_tokenizer"]):
        logger.info("Its tokenizer's command may hold a key, and is left out. Set %s to it first.", variable)


def read_system(folder: Path, allow_commands: bool) -> TrainedSystem:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"there is no {MANIFEST} here; make such a folder with `mtdisparity export`", folder)
    record = read_record(path, "export the system again")
    for key, kind in {**dict.fromkeys(TEXT_SETTINGS, str), "truecase": bool, "packages": dict}.items():
        if not isinstance(record.get(key), kind):
            raise InputError(f"{key} is missing or damaged; export the system again", path)
    truecaser = folder / TRUECASER if record["truecase"] else None
    system = TrainedSystem(folder / INI, truecaser, *(record[name] for name in TEXT_SETTINGS))
    if system.source_tokenizer.startswith(registry.COMMAND_PREFIX) and not allow_commands:
        raise InputError(f"this runs {system.source_tokenizer!r}; if you trust it, add --allow-command", path)
    for package, version in _packages(system).items():
        if (trained_with := record["packages"].get(package, version)) != version:
            logger.warning(
                "warning: %s was exported with %s %s, but %s is installed; translations may differ",
                *(folder, package, trained_with, version),
            )
    return system


def _packages(system: TrainedSystem) -> dict[str, str]:
    return registry.versions(system.source_tokenizer) | registry.versions(system.target_tokenizer)
