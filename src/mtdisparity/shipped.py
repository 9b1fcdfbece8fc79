"""Where the workflow, the configs and the resources are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def shipped_path(relative: str = "") -> Path:
    """`relative` is a path from the repository's root, such as "resources/paper"."""
    packaged = PACKAGE / "shipped_files"
    return (packaged if packaged.is_dir() else PACKAGE.parents[1]) / relative
