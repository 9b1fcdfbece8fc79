"""Checking a config against workflow/schemas, and filling in its defaults."""

import copy
import json
import math
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from mtdisparity.experiment.document import LOADER, Document, Key, suggest
from mtdisparity.judgments.importers import FORMATS
from mtdisparity.shipped import shipped_path
from mtdisparity.smt.tuning.registry import OBJECTIVES, TUNERS
from mtdisparity.study.campaigns import CAMPAIGNS

FORMAT_VERSION = 1
TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "`key: value` lines",
    "string": "text",
}

# JSON Schema counts 5.0 as a whole number and NaN as within any bounds.
Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: type(value) is int,
            "number": lambda _, value: type(value) in (int, float) and math.isfinite(value),
        }
    ),
)


@cache
def config_schema() -> dict[str, Any]:
    folder = shipped_path("workflow/schemas")
    schema = yaml.load((folder / "config.schema.yaml").read_bytes(), LOADER)
    for path in sorted(set(folder.glob("*.schema.yaml")) - {folder / "config.schema.yaml"}):
        part = yaml.load(path.read_bytes(), LOADER)
        schema["properties"].update(part["properties"])
        schema["$defs"].update(part.get("$defs", {}))
    keys, settings = schema["properties"], schema["$defs"]["settings"]["properties"]
    keys["systems"]["items"]["properties"].update(settings)
    # These choices come from the registries, so that a new one needs no line in a schema.
    keys["judgments"]["items"]["properties"]["format"]["enum"] = list(FORMATS)
    keys["campaign"]["properties"]["format"]["enum"] = list(CAMPAIGNS)
    settings["tuner"]["enum"], settings["tuning_metric"]["enum"] = list(TUNERS), list(OBJECTIVES)
    return schema


def setting_schemas() -> dict[str, dict[str, Any]]:
    return config_schema()["$defs"]["settings"]["properties"]


def default_settings() -> dict[str, Any]:
    return {name: schema["default"] for name, schema in setting_schemas().items()}


def dereference(schema: dict[str, Any]) -> dict[str, Any]:
    if "$ref" not in schema:
        return schema
    target = dereference(config_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    return {**target, **{name: value for name, value in schema.items() if name != "$ref"}}


def check_config(document: Document) -> None:
    """Refuse a config that breaks the schema, and complete one that keeps to it."""
    version = document.values.get("format_version")
    if isinstance(version, str):
        message = f'"{version}" is text; write the number {FORMAT_VERSION}, without quotes'
        raise document.error(("format_version",), message)
    if type(version) is int and version > FORMAT_VERSION:
        message = f"version {version} is newer than this mtdisparity reads ({FORMAT_VERSION}); upgrade it"
        raise document.error(("format_version",), message)
    document.values = check_value(document, (), document.values, config_schema())


def check_value(document: Document, key: Key, value: Any, schema: dict[str, Any]) -> Any:
    value = _complete(value, schema)
    errors = list(Validator({**schema, "$defs": config_schema()["$defs"]}).iter_errors(value))
    # A misspelt key is also a missing one; the spelling is the more useful news.
    error = next((error for error in errors if error.validator == "additionalProperties"), None)
    if error := error or best_match(errors):
        below, message = _explain(error)
        raise document.error((*key, *error.absolute_path, *below), message)
    return value


def _complete(value: Any, schema: dict[str, Any]) -> Any:
    """Add defaults, read yes and no, and make a list of a lone string where the schema takes either."""
    schema = dereference(schema)
    if isinstance(value, str) and schema.get("type") == "boolean":
        return yaml.SafeLoader.bool_values.get(value.lower(), value)
    if isinstance(value, str) and schema.get("type") == ["array", "string"]:
        value = [value]
    if isinstance(value, list):
        return [_complete(item, schema.get("items", {})) for item in value]
    if not isinstance(value, dict):
        return value
    properties = schema.get("properties", {})
    others = schema.get("additionalProperties") or {}
    value = {str(name): item for name, item in value.items()}
    for name, child in properties.items():
        # Settings get their defaults last, after the system and its model have had their say.
        if "default" in dereference(child) and child is not setting_schemas().get(name):
            value.setdefault(name, copy.deepcopy(dereference(child)["default"]))
    return {
        name: _complete(item, properties.get(name, others if isinstance(others, dict) else {}))
        for name, item in value.items()
    }


def _explain(error: ValidationError) -> tuple[Key, str]:
    schema: Any = error.schema
    rule: Any = error.validator_value
    value: Any = error.instance
    found = json.dumps(value, ensure_ascii=False, default=str)[:80]
    match error.validator:
        case "additionalProperties":
            unknown = next(name for name in value if name not in schema.get("properties", {}))
            return (unknown,), f"unknown key; {suggest(unknown, schema.get('properties', {}))}"
        case "required":
            return (next(name for name in rule if name not in value),), "this key is missing; add it"
        case "type":
            types = [rule] if isinstance(rule, str) else rule
            quotable = "string" in types and not isinstance(value, dict | list | None)
            wanted = " or ".join(TYPE_NAMES[name] for name in types)
            return (), f"expected {wanted}, not {found}{'; put it in quotes' if quotable else ''}"
        case "enum":
            return (), f"{found} is not allowed; {suggest(value, map(str, rule))}"
        case "pattern" if "title" in schema:
            return (), f"expected {schema['title']}, not {found}"
    return (), error.message
