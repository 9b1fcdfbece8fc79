"""Rewrites the end of config/README.md, the tables of keys, from the schemas."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mtdisparity.experiment.schema import config_schema, dereference, setting_schemas

MARKER = "<!-- `make docs` writes the rest of this page from workflow/schemas. -->\n"


def with_reference(page: str) -> str:
    tables = [
        *_tables("Top-level keys", "", config_schema()),
        *_tables(
            "Settings",
            "",
            {"description": "For a model, or for one system.", "properties": setting_schemas()},
        ),
    ]
    return page.partition(MARKER)[0] + MARKER + "".join(f"\n{table}\n" for table in tables)


def _tables(heading: str, prefix: str, schema: dict[str, Any]) -> Iterator[str]:
    properties = schema["properties"]
    keys = {
        name: dereference(child)
        for name, child in properties.items()
        if properties is setting_schemas() or child is not setting_schemas().get(name)
    }
    sections = {name: child for name, child in keys.items() if "properties" in child.get("items", child)}
    rows = []
    for name, child in keys.items():
        key = f"[`{name}`](#{prefix.replace('.', '')}{name})" if name in sections else f"`{name}`"
        default = "required" if name in schema.get("required", ()) else _default(child)
        rows.append(f"| {key} | {default} | {child['description'].replace('|', '&#124;')} |")
    introduction = [schema["description"], ""] if "description" in schema else []
    yield "\n".join(
        [f"## {heading}", "", *introduction, "| key | default | meaning |", "|---|---|---|", *rows]
    )
    for name, child in sections.items():
        listed = " A list; each entry has these keys." if "items" in child else ""
        section = child.get("items", child) | {"description": child["description"] + listed}
        yield from _tables(f"`{prefix}{name}`", f"{prefix}{name}.", section)


def _default(schema: dict[str, Any]) -> str:
    value = schema.get("default")
    if value is None or value in ([], {}):
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_reference(path.read_text(encoding="utf-8")), encoding="utf-8")
