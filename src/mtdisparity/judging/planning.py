"""The plan of a campaign: the config's `judging` section, or else `DEFAULT_PLAN`, and the commands' options.

Planning writes nothing. A command calls `save_plan` once nothing else can fail.
"""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.budget import affordable
from mtdisparity.judging.drawing import draw_sample, output_versions, segment_order
from mtdisparity.judging.folders import CONFIGURED_SAMPLE, DATABASE_FILE, new_home, plan_path
from mtdisparity.judging.matching import find_database
from mtdisparity.judging.sample import Design, Sample, choose_systems, read_sample, write_sample
from mtdisparity.judgments.votes import HUMAN
from mtdisparity.study.folders import reading_whole
from mtdisparity.study.layout import SETS, STUDY_FILE
from mtdisparity.study.model import Study
from mtdisparity.study.specification import COMPARED
from mtdisparity.study.storage import read_study
from mtdisparity.validation import validate

log = logging.getLogger(__name__)

DEFAULT_PLAN = Design(
    budget=300, votes_per_item=1, across_documents=True, extra_vote_every=10, stop_early=True
)
"""How a budget is spent unless the config says otherwise. A new segment tells more than a second vote."""


@dataclass(frozen=True)
class PlanOverrides:
    """A command's options. Whatever they do not name stays as it was."""

    design: Mapping[str, Any] = field(default_factory=dict)
    systems: Sequence[str] = ()
    excluded: Sequence[str] = ()
    included: Sequence[str] = ()

    def __bool__(self) -> bool:
        return any((self.design, self.systems, self.excluded, self.included))


NO_OVERRIDES = PlanOverrides()


def plan_for_folder(folder: Path, overrides: PlanOverrides = NO_OVERRIDES, kind: str = HUMAN) -> Sample:
    """The plan for the results in this folder, on their texts as they are now."""
    if (folder / CONFIGURED_SAMPLE).is_file():
        return plan_for_sample(read_sample(folder / CONFIGURED_SAMPLE), overrides, kind)
    path = folder / STUDY_FILE
    study = read_study(path) if path.is_file() else None
    database = find_database(folder, study) or new_home(folder) / DATABASE_FILE
    earlier = saved_plan(database, kind)
    if earlier and not overrides and not (study and any(study.source)):
        return replace(earlier, study=path.resolve())
    if study is None:
        if choices := "".join(
            f"\n  --results {one.parent}" for one in sorted(folder.glob(f"{SETS}/*/{STUDY_FILE}"))
        ):
            raise InputError(f"these are the results of several test sets; choose one:{choices}", folder)
        raise InputError(f"there is no {STUDY_FILE} here; write one with `compare --output`", folder)
    # The workflow draws no sample for one of several sets, and counts the votes that are kept beside it.
    if study.name != COMPARED and folder.resolve().parent.name != SETS:
        raise InputError("the workflow has drawn no sample for these results; run it to the end", folder)
    return draw_plan(study, path.resolve(), database, None, overrides, kind)


def plan_for_sample(sample: Sample, overrides: PlanOverrides = NO_OVERRIDES, kind: str = HUMAN) -> Sample:
    """The plan for a sample's file: one that a config or `judge-sample` drew, or a saved plan itself."""
    if sample.path == plan_path(sample.database):
        if not sample.study.is_file():
            return sample
        configured = None
    elif overrides or saved_plan(sample.database, kind):
        configured = sample
    else:
        return sample
    with reading_whole(sample.study.parent):
        study = read_study(sample.study)
    return draw_plan(study, sample.study, sample.database, configured, overrides, kind)


def draw_plan(
    study: Study,
    study_path: Path,
    database: Path,
    configured: Sample | None,
    overrides: PlanOverrides = NO_OVERRIDES,
    kind: str = HUMAN,
) -> Sample:
    """The saved plan, with whatever has changed in the config since, and then the overrides."""
    if not any(study.source):
        fix = "run `compare` again with --source" if study.name == COMPARED else "set `test.source`"
        raise InputError(f"judges need the source text; {fix}", study_path.parent)
    earlier, defaults = saved_plan(database, kind), _defaults(study, configured)
    # A plan from before version 4 does not say what its defaults were.
    before = (earlier.defaults or defaults | {"confidence": Design.confidence}) if earlier else {}
    changed = {key: value for key, value in defaults.items() if key not in before or before[key] != value}
    if configured:
        study = replace(study, baseline=configured.baseline)
    begun = earlier if earlier and _is_of(earlier, study) else configured
    if begun and not _has_votes(database, kind):
        begun = None

    design = _design(earlier, changed, overrides, bool(begun))
    wanted = overrides.systems or changed.get("systems") or _systems_to_keep(earlier, study, bool(begun))
    systems = choose_systems(list(study.systems), study.baseline, wanted)
    order = segment_order(study, design)
    if begun and design.seed == begun.design.seed:
        order = list(dict.fromkeys([*(segment.number for segment in begun.segments), *order]))
    if design.budget:
        design = replace(design, segments=_fitted_size(study, design, systems, order, begun))

    if kept_out := set(defaults["excluded"]).intersection(map(clean_name, overrides.included)):
        raise InputError(f"the config leaves out {min(kept_out)}; remove that from `human.exclude_judges`")
    excluded = set(earlier.excluded if earlier else ()).difference(before.get("excluded", ()))
    excluded |= {*defaults["excluded"], *map(clean_name, overrides.excluded)}
    excluded -= set(map(clean_name, overrides.included))
    with_runs = [name for name in (study.baseline, *systems) if study.systems[name].other_runs]
    if with_runs and (overrides or not earlier):
        log.info("Judges see only the first run of %s.", " and of ".join(with_runs))
    drawn = draw_sample(study, design, study_path, database, systems, None, excluded, order)
    return replace(drawn, defaults=defaults, path=configured.path if configured else plan_path(database))


def saved_plan(database: Path, kind: str = HUMAN) -> Sample | None:
    """A model's plan is the people's until it has one of its own."""
    path = next(filter(Path.is_file, (plan_path(database, kind), plan_path(database))), None)
    return replace(read_sample(path), database=database) if path else None


def save_plan(sample: Sample, kind: str = HUMAN) -> None:
    """Beside the database. A config's sample that no option has changed needs no second copy."""
    if sample.defaults:
        write_sample(sample, plan_path(sample.database, kind))


def planned_systems(earlier: Sample, study: Study) -> list[str]:
    """The study's systems that an earlier plan holds, under the same name or with the same output."""
    names = earlier.baseline, *earlier.systems
    renamed = {earlier.versions.get(name) for name in names if name not in study.systems}
    versions = output_versions(study)
    return [name for name in study.order[1:] if name in names or versions[name] in renamed]


def _defaults(study: Study, configured: Sample | None) -> dict[str, Any]:
    if configured:
        return asdict(configured.design) | {"systems": configured.systems, "excluded": configured.excluded}
    design = replace(DEFAULT_PLAN, confidence=study.specification.human.confidence)
    return asdict(design) | {"systems": [], "excluded": []}


def _design(
    earlier: Sample | None, changed: Mapping[str, Any], overrides: PlanOverrides, begun: bool
) -> Design:
    values = asdict(earlier.design if earlier else Design())
    values |= {key: changed[key] for key in changed.keys() & values.keys()}
    if earlier and "segments" in changed:
        values["budget"] = changed.get("budget")
    # Once voting has begun, other votes a segment would move the looks.
    if "budget" in overrides.design and not values["budget"] and not begun:
        values |= {
            key: new for key, new in asdict(DEFAULT_PLAN).items() if values[key] == getattr(Design, key)
        }
    values |= overrides.design
    if values["budget"] or overrides.design:
        if values["judges"] <= (values["votes_per_item"] or values["judges"]):
            values["extra_vote_every"] = 0  # Nobody is left to give one.
        elif values["budget"] and not begun:
            every = values["extra_vote_every"] or DEFAULT_PLAN.extra_vote_every
            values["extra_vote_every"] = every if values["votes_per_item"] == 1 else 0
    return validate(Design, values)


def _systems_to_keep(earlier: Sample | None, study: Study, begun: bool) -> list[str]:
    """Empty for all. A new system costs votes, so it joins by itself only before the first is cast."""
    if earlier is None or (not begun and len(earlier.systems) + 1 == len(earlier.versions)):
        return []
    return planned_systems(earlier, study)


def _fitted_size(
    study: Study, design: Design, systems: list[str], order: Sequence[int], begun: Sample | None
) -> int:
    """The segments that the budget pays for. A pair under way keeps its own unless the budget changes."""
    size = len(affordable(study, design, systems, order))
    if begun:
        now = output_versions(study)
        judged = {begun.versions.get(name) for name in (begun.baseline, *begun.systems)}
        if now[study.baseline] in judged and any(now[name] in judged for name in systems):
            if design.budget == begun.design.budget:
                return begun.design.segments
            if (design.budget or 0) > (begun.design.budget or design.budget or 0):
                return max(size, begun.design.segments)
    if not size:
        raise InputError(f"{design.budget} vote(s) do not pay for the checks and one segment; raise --votes")
    return size


def _is_of(earlier: Sample, study: Study) -> bool:
    """Whether it was drawn from this test set: a results folder may be used again for another."""
    return all(s.number <= study.size and study.source[s.number - 1] == s.source for s in earlier.segments)


def _has_votes(path: Path, kind: str) -> bool:
    from mtdisparity.judging.database import Database, is_written

    query = "SELECT 1 FROM votes WHERE judge_kind = ? LIMIT 1"
    return is_written(path) and bool(Database(path).select(query, kind))
