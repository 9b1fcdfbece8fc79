"""The sample for a results folder, with no config: drawn for a budget, kept, and changed on request."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize as clean_name
from mtdisparity.judging.budget import DEFAULT_VOTES, THRIFTY, affordable
from mtdisparity.judging.database import fingerprint
from mtdisparity.judging.drawing import draw_sample, output_versions, segment_order
from mtdisparity.judging.folders import CONFIGURED_SAMPLE, DATABASE_FILE, SAMPLE_FILE, find_home, new_home
from mtdisparity.judging.sample import Design, Sample, choose_systems, read_sample, write_sample
from mtdisparity.study.layout import SETS, STUDY_FILE
from mtdisparity.study.model import Study
from mtdisparity.study.specification import COMPARED
from mtdisparity.study.storage import read_study
from mtdisparity.validation import validate

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Wishes:
    """What the command line asks for. Whatever it does not name stays as it was."""

    design: Mapping[str, Any] = field(default_factory=dict)
    systems: Sequence[str] = ()
    excluded: Sequence[str] = ()
    included: Sequence[str] = ()

    def __bool__(self) -> bool:
        return any((self.design, self.systems, self.excluded, self.included))


def stored_sample(folder: Path, budget: int | None = None) -> Sample:
    """The sample that judging has begun with, for the commands that change no plan."""
    path = _workflows_sample(folder) or _own_sample(folder)
    if path is None:
        _refuse_a_suite(folder)
        raise InputError(
            "nothing has been judged for this folder; `judge` or `judge-export` starts that", folder
        )
    sample = read_sample(path)
    if budget not in (None, sample.design.budget):
        raise InputError(
            f"the plan is not for {budget} votes; only `judge` and `judge-export` change it", path
        )
    return sample


def plan_sample(folder: Path, wishes: Wishes) -> Sample:
    """Draw the sample from the folder's study as it is now, and store it outside the folder."""
    if path := _workflows_sample(folder):
        if wishes:
            raise InputError(_how_to_configure(read_sample(path), wishes), folder)
        return read_sample(path)
    path = _own_sample(folder)
    earlier = read_sample(path) if path else None
    if earlier and not wishes and not (folder / STUDY_FILE).is_file():
        return earlier
    study = _study_to_judge(folder)

    path = path or new_home(folder) / SAMPLE_FILE
    systems = choose_systems(list(study.systems), study.baseline, wishes.systems or _chosen(earlier, study))
    begun = earlier if earlier and _has_begun(earlier, study) else None
    # The looks are taken at the level that the comparison was made at.
    first = replace(THRIFTY, budget=DEFAULT_VOTES, confidence=study.specification.human.confidence)
    design = _design(earlier.design if earlier else first, wishes, bool(begun))
    order = segment_order(study, design)
    if begun and design.seed == begun.design.seed:
        order = list(dict.fromkeys([*(segment.number for segment in begun.segments), *order]))
    if not (begun and _keeps_its_size(begun, study, systems, design, wishes)):
        design = replace(design, segments=len(affordable(study, design, systems, order)))
    if not design.segments:
        raise InputError(f"{design.budget} vote(s) do not pay for the checks and one segment; raise --votes")

    excluded = {*(earlier.excluded if earlier else ()), *map(clean_name, wishes.excluded)}
    excluded -= set(map(clean_name, wishes.included))
    places = (folder / STUDY_FILE).resolve(), path.with_name(DATABASE_FILE)
    write_sample(draw_sample(study, design, *places, systems, None, excluded, order).with_items(), path)
    if with_runs := [name for name in (study.baseline, *systems) if study.systems[name].other_runs]:
        log.info("Judges see only the first run of %s.", " and of ".join(with_runs))
    return read_sample(path)


def _study_to_judge(folder: Path) -> Study:
    if not (folder / STUDY_FILE).is_file():
        _refuse_a_suite(folder)
        raise InputError(f"there is no {STUDY_FILE} here; write one with `compare --output`", folder)
    study = read_study(folder / STUDY_FILE)
    # The workflow draws no sample for one of several sets, and counts the votes that are kept beside it.
    if study.name != COMPARED and folder.resolve().parent.name != SETS:
        raise InputError("the workflow has drawn no sample for these results; run it to the end", folder)
    if not any(study.source):
        fix = "run `compare` again with --source" if study.name == COMPARED else "set `test.source`"
        raise InputError(f"judges need the source text; {fix}", folder)
    return study


def _keeps_its_size(begun: Sample, study: Study, systems: list[str], design: Design, wishes: Wishes) -> bool:
    """Fitting the budget again moves the looks, which a pair under way is spared if possible."""
    unchanged = {name for name, _ in output_versions(study).items() & begun.versions.items()}
    is_under_way = study.baseline in unchanged and not unchanged.isdisjoint(systems)
    return is_under_way and (
        "budget" not in wishes.design or (design, systems) == (begun.design, begun.systems)
    )


def _how_to_configure(sample: Sample, wishes: Wishes) -> str:
    """The workflow counts the votes of its config's plan, so the wishes have to go there."""
    judging = dict(wishes.design)
    if "budget" in judging:
        study = read_study(sample.study)
        thrift = {key: value for key, value in asdict(THRIFTY).items() if value != getattr(Design, key)}
        design = _design(sample.design, Wishes(thrift | judging), begun=False)
        systems = choose_systems(list(study.systems), sample.baseline, wishes.systems or sample.systems)
        paid_for = affordable(
            replace(study, baseline=sample.baseline), design, systems, segment_order(study, design)
        )
        judging = {"segments": len(paid_for)} | {key: getattr(design, key) for key in (*thrift, *judging)}
        del judging["budget"]
    if wishes.systems:
        judging["systems"] = list(wishes.systems)
    human = {"confidence": judging.pop("confidence")} if "confidence" in judging else {}
    if wishes.excluded or wishes.included:
        human["exclude_judges"] = sorted({*sample.excluded, *wishes.excluded}.difference(wishes.included))
    sections = {name: keys for name, keys in (("judging", judging), ("human", human)) if keys}
    lines = yaml.safe_dump(sections, sort_keys=False, allow_unicode=True).rstrip()
    return (
        "these results are the workflow's, and its config holds the plan. Add the lines below to it, run the "
        f"workflow, and give this command again without the plan's options.\n\n{lines}"
    )


def _design(earlier: Design, wishes: Wishes, begun: bool) -> Design:
    """Extra votes need a spare judge. Bringing them in after voting has begun would move the looks."""
    changes: dict[str, Any] = {**wishes.design, "extra_vote_every": 0}
    design = validate(Design, asdict(earlier) | changes)
    if design.votes_per_item == 1 and design.judges > 1:
        return replace(design, extra_vote_every=(earlier if begun else THRIFTY).extra_vote_every)
    return design


def _has_begun(earlier: Sample, study: Study) -> bool:
    """Whether anyone has voted, and on this test set: a results folder may be used again for another."""
    same = all(s.number <= study.size and study.source[s.number - 1] == s.source for s in earlier.segments)
    return same and fingerprint(earlier.database) is not None


def _chosen(earlier: Sample | None, study: Study) -> list[str]:
    """The systems that were picked out earlier. If none were, a system that is new to the study joins in."""
    if earlier is None or len(earlier.systems) + 1 == len(earlier.versions):
        return []
    return [name for name in (earlier.baseline, *earlier.systems) if name in study.order[1:]]


def _workflows_sample(folder: Path) -> Path | None:
    path = folder / CONFIGURED_SAMPLE
    return path if path.is_file() else None


def _own_sample(folder: Path) -> Path | None:
    home = find_home(folder)
    return home / SAMPLE_FILE if home else None


def _refuse_a_suite(folder: Path) -> None:
    if not (folder / STUDY_FILE).exists() and (sets := sorted(folder.glob(f"{SETS}/*/{STUDY_FILE}"))):
        choices = "".join(f"\n  --results {study.parent}" for study in sets)
        raise InputError(f"these are the results of several test sets; choose one:{choices}", folder)
