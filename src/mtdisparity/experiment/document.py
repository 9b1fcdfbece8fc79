"""Config files as written: reading and merging them, and pointing at the line of a key."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from mtdisparity.errors import InputError
from mtdisparity.experiment.yaml_file import read_yaml
from mtdisparity.options import Key, OptionError, merged, spell

NUMBER_OR_KEYWORD = re.compile(r"-?\d{1,18}(\.\d+)?|[Tt]rue|[Ff]alse|null")


@dataclass
class Document:
    """A config's values, and the file and line that each key came from."""

    path: Path
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[Key, tuple[str, int | None]] = field(default_factory=dict)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Add the file and line to the error of a wrong option."""
        try:
            yield
        except OptionError as error:
            raise self.error(error.key, error.cause, error.set_name) from None

    def error(self, key: Key, message: str, set_name: str | None = None) -> InputError:
        """It points at the set's own key before the shared one, and else at the nearest key above."""
        above = (key[:end] for end in range(len(key), 0, -1))
        known = next(
            (one for part in above for one in (("sets", set_name or "", *part), part) if one in self.places),
            None,
        )
        place = self.places[known] if known else (str(self.path), None)
        return InputError(f"{spell(key)}: {message}" if key else message, *place)

    def key_of(self, value: str) -> Key:
        """Where `value` first stands, or nowhere."""
        return next((key for key, leaf in _leaves(self.values, ()) if leaf == value), ())

    def update(self, other: "Document") -> None:
        """Merge as Snakemake does: mappings key by key, everything else whole."""
        self.values = merged(self.values, other.values)
        self.places.update(other.places)

    def only(self, names: Iterable[str]) -> "Document":
        kept = set(names) & set(self.values)
        places = {key: place for key, place in self.places.items() if key[0] in kept}
        return Document(self.path, {name: self.values[name] for name in sorted(kept)}, places)


def read_document(path: Path) -> Document:
    values, lines = read_yaml(path)
    return Document(path, values, {key: (str(path), line) for key, line in lines.items()})


def from_command_line(overrides: Mapping[str, Any]) -> Document:
    values = _restore_types(dict(overrides))
    document = Document(Path("--config"), values)
    document.places = {key: ("--config", None) for key, _ in _leaves(values, ()) if key}
    return document


def _restore_types(value: Any) -> Any:
    """Snakemake leaves everything inside `--config key={...}` a string."""
    if isinstance(value, dict):
        return {name: _restore_types(item) for name, item in value.items()}
    if isinstance(value, Path):
        return str(value)
    if isinstance(value, list):
        return [_restore_types(item) for item in value]
    return yaml.safe_load(value) if isinstance(value, str) and NUMBER_OR_KEYWORD.fullmatch(value) else value


def _leaves(value: Any, key: Key) -> list[tuple[Key, Any]]:
    if not isinstance(value, dict | list) or not value:
        return [(key, value)]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for name, item in items for leaf in _leaves(item, (*key, name))]
