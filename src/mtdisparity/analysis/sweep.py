"""Each setting's effect on the metrics, allowing for both the test set's luck and the tuner's."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.sweep_plan import PLAN_COLUMNS
from mtdisparity.errors import InputError
from mtdisparity.io.numbering import require_system
from mtdisparity.io.tables import read_sheet
from mtdisparity.metrics.scores import Scores
from mtdisparity.stats.corrections import adjust
from mtdisparity.stats.jackknife import DECIMALS, Jackknife, jackknife, weighted_sum
from mtdisparity.stats.runs import paired_variance
from mtdisparity.study.model import Study


@dataclass
class Variant:
    """One choice of settings, tuned once with each seed."""

    name: str
    setting: str
    value: str
    compared_with: str
    """Empty for the variant that the sweep starts from."""
    systems: dict[str, str] = field(default_factory=dict)
    """Each seed's system. Given weights make one system, under an empty seed."""


class Effect(NamedTuple):
    effect: float
    low: float
    high: float
    p: float
    se_segments: float
    se_seeds: float


class SweepResults(NamedTuple):
    effects: pd.DataFrame
    """A row for each metric and variant."""
    runs: pd.DataFrame
    """A row for each metric and pair of runs."""
    units: str
    """Such as "500 test segments"."""
    confidence: float
    metrics: Mapping[str, Scores]


def read_plan(path: Path, study: Study) -> dict[str, Variant]:
    variants: dict[str, Variant] = {}
    lines = {}
    for line, cells in read_sheet(path, PLAN_COLUMNS).rows:
        system, name, setting, value, seed, compared_with = (cells[column] for column in PLAN_COLUMNS)
        require_system(system, study.systems, path, line)
        variant = variants.setdefault(name, Variant(name, setting, value, compared_with))
        lines[name] = line
        if not name or (variant.setting, variant.value, variant.compared_with) != (
            setting,
            value,
            compared_with,
        ):
            raise InputError("give the rows of a variant one name, setting, value and comparison", path, line)
        if seed in variant.systems:
            raise InputError(f"{name} has the seed {seed!r} twice; keep one row for each seed", path, line)
        variant.systems[seed] = system
    if [bool(variant.compared_with) for variant in variants.values()][:2] != [False, True]:
        raise InputError("begin with a variant that is compared with nothing, then list the changes", path)
    for variant in list(variants.values())[1:]:
        other = variants.get(variant.compared_with)
        if other is None or other is variant:
            cause = f"{variant.name} is compared with {variant.compared_with!r}"
            raise InputError(f"{cause}; name another variant of this plan", path, lines[variant.name])
        if not pair_runs(variant, other):
            cause = f"{variant.name} and {other.name} have different seeds"
            raise InputError(f"{cause}; tune both with the same ones", path, lines[variant.name])
    return variants


def pair_runs(variant: Variant, other: Variant) -> list[tuple[str, str, str]]:
    """(seed, system, the other's system). A system that was not tuned meets every seed of the other side."""
    ours, theirs = variant.systems, other.systems
    if list(ours) == [""]:
        ours = dict.fromkeys(theirs, ours[""])
    elif list(theirs) == [""]:
        theirs = dict.fromkeys(ours, theirs[""])
    return [(seed, ours[seed], theirs[seed]) for seed in ours] if ours.keys() == theirs.keys() else []


def estimate_effect(pairs: Sequence[tuple[Jackknife, Jackknife]], alpha: float) -> Effect:
    """The mean difference of runs that share a seed, allowing for the luck of both text and seeds."""
    mean = weighted_sum(
        [run for pair in pairs for run in pair], [1 / len(pairs), -1 / len(pairs)] * len(pairs)
    )
    seeds = paired_variance([ours.value - theirs.value for ours, theirs in pairs])
    test, se_seeds = mean.test(seeds), math.sqrt(seeds.variance) if seeds else 0.0 if pairs[1:] else math.nan
    return Effect(test.gain, *test.interval(alpha), test.p, mean.test().error, se_seeds)


def measure_sweep(variants: Mapping[str, Variant], study: Study, settings: Settings) -> SweepResults:
    systems = [system for variant in variants.values() for system in variant.systems.values()]
    effects, runs = [], []
    for metric in study.scores.values():
        scored = {system: jackknife(metric.statistics(system), study.units) for system in systems}
        for variant in variants.values():
            about: dict[str, object] = {"metric": metric.name, "variant": variant.name}
            scores = pd.Series([scored[system].value for system in variant.systems.values()]).round(DECIMALS)
            row = about | {"setting": variant.setting, "value": variant.value}
            row |= {"compared_with": variant.compared_with, "runs": len(scores), "score": scores.mean()}
            row |= {
                "seed_sd": round(scores.std(), DECIMALS),
                "seed_min": scores.min(),
                "seed_max": scores.max(),
            }
            if variant.compared_with:
                names = pair_runs(variant, variants[variant.compared_with])
                pairs = [(scored[ours], scored[theirs]) for _, ours, theirs in names]
                row |= estimate_effect(pairs, settings.alpha)._asdict()
                runs += [about | {"difference": ours.value - theirs.value} for ours, theirs in pairs]
            effects.append(row)
    frame = pd.DataFrame(effects)
    frame["p_adjusted"] = frame[frame["compared_with"] != ""].groupby("metric")["p"].transform(adjust)
    counted_units = f"{study.units.max() + 1:,} test {study.unit}s"
    return SweepResults(frame, pd.DataFrame(runs), counted_units, settings.confidence, study.scores)
