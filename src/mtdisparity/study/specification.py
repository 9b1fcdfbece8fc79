"""What to evaluate. Flags, the API's arguments and a config all become a `Specification`.

The commands' `--help` imports this, so it stays light.
"""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import Field, dataclass, field, fields, is_dataclass, replace
from importlib import import_module
from typing import Annotated, Any

from mtdisparity.errors import InputError
from mtdisparity.judgments.settings import HumanSettings
from mtdisparity.metrics import DEFAULT_METRICS, SMOOTHINGS
from mtdisparity.options import Choice, File, Key, OneOrMore, Options, Prepared, as_path, merged, option
from mtdisparity.study.sections import AnalysisOptions, JudgingOptions
from mtdisparity.text.registry import SEGMENTERS

COMPARED = "compare"
"""The name of a study that has no config."""
UNTITLED = "Comparison"
PUBLISHED = ("organizers", "replica", "mert1", "mert2")


class InMemory:
    """Segments that the API was given in place of a file. Wrapped, they are not taken for a list of paths."""

    def __init__(self, segments: Any) -> None:
        self.segments = segments


@dataclass(frozen=True)
class DeclaredIn:
    """An annotation: the value has the type `Entry` of this module, which is imported only to validate it."""

    module: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return handler.generate_schema(import_module(self.module).Entry)


def _as_text(value: Any) -> Any:
    if not isinstance(value := as_path(value), str | InMemory):
        raise InputError(f"expected a path, not {str(value)[:80]}")
    return value


def _as_encoding(name: Any) -> Any:
    try:
        codecs.lookup(str(name))
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {name}; use a name such as cp949, euc-jp or latin-1") from None
    return name


def _as_language(code: Any) -> Any:
    if code and not re.fullmatch(r"[A-Za-z]{2,}([_@ -]\(?\w+\)?)*", str(code)):
        raise InputError(f"expected a language code such as ko or pt-BR, or an English name, not {code!r}")
    return code


def _as_checksum(text: Any) -> Any:
    if not re.fullmatch("[0-9a-fA-F]{64}", str(text)):
        raise InputError(f"expected a SHA-256 checksum of 64 hexadecimal digits, not {str(text)[:80]}")
    return text


def as_system(entry: Any) -> Any:
    """A name alone stands for a system whose file `outputs` gives."""
    return {"name": entry} if isinstance(entry, str) else entry


def _as_sets(given: Any) -> Any:
    """A list of names stands for sets with no keys of their own."""
    if not isinstance(given, list | tuple | dict):
        return given
    if not (names := [str(name) for name in given]):
        raise InputError("name at least one set")
    for name in (name for name in names if [other.casefold() for other in names].count(name.casefold()) > 1):
        raise InputError(f"the set {name} is given twice; give each once, under a name of its own")
    own_keys = {str(name): (given[name] if isinstance(given, dict) else None) or {} for name in given}
    for name in (name for name, own in own_keys.items() if not isinstance(own, dict)):
        raise InputError(f"expected `key: value` lines under {name}, or nothing")
    return own_keys


Text = Annotated[Any, Prepared(_as_text)]
"""A path, or `InMemory`."""
Encoding = Annotated[str, Prepared(_as_encoding)]
Language = Annotated[str, Prepared(_as_language)]
Sets = Annotated[dict[str, Any], Prepared(_as_sets, ("array",))]
Checksums = dict[str, Annotated[str, Prepared(_as_checksum)]]
JudgmentsEntry = Annotated[dict[str, Any], DeclaredIn("mtdisparity.judgments.importers")]
CampaignEntry = Annotated[dict[str, Any], DeclaredIn("mtdisparity.study.campaigns")]


@dataclass(frozen=True, kw_only=True)
class Download(Options):
    url: str = option("Each file's path is appended to it.")
    files: Checksums | File = option(
        "`path: sha256` for each file, or a file that `sha256sum` wrote. Other keys name it by that path."
    )


@dataclass(frozen=True, kw_only=True)
class Data(Options):
    folder: File | None = option(
        "Where relative paths are looked up first. It replaces `downloads` and their checksums.", None
    )
    downloads: list[Download] = option("Files that are fetched when they are needed.", list)


@dataclass(frozen=True, kw_only=True)
class TestFiles(Options):
    name: str | None = option(
        "One of sacreBLEU's test sets, such as `wmt23`. It gives every text but the outputs.",
        None,
        argument="test_set",
    )
    language_pair: str | None = option(
        "That test set's pair, such as `en-de`, where the languages or a set's name don't tell it.",
        None,
        argument="language_pair",
    )
    source: Text | None = option(
        "The source text, for judges and for the metrics that read it.", None, argument="source"
    )
    references: OneOrMore[Text] = option("One file for each, if a metric needs them.", list)
    field: str | None = option(
        "Holds the text in JSON or a table. `FILE:NAME` names it for one file.", None, argument="field"
    )
    source_field: str | None = option("Overrides `field`.", None)
    reference_field: str | None = option("Likewise.", None)
    documents: Text | None = option(
        "A line of `domain<TAB>document` for each segment.", None, argument="documents"
    )
    domains: Text | None = option(
        "A line with the domain of each segment. It needs no documents.", None, argument="domains"
    )
    glossary: File | None = option(
        "A table of source terms and the target terms that they must become.", None, argument="glossary"
    )
    independent: bool = option(
        "The segments were drawn at random, so each is a unit of the test.", False, argument="independent"
    )
    skip_lines: int = option("Leading lines to drop from those and every `output`.", 0, ge=0)
    encoding: Encoding = option("That of files with no byte order mark.", "utf-8", argument="encoding")


@dataclass(frozen=True, kw_only=True)
class SystemEntry(Options):
    name: str = option("In file names and votes. Several `mert_runs` give `<name>-mert1` and so on.")
    label: str | None = option("Its name in tables and plots.", None)
    output: OneOrMore[Text] = option(
        "A file of detokenized translations. A list, or a pattern such as `seed*/out.txt`, gives its runs.",
        list,
    )
    field: str | None = option("Overrides `test.field`.", None)
    tuned_on: OneOrMore[str] = option(
        "The metrics that it was tuned, reranked or MBR-decoded for. The workflow adds its own "
        "`tuning_metric`.",
        list,
    )
    published: OneOrMore[Annotated[str, Choice(PUBLISHED)]] = option(
        "The paper's row to quote: `organizers`, `replica`, `mert1` or `mert2`; a list for several MERT "
        "runs.",
        list,
    )


@dataclass(frozen=True)
class Change(Options):
    """What sets a sweep's variant apart from the one that it is compared with. The first has none."""

    setting: str = ""
    value: str = ""
    compared_with: str = ""


@dataclass(frozen=True)
class Training(Options):
    """What the workflow knows of a system that it trained. The files are those of its first run."""

    settings: dict[str, str]
    """Its column in the table of settings."""
    trace: str
    tuning_log: str | None = None
    seeds: tuple[int, ...] = ()
    change: Change | None = None


@dataclass(frozen=True, kw_only=True)
class Context(Options):
    """What the program adds to the user's options."""

    results: str | None = None
    """The folder of the results, whose judges' votes count too."""
    database: str | None = None
    """That of the votes, if a config plans the judging."""
    suite_title: str = ""
    campaign_files: dict[str, str] = field(default_factory=dict)
    campaign_leads: bool = False
    """Whether the campaign's own scores come before those that we compute."""
    warnings: list[str] = field(default_factory=list)
    training: dict[str, Training] = field(default_factory=dict)
    test_from_corpus: bool = False
    overlap: str | None = None
    provenance: dict[str, Any] = field(default_factory=dict)
    """Of the training: its `config`, `systems`, `seeds`, `tokenizers`, `inputs` and `logs`."""


@dataclass(frozen=True, kw_only=True)
class Specification(Options):
    """The texts, metrics, judgments and settings of an evaluation. Its fields are the config's keys.

    `study.sets.resolve_sets` makes one for each test set, in which every pattern and default is resolved.
    """

    name: str = option("Results go to `results/<name>/`. By default, the file's name.", COMPARED)
    title: str | None = option("The report's heading; by default, the name.", None)
    source_language: Language = option(
        "A code, such as `ko`. It picks TMX and gettext entries, and `moses`' rules.", ""
    )
    target_language: Language = option(
        "That of the translations. It chooses the segmenter.", "", argument="language"
    )
    segmenters: OneOrMore[str] = option(
        f"[How texts are split into words](../docs/choose-metrics.md#segmenters): "
        f"{', '.join(SEGMENTERS)}, or command:COMMAND. "
        "The first gives the headline figures. The default suits the language, or else the text's script.",
        list,
        argument="segmenter",
    )
    metrics: OneOrMore[Any] | None = option(
        "[The metrics](../docs/choose-metrics.md#metrics), the deciding one first: bleu, ribes, chrf, "
        "chrf++, ter, bertscore, embedding, comet, cometkiwi, NAME=llm:MODEL, NAME=command:COMMAND, "
        "or `{name: ..., OPTION: ...}`. "
        f"By default {', '.join(DEFAULT_METRICS)}, or none with judgments and no reference.",
        None,
        argument="metrics",
    )
    lowercase: bool = option("Ignore case in BLEU, RIBES and chrF.", False, argument="lowercase")
    segment_bleu_smoothing: Annotated[str, Choice(SMOOTHINGS)] = option(
        "Smoothing for segment BLEU; the slides use none. Corpus BLEU is never smoothed.",
        "none",
        argument="smoothing",
    )
    baseline: str | None = option(
        "What the others are compared with; by default, the first system, or the first rated one of a "
        "campaign's folder.",
        None,
    )
    sets: Sets | None = option(
        "[Several test sets](#several-test-sets): a list of names, or a mapping from each name to its own "
        "`title`, languages, `segmenters`, `test`, `outputs`, `systems`, `baseline`, `judgments` or "
        "`campaign`.",
        None,
    )
    outputs: File | None = option(
        "The `output` of each system that gives none, with `{system}` for its name.", None
    )
    data: Data = option("Where the config's files come from.", Data)
    test: TestFiles = option("The test set as files, in place of the corpus' own.", TestFiles)
    systems: list[Annotated[SystemEntry, Prepared(as_system, ("string",))]] = option(
        "The rows of the results table.", list
    )
    judgments: list[JudgmentsEntry] = option(
        "Files of judgments, all merged. Keep them outside `results/`.", list
    )
    campaign: CampaignEntry | None = option(
        "An evaluation campaign's files, in place of `test`, `systems` and `judgments`.", None
    )
    human: HumanSettings = option("How votes become HUMAN.", HumanSettings)
    analysis: AnalysisOptions = option("How metrics are compared with the judgments.", AnalysisOptions)
    judging: JudgingOptions = option(
        "The blind sample that `mtdisparity judge` and the sheets put before judges.", JudgingOptions
    )
    context: Context = field(default_factory=Context)

    def with_context(self, **changes: Any) -> "Specification":
        return replace(self, context=replace(self.context, **changes))

    def files(self) -> list[str]:
        """Every file that loading it reads, once it is resolved. A judging database is not among them."""
        from mtdisparity.io.segments import locate
        from mtdisparity.metrics.registry import load_metrics

        of_metrics = [file for metric in load_metrics(self.metrics or ()) for file in metric.files().values()]
        texts = (text for text in self.texts() if isinstance(text, str))
        files = [*texts, *of_metrics, *self.judgment_files(), *self.context.campaign_files.values()]
        files += (
            file for one in self.context.training.values() for file in (one.trace, one.tuning_log) if file
        )
        named = filter(None, [*files, self.test.glossary, self.context.overlap])
        return list(dict.fromkeys(str(locate(file)[0]) for file in named))

    def texts(self) -> list[Text]:
        """The outputs, and then the test set's files."""
        test, outputs = self.test, [run for system in self.systems for run in system.output]
        return [*outputs, *test.references, *filter(None, (test.source, test.documents, test.domains))]

    def judgment_files(self) -> Iterator[str]:
        for entry in self.judgments:
            yield from (path for path in (*entry["path"], entry.get("documents")) if isinstance(path, str))

    def as_values(self) -> dict[str, Any]:
        from mtdisparity.metrics.base import Metric
        from mtdisparity.metrics.registry import as_entry

        values = super().as_values()
        if self.metrics:
            values["metrics"] = [as_entry(one) if isinstance(one, Metric) else one for one in self.metrics]
        return values


def _arguments(kind: Any, above: Key = ()) -> Iterator[tuple[str, tuple[Key, Field[Any]]]]:
    for entry in fields(kind):
        if is_dataclass(entry.type):
            yield from _arguments(entry.type, (*above, entry.name))
        elif "argument" in entry.metadata:
            yield entry.metadata["argument"], ((*above, entry.name), entry)


ARGUMENTS = dict(_arguments(Specification))
"""The key and the field of each option that is also a flag and an argument of `compare`, by that name."""


def default_of(argument: str) -> Any:
    """None if the default is to have no value."""
    default = ARGUMENTS[argument][1].default
    return default if isinstance(default, str | int | float) and default != "" else None


def as_keys(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Under the config's keys, and without those that are None."""
    values: dict[str, Any] = {}
    for name, value in arguments.items():
        if name not in ARGUMENTS:
            raise TypeError(f"compare() got an unexpected keyword argument {name!r}")
        if value is not None:
            for part in reversed(ARGUMENTS[name][0]):
                value = {part: value}
            values = merged(values, value)
    return values
