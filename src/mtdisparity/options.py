"""Declaring an option once: its type, default, bounds and description.

Options are the fields of plain dataclasses, so that declaring them imports nothing slow. `validation` checks
values against them, and the flags, the config's reference and its JSON Schema are made from them.
"""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, TypeVar

from mtdisparity.errors import InputError

Key = tuple[str | int, ...]
"""An option's place, such as ("systems", 0, "name")."""
T = TypeVar("T")


class OptionError(InputError):
    """A wrong option. Whoever knows where it was written adds the file and line, or the argument's name."""

    def __init__(self, key: Key, cause: str, set_name: str | None = None) -> None:
        super().__init__(f"{spell(key)}: {cause}" if key else cause)
        self.key, self.cause, self.set_name = key, cause, set_name

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a worker can hand it to its parent."""
        return type(self), (self.key, self.cause, self.set_name)


@contextmanager
def blaming(key: Key) -> Iterator[None]:
    """Bad input in this block is the fault of that option."""
    try:
        yield
    except InputError as error:
        raise OptionError(key, str(error)) from None


class Options:
    """The base of a dataclass whose fields are options."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}

    def as_values(self) -> dict[str, Any]:
        entries = fields(self)  # type: ignore[arg-type]
        return {one.metadata.get("alias", one.name): as_values(getattr(self, one.name)) for one in entries}


def option(description: str, default: Any = MISSING, **rules: Any) -> Any:
    """A field. A callable `default` makes the default value.

    `rules` are those of pydantic's `Field`, such as `ge`. `argument` names the flag and the API's argument.
    """
    metadata = {"description": description, **rules}
    if callable(default):
        return field(default_factory=default, metadata=metadata)
    return field(default=default, metadata=metadata)


def as_values(value: Any) -> Any:
    """Options as mappings and lists, ready for JSON."""
    if isinstance(value, Options):
        return value.as_values()
    if isinstance(value, Mapping):
        return {name: as_values(item) for name, item in value.items()}
    return list(map(as_values, value)) if isinstance(value, list | tuple) else value


def merged(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later values replace earlier ones as in Snakemake: mappings key by key, everything else whole."""
    values: dict[str, Any] = {}
    for layer in layers:
        for name, value in layer.items():
            are_mappings = isinstance(value, dict) and isinstance(values.get(name), dict)
            values[name] = merged(values[name], value) if are_mappings else value
    return values


@dataclass(frozen=True)
class Prepared:
    """An annotation: the value goes through this function first, which may refuse it with an InputError."""

    function: Callable[[Any], Any]
    also_takes: tuple[str, ...] = ()
    """The JSON types of the short forms that it expands."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_before_validator_function(self.function, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return (
            {"anyOf": [handler(schema), {"type": list(self.also_takes)}]}
            if self.also_takes
            else handler(schema)
        )


@dataclass(frozen=True, eq=False)
class Choice:
    """An annotation: the value is a name in this registry."""

    names: Collection[str]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return Prepared(self._check).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {"enum": list(self.names)}

    def _check(self, value: Any) -> Any:
        if value not in list(self.names):
            raise InputError(f"{value!r} is not allowed; {suggest(value, self.names)}")
        return value


def as_list(value: Any) -> Any:
    """One value stands for a list of one."""
    return value if value is None or isinstance(value, list | tuple) else [value]


def as_path(value: Any) -> Any:
    if value == "":
        raise InputError("the path is empty; name a file")
    return os.fspath(value) if isinstance(value, os.PathLike) else value


OneOrMore = Annotated[list[T], Prepared(as_list, ("string",))]
File = Annotated[str, Prepared(as_path)]


def spell(key: Key) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")


def suggest(word: object, choices: Iterable[str]) -> str:
    """The end of a message about a `word` that is not among `choices`."""
    names = list(choices)
    if close := get_close_matches(str(word), names, n=1):
        return f"did you mean {close[0]}?"
    return f"choose from {', '.join(names)}" if names else "none is defined"
