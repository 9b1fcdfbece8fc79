"""Writes the tables of keys in config/README.md, and the config's JSON Schema, from the options' fields."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from mtdisparity.experiment.keys import Config
from mtdisparity.experiment.settings import TITLES, ModelSettings
from mtdisparity.shipped import shipped_path
from mtdisparity.validation import mapping_in, schema_of

PAGE, SCHEMA = shipped_path("config/README.md"), shipped_path("workflow/schemas/config.schema.yaml")
MARKER = "<!-- `make docs` writes the rest of this page. -->\n"
Schema = Mapping[str, Any]


def config_schema() -> dict[str, Any]:
    schema = schema_of(Config)
    del schema["properties"]["context"], schema["properties"]["name"]["default"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def schema_file() -> str:
    heading = "# `make docs` writes this from the options' fields, for editors.\n"
    return heading + yaml.safe_dump(
        json.loads(json.dumps(config_schema())), default_flow_style=None, width=120
    )


def with_reference(page: str) -> str:
    keys = config_schema()["properties"]
    sections = {name: child for name, child in keys.items() if _keys(child)}
    plain = {"properties": {name: keys[name] for name in keys if name not in sections}}
    parts = [
        _section("Top-level keys", "A key is shown with its default, if it has one.", _rows(plain)),
        *(_section(f"`{name}`", _introduction(child), _rows(child)) for name, child in sections.items()),
        _section(
            "Settings", "For a model, or for one system.", _rows(schema_of(ModelSettings), with_settings=True)
        ),
    ]
    return page.partition(MARKER)[0] + MARKER + "".join(parts)


def _section(heading: str, introduction: str, rows: Iterator[str]) -> str:
    return "\n".join(["", f"## {heading}", "", introduction, "", "| key | meaning |", "|---|---|", *rows, ""])


def _introduction(schema: Schema) -> str:
    return schema["description"] + " Each entry has:" * ("items" in schema)


def _keys(schema: Schema, with_settings: bool = False) -> dict[str, Schema]:
    """A system's settings have a table of their own."""
    keys = mapping_in(schema).get("properties", {})
    has_settings = TITLES.keys() <= keys.keys() and not with_settings
    return {name: child for name, child in keys.items() if not (has_settings and name in TITLES)}


def _rows(schema: Schema, prefix: str = "", with_settings: bool = False) -> Iterator[str]:
    for name, child in _keys(schema, with_settings).items():
        required = "Required. " * (name in mapping_in(schema).get("required", ()))
        meaning = child["description"].replace("|", "&#124;")
        yield f"| `{prefix}{name}{_default(child)}` | {required}{meaning} |"
        yield from _rows(child, f"{prefix}{name}{'[]' * ('items' in child)}.")


def _default(schema: Schema) -> str:
    value = schema.get("default")
    if value is None or value in ([], {}, ""):
        return ""
    return f": {value if isinstance(value, str) else json.dumps(value)}"


if __name__ == "__main__":
    PAGE.write_text(with_reference(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
    SCHEMA.write_text(schema_file(), encoding="utf-8")
