"""Expanding the config's `sweep` into systems, each with a run for each seed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from mtdisparity.experiment.keys import Config, Sweep
from mtdisparity.experiment.settings import TITLES, ModelSettings
from mtdisparity.experiment.systems import TrainedRun, TrainedSystem, model_settings, show
from mtdisparity.io.secrets import concealed, without_folders
from mtdisparity.options import OptionError, suggest
from mtdisparity.study.specification import Change
from mtdisparity.validation import validate

START = "start"
ALL_CHANGES = "all-changes"


def sweep_variants(config: Config, sweep: Sweep) -> list[TrainedSystem]:
    if len(set(sweep.seeds)) < len(sweep.seeds) or min(sweep.seeds) < 0:
        raise OptionError(("sweep", "seeds"), "give each seed once, and none below 0")
    start = model_settings(config, ("sweep", "from"), sweep.start)
    goal = model_settings(config, ("sweep", "to"), sweep.to) if sweep.to else start
    differences = [
        (name, value)
        for name, value in vars(goal).items()
        if name != "seed" and value != getattr(start, name)
    ]
    variants = {START: _variant(sweep, START, sweep.start, start, Change())}
    previous = variants[START]
    for setting, value in [*differences, *_varied(sweep)]:
        if getattr(previous.settings, setting) == value:
            continue
        shown = show(without_folders(concealed(value)))
        name = re.sub(r"[^\w.+]+", "-", f"{setting} {shown}").strip("-")[:60]
        if name in variants:
            name = f"{name}-{len(variants)}"
        changed, change = (
            replace(previous.settings, **{setting: value}),
            Change(TITLES[setting], shown, previous.name),
        )
        variants[name] = _variant(sweep, name, f"{TITLES[setting]}: {shown}", changed, change)
        if sweep.cumulative:
            previous = variants[name]
    if len(variants) == 1:
        raise OptionError(("sweep",), "nothing changes; give `vary` a new value, or `to` another model")
    if sweep.to and len(differences) > 1:
        variants[ALL_CHANGES] = _variant(
            sweep, ALL_CHANGES, sweep.to, goal, Change("All settings", sweep.to, START)
        )
    return list(variants.values())


def _variant(sweep: Sweep, name: str, label: str, settings: ModelSettings, change: Change) -> TrainedSystem:
    # Further tuning runs take seeds beyond the listed ones, so that no two of a variant's runs share one.
    stride = max(sweep.seeds) - min(sweep.seeds) + 1
    tuned = [
        TrainedRun(
            f"{name}-seed{seed}", settings, tuple(seed + run * stride for run in range(settings.mert_runs))
        )
        for seed in sweep.seeds
    ]
    runs = [TrainedRun(name, settings)] if settings.weights else tuned
    return TrainedSystem(name, label, ("sweep",), runs, change=change)


def _varied(sweep: Sweep) -> Iterator[tuple[str, Any]]:
    for name, values in sweep.vary.items():
        key = ("sweep", "vary", name)
        if name == "seed":
            raise OptionError(key, "every variant is tuned with each seed; list them in sweep.seeds")
        if name not in TITLES:
            raise OptionError(key, f"unknown setting; {suggest(name, TITLES)}")
        if not values or any(values.count(value) > 1 for value in values):
            raise OptionError(key, "give at least one value, and each once")
        for value in values:
            yield name, getattr(validate(ModelSettings, {name: value}, key[:2]), name)
