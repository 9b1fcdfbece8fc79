"""Where the votes for a results folder are kept: those for `out` are in `judging/out` beside it."""

from glob import escape
from pathlib import Path

from mtdisparity.judgments.votes import HUMAN
from mtdisparity.study.layout import SETS
from mtdisparity.study.specification import Context

SAMPLE_FILE, DATABASE_FILE = "sample.json", "votes.sqlite"
CONFIGURED_SAMPLE = f"judging/{SAMPLE_FILE}"
"""Within a results folder, the sample that the workflow draws by its config."""


def databases_of(context: Context) -> list[Path]:
    """Every database whose votes may count, as far as that is known before the texts are read."""
    if context.database or not context.results:
        return [Path(context.database)] if context.database else []
    home = find_home(Path(context.results))
    return [home / DATABASE_FILE] if home else other_databases(Path(context.results))


def find_home(folder: Path) -> Path | None:
    """It goes by the folder's path alone, so the answer is the same from any current folder."""
    folder = folder.resolve()
    homes = (_home(folder, beside) for beside in (folder, *folder.parents) if beside.name)
    return next(
        (home for home in homes if (home / SAMPLE_FILE).is_file() or (home / DATABASE_FILE).is_file()), None
    )


def other_databases(folder: Path) -> list[Path]:
    """Those in the nearest `judging` that has any. A set's folder gets only those of sets with its name."""
    folder = folder.resolve()
    last = f"{SETS}/{escape(folder.name)}" if folder.parent.name == SETS else "*"
    for above in folder.parents:
        patterns = (f"judging/{'*/' * depth}{last}/{DATABASE_FILE}" for depth in range(3))
        if found := sorted(path for pattern in patterns for path in above.glob(pattern)):
            return list(map(_shortened, found))
    return []


def plan_path(database: Path, kind: str = HUMAN) -> Path:
    """Where the plan for people, or for a model, is saved."""
    name = SAMPLE_FILE if database.name == DATABASE_FILE else f"{database.stem}.{SAMPLE_FILE}"
    return database.with_name(name if kind == HUMAN else f"{kind}.{name}")


def new_home(folder: Path) -> Path:
    """Beside the folder, or beside a suite's folder or a `results` that holds it and may be deleted whole."""
    outermost = folder = folder.resolve()
    if folder.parent.name == SETS and (folder.parents[1] / "report.html").exists():
        outermost = folder.parents[1]
    for results in (outermost.parent, Path("results").resolve()):
        if results.name == "results" and outermost.is_relative_to(results):
            outermost = results
    return _home(folder, outermost)


def _home(folder: Path, beside: Path) -> Path:
    name = "judging-votes" if beside.name.casefold() == "judging" else "judging"
    return _shortened(beside.parent / name / folder.relative_to(beside.parent))


def _shortened(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
