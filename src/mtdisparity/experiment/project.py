"""Starting a project outside the repository."""

import logging
import shutil
from pathlib import Path

from mtdisparity.shipped import shipped_path

logger = logging.getLogger(__name__)


def init_project(folder: Path) -> None:
    """Copy the shipped configs to `folder`/config, leaving every file that is already there."""
    source = shipped_path("config")
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        target = folder / "config" / path.relative_to(source)
        if target.exists():
            logger.info("Kept %s as it is.", target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    logger.info("Edit %s (README.md beside it explains every key),", folder / "config" / "config.yaml")
    logger.info("then start `mtdisparity run` in %s.", folder.resolve())
