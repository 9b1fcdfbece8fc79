"""Migrating a results folder of release 0.3, in which each job kept a record of its own, or none."""

from pathlib import Path

from mtdisparity.experiment.checks import RESERVED_NAMES
from mtdisparity.experiment.systems_folder import SYSTEMS_RECORD
from mtdisparity.study.folders import EARLIER, UNKNOWN, Listing, read_listing, write_listing
from mtdisparity.study.layout import LOGS, RECORD, SETS, SYSTEMS, WORK_INDEX

OF_RESULTS = set(RESERVED_NAMES) - {"work", "readme.md", EARLIER, LOGS, SETS}


def migrate_records(results: Path) -> None:
    for folder in (results, *results.glob(f"{SETS}/*/")):
        if (folder / RECORD).exists():
            continue
        places = [folder / name for name in sorted(OF_RESULTS)]
        files = [
            path
            for place in places
            for path in (place, *place.rglob("*"))
            if path.is_symlink() or path.is_file()
        ]
        records = [path for path in (*folder.glob(f"{RECORD}.*"), *files) if path.name.startswith(RECORD)]
        if records in ([], [folder / SYSTEMS_RECORD]):
            continue
        listing: Listing = {
            path.relative_to(folder).as_posix(): UNKNOWN for path in files if path not in records
        }
        for record in records:
            below = record.parent.relative_to(folder)
            listing |= {
                (below / name).as_posix(): then for name, then in (read_listing(record) or {}).items()
            }
        of_systems = {
            name: listing.pop(name)
            for name in list(listing)
            if name.partition("/")[0] in (SYSTEMS, WORK_INDEX)
        }
        write_listing(folder / SYSTEMS_RECORD, of_systems)
        write_listing(folder / RECORD, listing)
        for record in set(records) - {folder / SYSTEMS_RECORD}:
            record.unlink()
