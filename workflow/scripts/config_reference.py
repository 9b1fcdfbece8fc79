"""Rewrites the end of config/README.md, the tables of keys, from the schemas."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mtdisparity.experiment.schema import config_schema, dereference, setting_schemas

MARKER = "<!-- `make docs` writes the rest of this page from workflow/schemas. -->\n"


def with_reference(page: str) -> str:
    keys = _keys(config_schema())
    sections = {name: child for name, child in keys.items() if _keys(child)}
    plain = config_schema() | {"properties": {name: keys[name] for name in keys if name not in sections}}
    parts = [
        _section("Top-level keys", "A key is shown with its default, if it has one.", _rows(plain)),
        *(_section(f"`{name}`", _introduction(child), _rows(child)) for name, child in sections.items()),
        _section("Settings", "For a model, or for one system.", _rows({"properties": setting_schemas()})),
    ]
    return page.partition(MARKER)[0] + MARKER + "".join(parts)


def _section(heading: str, introduction: str, rows: Iterator[str]) -> str:
    return "\n".join(["", f"## {heading}", "", introduction, "", "| key | meaning |", "|---|---|", *rows, ""])


def _introduction(schema: dict[str, Any]) -> str:
    return schema["description"] + " Each entry has:" * ("items" in schema)


def _entry(schema: dict[str, Any]) -> dict[str, Any]:
    """For a list, the schema of each of its entries."""
    return dereference(schema.get("items", schema))


def _keys(schema: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Those of a mapping. A system's settings have a table of their own."""
    properties = _entry(schema).get("properties", {})
    return {
        name: dereference(child)
        for name, child in properties.items()
        if properties is setting_schemas() or child is not setting_schemas().get(name)
    }


def _rows(schema: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for name, child in _keys(schema).items():
        required = "Required. " * (name in _entry(schema).get("required", ()))
        meaning = child["description"].replace("|", "&#124;")
        yield f"| `{prefix}{name}{_default(child)}` | {required}{meaning} |"
        yield from _rows(child, f"{prefix}{name}{'[]' * ('items' in child)}.")


def _default(schema: dict[str, Any]) -> str:
    value = schema.get("default")
    if value is None or value in ([], {}):
        return ""
    return f": {value if isinstance(value, str) else json.dumps(value)}"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_reference(path.read_text(encoding="utf-8")), encoding="utf-8")
