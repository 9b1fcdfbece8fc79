"""An experiment: a checked config, the systems to train, and the specifications of what to evaluate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from mtdisparity.experiment.document import Document
from mtdisparity.experiment.inputs import InputFiles
from mtdisparity.experiment.keys import Config
from mtdisparity.experiment.systems import TrainedRun, TrainedSystem, settings_columns
from mtdisparity.judging.sample import choose_systems, default_database, safe_database
from mtdisparity.options import OptionError, as_values, blaming, merged
from mtdisparity.study import layout
from mtdisparity.study.campaigns import parse_campaign
from mtdisparity.study.sets import resolve_sets
from mtdisparity.study.specification import Data, Specification
from mtdisparity.text.segmenters import default_segmenter

OF_EVALUATION = [entry.name for entry in fields(Specification)]


class RunFiles(NamedTuple):
    output: str
    trace: str
    tuning_log: str | None = None


@dataclass(frozen=True)
class TrainingFiles:
    """Where the workflow's jobs put what the evaluation reads."""

    test: Sequence[str] = ()
    """The source and the references, if the test set is the corpus' own."""
    runs: Mapping[str, RunFiles] = field(default_factory=dict)
    overlap: str | None = None
    logs: Sequence[tuple[str, str]] = ()
    """Each step's name, and its log."""


@dataclass(frozen=True)
class Experiment:
    document: Document
    config: Config
    """With `sets`, it lacks the keys that a set can have of its own."""
    results: str
    """Its folder."""
    systems: Sequence[TrainedSystem]
    """Those that are trained."""
    inputs: InputFiles

    @property
    def name(self) -> str:
        return self.config.name

    @property
    def trained(self) -> list[TrainedRun]:
        return [run for system in self.systems for run in system.runs]

    @property
    def has_corpus_test(self) -> bool:
        """Whether the test set is the corpus' own."""
        return bool(self.config.corpus and self.config.corpus.has("test") and not self.config.test.source)

    def specifications(self, files: TrainingFiles | None = None) -> dict[str, Specification]:
        """By the set's name, which is empty without `sets`. Without `files`, placeholders stand for them."""
        values = {key: value for key, value in self.document.values.items() if key in OF_EVALUATION}
        values["context"] = {"results": self.results}
        if self.config.corpus:
            values = merged(values, self._of_training(files or self._placeholders()))
        with self.document.locating():
            suite = resolve_sets(values, self.inputs)
            return {name: self._completed(one, bool(name)) for name, one in suite.items()}

    def _placeholders(self) -> TrainingFiles:
        runs = {
            run.name: RunFiles(layout.output_of(run.name), layout.trace_of(run.name)) for run in self.trained
        }
        return TrainingFiles(("source", "reference"), runs)

    def _of_training(self, files: TrainingFiles) -> dict[str, Any]:
        """The values that make trained systems look like ready outputs."""
        config, columns = self.config, settings_columns(self.systems)
        self.inputs.made.update(files.test, (run.output for run in files.runs.values()))
        entries = []
        for index, written in enumerate(self.document.values.get("systems", ())):
            trained = [self._entry(one, files) for one in self.systems if one.key == ("systems", index)]
            entries += trained or [written]
        entries += [self._entry(system, files) for system in self.systems if system.change]
        training = {
            system.name: {
                "settings": columns[system.name],
                "trace": files.runs[system.runs[0].name].trace,
                "tuning_log": files.runs[system.runs[0].name].tuning_log,
                "seeds": [run.seeds[0] for run in system.runs if run.seeds and system.change],
                "change": as_values(system.change),
            }
            for system in self.systems
        }
        provenance = {
            "config": {
                key: self.document.values[key]
                for key in ("corpus", "models", "systems", "sweep", "test")
                if key in self.document.values
            },
            "systems": {run.name: as_values(run.settings) for run in self.trained},
            "seeds": {run.name: list(run.seeds) for run in self.trained if run.seeds},
            "tokenizers": sorted(
                {
                    name
                    for run in self.trained
                    for name in (run.settings.source_tokenizer, run.settings.target_tokenizer)
                }
            ),
            "logs": list(map(list, files.logs)),
        }
        context = {"training": training, "test_from_corpus": self.has_corpus_test, "overlap": files.overlap}
        values = {
            "systems": entries,
            "segmenters": config.segmenters or [default_segmenter(config.target_language)],
            "context": context | {"provenance": provenance},
        }
        if self.has_corpus_test and config.corpus:
            source, *references = files.test
            # A test set that we split from the corpus was drawn at random.
            independent = config.test.independent or bool(config.corpus.split)
            values["test"] = {"source": source, "references": references, "independent": independent}
        return values

    def _entry(self, system: TrainedSystem, files: TrainingFiles) -> dict[str, Any]:
        return {
            "name": system.name,
            "label": system.label,
            "output": [files.runs[run.name].output for run in system.runs],
            "tuned_on": system.tuned_on,
            "published": list(system.published),
        }

    def _completed(self, one: Specification, is_a_set: bool) -> Specification:
        """A set keeps nothing of the other sets, so that a change to one of them does not rerun it."""
        one = replace(one, data=Data()).with_context(campaign_files=self._campaign_files(one))
        own = set(one.files())
        used = {name: path for name, path in self.inputs.used.items() if path in own or not is_a_set}
        one = one.with_context(provenance=one.context.provenance | {"inputs": used})
        if is_a_set:
            return one
        if names := [system.name for system in one.systems]:
            with blaming(("judging",)):
                choose_systems(names, one.judging.baseline or str(one.baseline), one.judging.systems)
        database = Path(one.judging.database or default_database(one.name)).expanduser()
        return one.with_context(database=str(safe_database(database)))

    def _campaign_files(self, one: Specification) -> dict[str, str]:
        """None of them is read, since they may be still to download."""
        if not (entry := one.campaign):
            return {}
        with blaming(("campaign",)):
            patterns = parse_campaign(entry, {}).patterns()
        if not patterns:
            return {path: self.inputs.path(path) for path in entry["path"]}
        if not (files := self.inputs.below(entry["path"][0], patterns)):
            cause = f"no file in {entry['path'][0]} matches {patterns[0]}; check `path` and `pair`"
            raise OptionError(("campaign", "path"), cause)
        return files
