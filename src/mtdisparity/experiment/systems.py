"""The systems that a config has the workflow train, from its `models` and `systems`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mtdisparity.experiment.keys import Config, ConfiguredSystem
from mtdisparity.experiment.settings import TITLES, ModelSettings
from mtdisparity.io.secrets import concealed, without_folders
from mtdisparity.options import Key, OptionError, suggest
from mtdisparity.study.specification import Change
from mtdisparity.text.tokenizers import default_tokenizer

OF_TUNING = ("mert_runs", "seed", "tuner", "tuning_metric")
ONLY_FOR_TUNING = (*OF_TUNING, "tuning_stack_size", "mert_nbest", "mert_restarts", "mert_iterations")
# The slides' nine rows and the seed. Any other setting gets a row once a system changes it.
ALWAYS_SHOWN = (
    *("max_sentence_length", "source_tokenizer", "target_tokenizer", "lm_order", "distortion_limit"),
    *("quantize_lm", "devtest_in_lm", "binarize_phrase_table", "mert_runs", "seed"),
)


@dataclass(frozen=True)
class TrainedRun:
    """One translation of the test set."""

    name: str
    settings: ModelSettings
    seeds: tuple[int, ...] = ()
    """Its tuning seeds: none with given weights, several if the best run on dev is to be kept."""


@dataclass(frozen=True)
class TrainedSystem:
    """A row of the results table. Only a sweep's variant has several runs."""

    name: str
    label: str
    key: Key
    """Its place in the config."""
    runs: Sequence[TrainedRun]
    published: Sequence[str] = ()
    declared_metrics: Sequence[str] = ()
    change: Change | None = None

    @property
    def settings(self) -> ModelSettings:
        return self.runs[0].settings

    @property
    def tuned_on(self) -> list[str]:
        own = [self.settings.tuning_metric] if self.runs[0].seeds else []
        return list(dict.fromkeys([*own, *self.declared_metrics]))


def model_settings(config: Config, key: Key, name: str, **changes: Any) -> ModelSettings:
    if name not in config.models:
        raise OptionError(key, f"`models` has no {name}; {suggest(name, config.models)}")
    settings = replace(config.models[name], **changes)
    return replace(
        settings,
        source_tokenizer=settings.source_tokenizer or default_tokenizer(config.source_language),
        target_tokenizer=settings.target_tokenizer or default_tokenizer(config.target_language),
    )


def trained_systems(
    config: Config, key: Key, entry: ConfiguredSystem, written: Collection[str]
) -> Iterator[TrainedSystem]:
    """A row for each of the entry's tuning runs. `written` are the keys that the entry has in the config."""
    changes = {setting: getattr(entry, setting) for setting in TITLES if setting in written}
    if entry.model is None:
        if changes:
            raise OptionError(
                (*key, next(iter(changes))),
                "a system with an `output` file is not trained; remove this setting",
            )
        return
    if entry.output:
        raise OptionError(key, f"give {entry.name} either a `model` to train or an `output` file")
    settings = model_settings(config, (*key, "model"), entry.model, **changes)
    if settings.weights and (unused := changes.keys() & OF_TUNING):
        raise OptionError((*key, min(unused)), "given `weights` take the place of tuning; remove one of them")
    seeds = [()] if settings.weights else [(settings.seed + run,) for run in range(settings.mert_runs)]
    for number, seed in enumerate(seeds, 1):
        name, label = entry.name, entry.label or entry.name
        if len(seeds) > 1:
            name, label = f"{name}-mert{number}", f"{label}, {settings.tuner.upper()} {number}"
        quoted = entry.published[number - 1 : number]
        yield TrainedSystem(name, label, key, [TrainedRun(name, settings, seed)], quoted, entry.tuned_on)


def settings_columns(systems: Sequence[TrainedSystem]) -> dict[str, dict[str, str]]:
    """The table of settings: by system, each value under its title."""
    shown = [
        name
        for name, default in vars(ModelSettings()).items()
        if name in ALWAYS_SHOWN or any(getattr(system.settings, name) != default for system in systems)
    ]
    columns = {}
    for system in systems:
        settings, seeds = system.settings, [str(seed) for run in system.runs for seed in run.seeds]
        values = vars(settings) | {
            "seed": seeds,
            "tuning_stack_size": settings.tuning_stack_size or settings.stack_size,
            "binarize_lm": settings.binarize_lm or settings.quantize_lm,
            **({} if seeds else dict.fromkeys(ONLY_FOR_TUNING)),
        }
        columns[system.name] = {
            TITLES[name]: show(without_folders(concealed(values[name]))) for name in shown
        }
    return columns


def show(value: Any) -> str:
    """A setting's value in a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "-"
    return "-" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
