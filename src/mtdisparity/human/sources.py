"""The files that an entry of the config's `judgments` names. The workflow imports this, so it stays light."""

from collections.abc import Callable, Mapping
from typing import Any


def resolve_paths(entry: Mapping[str, Any], resolve: Callable[[str], str]) -> dict[str, Any]:
    """The entry with `path` as a list, and every file name put through `resolve`."""
    paths = [entry["path"]] if isinstance(entry["path"], str) else entry["path"]
    documents = {"documents": resolve(entry["documents"])} if entry.get("documents") else {}
    return {**entry, "path": [resolve(path) for path in paths], **documents}


def files_named_by(entry: Mapping[str, Any]) -> list[str]:
    resolved = resolve_paths(entry, str)
    return [*resolved["path"], *filter(None, [resolved.get("documents")])]
