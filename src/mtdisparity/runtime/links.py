"""Folders of links, which give plain names to files in the hash-named folders."""

import os
from collections.abc import Mapping
from pathlib import Path


def write_links(links: Mapping[str, str]) -> None:
    """The links are relative, so that the project can move."""
    for name, target in links.items():
        link = Path(name)
        link.parent.mkdir(parents=True, exist_ok=True)
        place = Path(target).parent.resolve() / Path(target).name
        link.symlink_to(os.path.relpath(place, link.parent.resolve()))
