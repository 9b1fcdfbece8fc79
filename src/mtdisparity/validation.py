"""Checking values against the dataclass that declares them, with one message for the first mistake."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from mtdisparity.options import Key, OptionError, Options, as_values, suggest

T = TypeVar("T")

_UNKNOWN = ("unexpected_keyword_argument", "extra_forbidden")
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "sequence": "a list",
    "dict": "`key: value` lines",
    "dataclass": "`key: value` lines",
    "mapping": "`key: value` lines",
}
"""By the first word of pydantic's type of error."""


def validate(kind: type[T], values: Any, key: Key = ()) -> T:
    """`values` as a `kind`, with its defaults. `key` is where they stand among other options."""
    try:
        valid = _adapter(kind).validate_python(values)  # type: ignore[arg-type]
    except ValidationError as errors:
        # A misspelt key is also a missing one, and the spelling is the more useful news.
        error = min(errors.errors(), key=lambda error: error["type"] not in _UNKNOWN)
        place = error["loc"] if error["type"] in (*_UNKNOWN, "missing") else _within(values, error["loc"])
        raise OptionError((*key, *place), _explain(error, kind)) from None
    _refuse_truth_as_number(values, as_values(valid), key)
    return valid


def entry_type(formats: Mapping[str, type], **common: Any) -> Any:
    """The type of a mapping with the keys `common`, and any option of any of these formats' dataclasses."""
    keys = dict(common)
    for kind in formats.values():
        hints = get_type_hints(kind, include_extras=True)
        for entry in (entry for entry in fields(kind) if entry.metadata):
            shown = {"default": entry.default} if entry.default not in (MISSING, None, "", ()) else {}
            keys.setdefault(
                entry.name, Annotated[hints[entry.name], Field(**entry.metadata, json_schema_extra=shown)]
            )
    return with_config(Options.__pydantic_config__)(TypedDict("Entry", keys, total=False))  # type: ignore[operator, call-overload]


def schema_of(kind: type) -> dict[str, Any]:
    """The JSON Schema, with each definition written out where it is used."""
    schema = _adapter(kind).json_schema()
    definitions = schema.pop("$defs", {})

    def written_out(node: Any) -> Any:
        if isinstance(node, list):
            return list(map(written_out, node))
        if not isinstance(node, dict):
            return node
        own = {name: written_out(child) for name, child in node.items() if name != "$ref"}
        return written_out(definitions[node["$ref"].rpartition("/")[2]]) | own if "$ref" in node else own

    return written_out(schema)


def mapping_in(schema: Mapping[str, Any]) -> Mapping[str, Any]:
    """The part of an option's schema that has keys: its own, its entries', or its alternative to null."""
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    found = (mapping_in(one) for one in inner if isinstance(one, dict))
    return schema if "properties" in schema else next(filter(None, found), {})


@cache
def _adapter(kind: type) -> TypeAdapter:
    return TypeAdapter(kind)


def _refuse_truth_as_number(given: Any, valid: Any, key: Key) -> None:
    """Pydantic would read `true` as 1."""
    if isinstance(given, bool) and type(valid) in (int, float):
        raise OptionError(key, f"expected a number, not {json.dumps(given)}")
    if isinstance(given, dict) and isinstance(valid, dict):
        for name, value in given.items():
            _refuse_truth_as_number(value, valid.get(name), (*key, name))
    elif isinstance(given, list) and isinstance(valid, list):
        for index, pair in enumerate(zip(given, valid, strict=False)):
            _refuse_truth_as_number(*pair, (*key, index))


def _within(values: Any, place: Key) -> Key:
    """Without the parts that pydantic adds, such as the branch of a union."""
    for depth, part in enumerate(place):
        if not (
            part in values if isinstance(values, Mapping) else isinstance(values, list) and type(part) is int
        ):
            return place[:depth]
        values = values[part]
    return place


def _explain(error: Any, kind: type) -> str:
    name, value, context = error["type"], error["input"], error.get("ctx", {})
    found = json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)[:80]
    if name in _UNKNOWN:
        keys = mapping_in(schema_of(kind))["properties"]
        for part in error["loc"][:-1]:
            keys = mapping_in(keys[part]).get("properties", {}) if part in keys else keys
        return f"unknown key; {suggest(error['loc'][-1], keys)}"
    if name == "missing":
        return "this key is missing; add it"
    if name == "value_error":
        return str(context["error"])
    if name == "less_than_equal":
        return f"{found} is past the limit of {context['le']:,.0f}; lower it"
    if name == "too_short":
        return f"give at least {context['min_length']}"
    if expected := _EXPECTED.get(name.partition("_")[0]):
        is_quotable = expected == "text" and isinstance(value, int | float)
        return f"expected {expected}, not {found}{'; put it in quotes' * is_quotable}"
    return f"{error['msg'].replace('Input should be', 'it must be')}, not {found}"
