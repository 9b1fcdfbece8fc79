"""Running a stage: load its specification as `compare` does, and write its part of the results folder.

A stage imports only its own writer, since pandas and the report take longer to load than a set to score.
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mtdisparity.evaluation import CHECKS, JUDGMENTS, SCORES, WARNINGS, evaluate, load_study
from mtdisparity.experiment.stages import HUMAN, OUTPUTS, SCORE, SCORE_CACHE, SETTINGS_FILE, SYSTEMS
from mtdisparity.experiment.stamps import RESULTS, UNFINISHED, Stamp, mark_unfinished, write_stamp
from mtdisparity.experiment.systems_folder import SYSTEMS_RECORD, write_systems
from mtdisparity.io.checksums import checksum
from mtdisparity.io.versioned import read_record
from mtdisparity.metrics.cache import ScoreCache
from mtdisparity.study import layout
from mtdisparity.study.folders import Listing, remove_file, remove_written, replacing, written_in
from mtdisparity.study.provenance import write_provenance
from mtdisparity.study.specification import Specification
from mtdisparity.study.storage import store_study
from mtdisparity.validation import validate

log = logging.getLogger(__name__)

_STUDY = (
    *(layout.TEXTS, layout.OUTPUTS, "traces", layout.TUNING, layout.SCORES),
    *(layout.STUDY_FILE, layout.PROVENANCE, layout.STEPS),
)
PARTS = {OUTPUTS: _STUDY, SCORE: _STUDY, HUMAN: ("human", "judging")}
"""The files and folders that a stage replaces in the results folder."""
LOADED = {OUTPUTS: [], SCORE: [SCORES, WARNINGS], HUMAN: [JUDGMENTS, CHECKS]}
"""`human` runs the checks for the report, as it is the shorter of the two jobs that the report waits for."""


def run_stage(settings_folder: Path) -> None:
    settings = read_record(settings_folder / SETTINGS_FILE)
    stage, folder = settings["stage"], Path(settings["folder"])
    inputs = {path: checksum(Path(path)) for path in settings["inputs"]}
    if stage == SYSTEMS:
        written = write_systems(folder, settings["systems"])
    else:
        mark_unfinished(folder)
        written = _evaluate(stage, folder, settings)
    write_stamp(stage, Stamp(settings["key"], settings["folder"], inputs, written))
    if stage == RESULTS:
        (folder / UNFINISHED).unlink(missing_ok=True)


def _evaluate(stage: str, folder: Path, settings: Mapping[str, Any]) -> Listing:
    """Returns the files that the stage's stamp vouches for."""
    specifications = {name: validate(Specification, one) for name, one in settings["specifications"].items()}
    cache = ScoreCache(SCORE_CACHE)
    if stage == RESULTS:
        from mtdisparity.report.folder import write_folder

        write_folder(evaluate(specifications, cache), folder, sets=False)
        _remove_leftovers(folder, specifications)
        return written_in(folder)
    (specification,) = specifications.values()
    study = load_study(specification, LOADED.get(stage, [SCORES]), cache)
    if stage not in PARTS:  # A costly metric leaves its scores in the cache alone.
        return {}
    for warning in study.judgments.warnings if stage == HUMAN else study.warnings if stage == SCORE else ():
        log.warning("warning: %s", warning)
    with replacing(folder, settings["inputs"], part=PARTS[stage]) as scratch:
        if stage == HUMAN:
            from mtdisparity.judging.storage import store_judgments

            store_judgments(study, scratch)
        else:
            store_study(study, scratch)
            write_provenance(study, scratch)
    # `results` adds to the files at the top, such as study.json, and leaves those in folders the same.
    return {name: found for name, found in written_in(folder, part=PARTS[stage]).items() if "/" in name}


def _remove_leftovers(folder: Path, specifications: Mapping[str, Specification]) -> None:
    """Remove our files of the sets and the trained systems that the config no longer has."""
    if not any(one.context.training for one in specifications.values()):
        remove_written(folder, SYSTEMS_RECORD)
    for removed in folder.glob(f"{layout.SETS}/*/"):
        if removed.name not in specifications and (removed / layout.LOGS).is_dir():
            remove_file(removed / UNFINISHED, removed)
            for stamp in list((removed / layout.LOGS).rglob("*.stamp")):
                for path in (stamp, stamp.with_suffix(".log")):
                    remove_file(path, removed)
            remove_written(removed)
