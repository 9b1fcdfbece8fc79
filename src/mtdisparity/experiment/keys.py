"""A config's keys: those of a specification, and those that only training has."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.settings import ModelSettings
from mtdisparity.options import Choice, File, OneOrMore, Options, Prepared, option
from mtdisparity.study.specification import (
    Checksums,
    Encoding,
    Language,
    Specification,
    SystemEntry,
    as_system,
)

FORMAT_VERSION = 1
CORPUS_FORMATS = ("lines", "delimited", "tmx", "gettext")


def require_name(name: Any) -> Any:
    """A name in a config becomes that of a file, and a wildcard's value."""
    if not re.fullmatch(r"\w[\w.+-]*", str(name)):
        raise InputError(f"expected a name of letters, digits and _ . + -, not {str(name)[:80]!r}")
    return name


def _as_version(version: Any) -> Any:
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(
            f"version {version} is newer than this mtdisparity reads ({FORMAT_VERSION}); upgrade it"
        )
    if version != FORMAT_VERSION:
        raise InputError(f"write the number {FORMAT_VERSION}, without quotes")
    return version


@dataclass(frozen=True, kw_only=True)
class Split(Options):
    dev: int = option("Pairs to tune on.", 500, ge=0)
    devtest: int = option("Pairs held out, or added to the LM text by `devtest_in_lm`.", 0, ge=0)
    test: int = option("Pairs to score on.", 500, ge=0)
    seed: int = option("Another seed draws other sets.", 0, ge=0)
    min_words: int = option("The shortest held-out source, in space-separated words.", 1, ge=1)
    max_words: int | None = option("The longest; no limit by default.", None, ge=1)


@dataclass(frozen=True, kw_only=True)
class Corpus(Options):
    format: Annotated[str, Choice(CORPUS_FORMATS)] = option(
        "`lines` (a file a language, source first), `delimited`, `tmx` or `gettext` (catalogs, or folders "
        "and "
        "archives of them).",
        "lines",
    )
    files: OneOrMore[File] = option("The whole corpus, for `split` to divide.", list)
    wheels: Checksums = option(
        "`package==version: sha256` for wheels whose gettext catalogs are the corpus. They are never "
        "installed.",
        dict,
    )
    split: Split | None = option("Draws held-out sets by a hash of the source.", None)
    train: OneOrMore[File] = option("The training files of a corpus that is already split.", list)
    dev: OneOrMore[File] = option(
        "Its tuning files; with `lines`, those after the second are further references.", list
    )
    devtest: OneOrMore[File] = option("Its devtest files, if any.", list)
    test: OneOrMore[File] = option("Likewise.", list)
    separator: str | None = option(
        "Of a `delimited` file; by default a tab, or what a `.csv` file shows.", None, min_length=1
    )
    columns: list[int | str] | None = option(
        "A `delimited` file's source, target and further references, by number or header; `[1, 2]` by "
        "default.",
        None,
        min_length=2,
    )
    quoting: Annotated[str, Choice(("auto", "csv", "none"))] | None = option(
        "Whether it quotes cells: `csv`, `none` or, by default, `auto`.", None
    )
    skip_lines: int = option("Leading lines to drop from `lines` and `delimited` files.", 0, ge=0)
    encoding: OneOrMore[Encoding] = option(
        "If not UTF-8. With `lines`, a list gives the source's and the target's.", list, max_length=2
    )
    msgid_language: Language | None = option("That of gettext message ids, if one side uses them.", None)
    unique: bool = option("Keep only the first training pair of each source sentence.", False)

    def has(self, part: str) -> bool:
        """Whether there is a `train`, `dev`, `devtest` or `test` set."""
        return bool(getattr(self.split, part, True) if self.split else getattr(self, part))


@dataclass(frozen=True, kw_only=True)
class Sweep(Options):
    start: str = option("The model to start from.", alias="from")
    to: str | None = option(
        "A second model: each differing setting is one change, and a last row makes them all.", None
    )
    vary: dict[str, list[Any]] = option("`setting: [values]` for further changes, one for each value.", dict)
    cumulative: bool = option("Keep each change, and measure the next against it.", False)
    seeds: list[int] = option(
        "Each variant is tuned once with each; by default, 1, 2 and 3.", lambda: [1, 2, 3], min_length=1
    )


@dataclass(frozen=True, kw_only=True)
class Shards(Options):
    tokenize: int | None = option("For each training or LM text; by default, one per 20 MB.", None, ge=1)
    decode: int | None = option("For the test set; by default, one per 2 MB.", None, ge=1)


@dataclass(frozen=True, kw_only=True)
class ConfiguredSystem(ModelSettings, SystemEntry):
    model: str | None = option("One of `models`, to train. Any of its settings can be changed here.", None)


@dataclass(frozen=True, kw_only=True)
class Config(Specification):
    """A config of mtdisparity."""

    format_version: Annotated[int, Prepared(_as_version)] = option("A newer one is refused.", FORMAT_VERSION)
    extends: File | None = option(
        "A config whose languages, `data`, `corpus`, `test`, `outputs`, `segmenters` and `models` apply "
        "where "
        "this one has none.",
        None,
    )
    systems: list[Annotated[ConfiguredSystem, Prepared(as_system, ("string",))]] = option(  # type: ignore[assignment]
        "The table's rows: a `model` or an `output`. With `outputs`, a name will do.", list
    )
    corpus: Corpus | None = option(
        "The parallel text to train on. Give `files` or `wheels` with `split`, or else `train`, `dev` and "
        "`test`.",
        None,
    )
    models: dict[str, ModelSettings] = option("Named sets of [settings](#settings).", dict)
    sweep: Sweep | None = option(
        "Adds systems that change one setting at a time, and measures each effect.", None
    )
    training_memory_mb: int = option(
        "Each training job's [memory budget](../docs/train-and-translate.md#training-memory). "
        "The results are the same for any.",
        4000,
        ge=1,
    )
    shards: Shards = option("How many jobs long steps are cut into. The results stay the same.", Shards)
