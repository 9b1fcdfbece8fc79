"""A config file's values and the line of each key, within limits on what its aliases may expand to."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from mtdisparity.errors import InputError
from mtdisparity.options import Key, spell

MAX_DEPTH = 50
MAX_VALUES = 100_000
MAX_CHARACTERS = 1_000_000
TOO_DEEP = f"the config nests past the limit of {MAX_DEPTH} levels"
TOO_LARGE = (
    f"with its aliases written out, the config is past the limit of {MAX_VALUES:,} values "
    f"or {MAX_CHARACTERS:,} characters"
)


class _ConfigLoader(yaml.SafeLoader):
    """Keeps `no` (Norwegian), `on` and dates as text. The schema reads yes and no where it needs to."""

    def construct_bool_or_word(self, node: yaml.ScalarNode) -> bool | str:
        word: str = node.value
        return {"true": True, "false": False}.get(word.lower(), word)

    def construct_date_as_text(self, node: yaml.ScalarNode) -> str:
        return node.value


_ConfigLoader.add_constructor("tag:yaml.org,2002:bool", _ConfigLoader.construct_bool_or_word)
_ConfigLoader.add_constructor("tag:yaml.org,2002:timestamp", _ConfigLoader.construct_date_as_text)


def read_yaml(path: Path) -> tuple[dict[str, Any], dict[Key, int]]:
    try:
        if path.stat().st_size > 4 * MAX_CHARACTERS:
            raise InputError(f"{TOO_LARGE}; is this the right file?", path)
        loader = _ConfigLoader(path.read_bytes())
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError("a config is a list of `key: value` lines; see config/README.md", path)
        lines = _lines_of_keys(root, path)  # First, because merging aliases builds all that they expand to.
        return loader.construct_document(root), lines
    except OSError as error:
        raise InputError(f"cannot read the config: {error.strerror}", path) from error
    except RecursionError:
        raise InputError(TOO_DEEP, path) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, path) from error
    except yaml.YAMLError as error:
        raise InputError("this is not UTF-8 text; save the config as UTF-8", path) from error


def _syntax_error(error: yaml.MarkedYAMLError, path: Path) -> InputError:
    mark = error.problem_mark
    if mark and mark.buffer and mark.buffer[mark.pointer] == "\t":
        return InputError(
            "this is not valid YAML: a tab is not allowed here; use spaces", path, mark.line + 1
        )
    return InputError(f"this is not valid YAML: {error.problem}", path, mark.line + 1 if mark else None)


def _lines_of_keys(root: yaml.Node, path: Path) -> dict[Key, int]:
    lines: dict[Key, int] = {}
    characters = 0
    for key, line, node in _walk(root, (), (), path):
        if key in lines:  # YAML loaders keep the last one in silence.
            raise InputError(f"{spell(key)}: this key is given twice; remove one", path, line)
        lines[key] = line
        characters += len(str(key[-1])) + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if len(lines) > MAX_VALUES or characters > MAX_CHARACTERS:
            raise InputError(f"{TOO_LARGE}; use fewer aliases", path, lines[key[:1]])
    return lines


def _walk(
    node: yaml.Node, key: Key, above: tuple[yaml.Node, ...], path: Path
) -> Iterator[tuple[Key, int, yaml.Node]]:
    """Every value below `node`, as often as aliases repeat it, with its key and line."""
    if isinstance(node, yaml.ScalarNode):
        return
    for index, entry in enumerate(node.value):
        start, child = entry if isinstance(node, yaml.MappingNode) else (entry, entry)
        name, line = start.value if isinstance(node, yaml.MappingNode) else index, start.start_mark.line + 1
        if isinstance(name, list):
            raise InputError("a key must be a single word; put quotes around this one", path, line)
        if child is node or child in above:
            raise InputError(
                f"{spell((*key, name))}: this alias refers to itself; write the value out", path, line
            )
        if len(key) == MAX_DEPTH:
            raise InputError(TOO_DEEP, path, line)
        yield (*key, name), line, child
        yield from _walk(child, (*key, name), (*above, node), path)
