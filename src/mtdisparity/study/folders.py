"""Writing results into a folder that may also hold the user's own files.

A record in the folder lists the files that we wrote, each with its checksum. Only those are ever replaced or
removed.
"""

import fcntl
import logging
import os
import shutil
import tempfile
from collections.abc import Collection, Hashable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from mtdisparity.errors import InputError
from mtdisparity.io.checksums import sha256_of
from mtdisparity.io.guard import identities, is_input, refuse_input
from mtdisparity.io.versioned import read_record, write_record
from mtdisparity.study.layout import RECORD, SETS, STUDY_FILE

logger = logging.getLogger(__name__)

SCRATCH_PREFIX = ".partial."

Listing = dict[str, str | None]
"""Each file's checksum, by its path below a folder. None stands for a file that was being written."""
UNKNOWN = "unknown"
"""In place of a checksum: the file is older than the record, and may be ours or the user's."""
EARLIER = "earlier"
"""The folder that keeps such a file once a new one takes its place."""


@contextmanager
def replacing(
    folder: Path, inputs: Collection[str] = (), record: str = RECORD, part: Collection[str] = ()
) -> Iterator[Path]:
    """An empty scratch folder, whose files replace our earlier ones in `folder`: all of them, or none.

    A file of the user's, or one of `inputs`, is never replaced or removed. Commands that write unrelated
    files into one folder each keep a `record` of their own. With a `part`, only those files and subfolders
    are written, and the writers of different parts wait for each other.
    """
    with _making(folder), _claiming(folder, wait=bool(part) or record != RECORD):
        if record == RECORD:
            refuse_earlier_release(folder)
        with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=folder) as scratch:
            yield Path(scratch)
            _move_in(Path(scratch), folder / record, part, identities(inputs))


def remove_written(folder: Path, record: str = RECORD) -> None:
    """Remove the files that a record lists, unless they were edited, and the folder if that empties it."""
    for name, then in written_in(folder, record).items():
        if then in (None, content_of(folder / name)):
            remove_file(folder / name, folder)
    remove_file(folder / record, folder.parent)


def refuse_earlier_release(folder: Path) -> None:
    """Some releases wrote results with no record of them, so we cannot tell their files from the user's."""
    holders = [path.parent for path in (*folder.glob(STUDY_FILE), *folder.glob(f"{SETS}/*/{STUDY_FILE}"))]
    if not (folder / RECORD).exists() and not all((holder / RECORD).exists() for holder in holders):
        cause = "this holds results that we have no record of, as an earlier release leaves them"
        raise InputError(f"{cause}; rename the folder, and run again", folder)


@contextmanager
def _making(folder: Path) -> Iterator[None]:
    """Make the folder, and take it away again if it is new and bad input leaves it empty."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        yield
    except InputError:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def _claiming(folder: Path, wait: bool) -> Iterator[None]:
    """Keep other writers out of the folder, and remove the scratch folders of those that were killed."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            message = "this folder is busy: another run is writing it; wait for that, or write elsewhere"
            raise InputError(message, folder) from None
        except OSError:
            pass  # This file system has no locks, so a scratch folder may be a living run's.
        else:
            for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
                shutil.rmtree(scratch, ignore_errors=True)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def reading_whole(folder: Path) -> Iterator[None]:
    """Refuse a folder of results whose files are partly replaced, before or during this block."""
    before = _recorded_below(folder)
    if None not in before.values():
        yield
        if _recorded_below(folder) == before:
            return
    message = "a run has replaced only some of these files; wait for it to end, or run it again"
    raise InputError(message, folder)


def _recorded_below(folder: Path) -> dict[Path, str | None]:
    """The record may be as far up as a suite's is from `sets/NAME/analysis`."""
    folder = folder.resolve()
    return {
        holder / name: checksum
        for holder in (folder, *folder.parents[:3])
        for name, checksum in (read_listing(holder / RECORD) or {}).items()
        if (holder / name).is_relative_to(folder)
    }


def written_in(folder: Path, record: str = RECORD, part: Collection[str] = ()) -> Listing:
    """The files that a record lists as ours, or those of them in a `part` of the folder."""
    listed = read_listing(folder / record) or {}
    return {name: then for name, then in listed.items() if _is_in(part, name) and then != UNKNOWN}


def read_listing(record: Path) -> Listing | None:
    """A folder may come from anyone, so a name that leads out of it is left out."""
    try:
        files = read_record(record)["files"].items()
    except (OSError, InputError, KeyError, AttributeError):
        return None
    return {name: checksum for name, checksum in files if not {"..", "/"} & set(PurePosixPath(name).parts)}


def content_of(path: Path) -> str | None:
    """A file's SHA-256, or where a link leads."""
    if path.is_symlink():
        return str(path.readlink())
    return sha256_of(path) if path.is_file() else None


def refusal_to_replace(path: Path) -> InputError:
    return InputError("mtdisparity did not write this, so it is kept; move it away, or write elsewhere", path)


def set_aside(file: Path, place: Path | None = None) -> None:
    """Keep a file that is to be made again: in `place`, or else beside it, as an edited one."""
    first = place or file.with_name(f"{file.name}.edited")
    first.parent.mkdir(parents=True, exist_ok=True)
    names = (first.with_name(f"{first.name}{number or ''}") for number in count())
    kept = file.rename(next(name for name in names if not os.path.lexists(name)))
    if not place:
        logger.warning("warning: %s had been edited; that version is now %s", file, kept.name)


def remove_file(path: Path, within: Path) -> None:
    """Remove a file, and the folders below `within` that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()


def _is_in(part: Collection[str], name: str) -> bool:
    return not part or name.partition("/")[0] in part


def _move_in(scratch: Path, record: Path, part: Collection[str], inputs: Collection[Hashable]) -> None:
    folder = record.parent
    new = {path.relative_to(scratch).as_posix(): content_of(path) for path in scratch.rglob("*")}
    new = {name: checksum for name, checksum in new.items() if checksum and _is_in(part, name)}
    listed = read_listing(record) or {}
    old = {name: then for name, then in listed.items() if _is_in(part, name)}
    now = {name: content_of(folder / name) for name in old}
    edited = {name for name, then in old.items() if then and now[name] not in (then, None)}
    for name in new:
        path = folder / name
        if not path.is_symlink():
            refuse_input(path, inputs)
        if os.path.lexists(path) and not now.get(name):
            raise refusal_to_replace(path)
        if in_the_way := next(filter(Path.is_file, path.parents), None):
            raise refusal_to_replace(in_the_way)
    for name in sorted(edited & new.keys()):
        set_aside(folder / name, folder / EARLIER / name if old[name] == UNKNOWN else None)
    # If we are killed now, the next run knows them as ours.
    write_listing(record, listed | dict.fromkeys(new))
    for name in old.keys() - new.keys() - edited:
        if now[name] and not is_input(folder / name, inputs):
            remove_file(folder / name, folder)
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (folder / name).is_symlink():
            (folder / name).unlink()
        shutil.move(scratch / name, folder / name)
    write_listing(
        record, {name: then for name, then in listed.items() if name not in old or then == UNKNOWN} | new
    )


def write_listing(record: Path, listing: Listing) -> None:
    write_record(record, {"files": dict(sorted(listing.items()))})
