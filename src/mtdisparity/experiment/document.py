"""Config files as written: reading and merging them, and pointing at the line of a key."""

import copy
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from mtdisparity.errors import InputError

Key = tuple[str | int, ...]
"""A place in the config, such as ("systems", 0, "name")."""

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
NUMBER_OR_KEYWORD = re.compile(r"-?\d{1,18}(\.\d+)?|[Tt]rue|[Ff]alse|null")


class _ConfigLoader(yaml.SafeLoader):
    """Keeps `no` (Norwegian), `on` and dates as text. The schema reads yes and no where it needs to."""

    def construct_bool_or_word(self, node: yaml.ScalarNode) -> bool | str:
        word: str = node.value
        return {"true": True, "false": False}.get(word.lower(), word)

    def construct_date_as_text(self, node: yaml.ScalarNode) -> str:
        return node.value


_ConfigLoader.add_constructor("tag:yaml.org,2002:bool", _ConfigLoader.construct_bool_or_word)
_ConfigLoader.add_constructor("tag:yaml.org,2002:timestamp", _ConfigLoader.construct_date_as_text)


@dataclass
class Document:
    """The config's values, and the file and line that each key came from."""

    path: Path
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[Key, tuple[str, int | None]] = field(default_factory=dict)

    def error(self, key: Key, message: str) -> InputError:
        known = next((key[:end] for end in range(len(key), 0, -1) if key[:end] in self.places), None)
        place = self.places[known] if known else (str(self.path), None)
        return InputError(f"{spell(key)}: {message}" if key else message, *place)

    def key_of(self, value: str) -> Key:
        """Where `value` first stands, or nowhere."""
        return next((key for key, leaf in _leaves(self.values, ()) if leaf == value), ())

    def update(self, other: "Document") -> None:
        """Merge as Snakemake does: mappings key by key, everything else whole."""
        _merge(self.values, other.values)
        self.places.update(other.places)

    def only(self, names: Iterable[str]) -> "Document":
        kept = set(names) & set(self.values)
        places = {key: place for key, place in self.places.items() if key[0] in kept}
        return Document(self.path, {name: self.values[name] for name in sorted(kept)}, places)


def spell(key: Key) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key).lstrip(".")


def suggest(word: object, choices: Iterable[str]) -> str:
    """The end of a message about a `word` that is not among `choices`."""
    names = list(choices)
    if close := get_close_matches(str(word), names, n=1):
        return f"did you mean {close[0]}?"
    return f"choose from {', '.join(names)}" if names else "none is defined"


def read_document(path: Path) -> Document:
    document = Document(path)
    try:
        content = path.read_bytes()
        root = yaml.compose(content, LOADER)
        document.values = yaml.load(content, _ConfigLoader)
    except OSError as error:
        raise InputError(f"cannot read the config: {error.strerror}", path) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"this is not valid YAML: {error.problem}", path, line) from error
    except yaml.YAMLError as error:
        raise InputError("this is not UTF-8 text; save the config as UTF-8", path) from error
    if root is None or not isinstance(document.values, dict):
        raise InputError("a config is a list of `key: value` lines; see config/README.md", path)
    _record_places(root, (), document)
    return document


def from_command_line(overrides: Mapping[str, Any]) -> Document:
    values = _restore_types(dict(overrides))
    document = Document(Path("--config"), values)
    document.places = {key: ("--config", None) for key, _ in _leaves(values, ()) if key}
    return document


def _record_places(node: yaml.Node, key: Key, document: Document, above: tuple[yaml.Node, ...] = ()) -> None:
    if node in above:
        raise document.error(key, "this alias refers to itself; write the value out")
    children: Sequence[tuple[str | int, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        children = [(str(name.value), name, value) for name, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(index, item, item) for index, item in enumerate(node.value)]
    for name, start, child in children:
        repeated = (*key, name) in document.places
        document.places[(*key, name)] = (str(document.path), start.start_mark.line + 1)
        if repeated:  # YAML loaders keep the last one in silence.
            raise document.error((*key, name), "this key is given twice; remove one")
        _record_places(child, (*key, name), document, (*above, node))


def _merge(values: dict[str, Any], update: Mapping[str, Any]) -> None:
    for name, value in update.items():
        if isinstance(value, dict) and isinstance(values.get(name), dict):
            values[name] = dict(values[name])  # A YAML anchor may share it with another key.
            _merge(values[name], value)
        else:
            values[name] = copy.deepcopy(value)


def _restore_types(value: Any) -> Any:
    """Snakemake leaves everything inside `--config key={...}` a string."""
    if isinstance(value, dict):
        return {name: _restore_types(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_restore_types(item) for item in value]
    return yaml.safe_load(value) if isinstance(value, str) and NUMBER_OR_KEYWORD.fullmatch(value) else value


def _leaves(value: Any, key: Key) -> list[tuple[Key, Any]]:
    if not isinstance(value, dict | list) or not value:
        return [(key, value)]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for name, item in items for leaf in _leaves(item, (*key, name))]
