"""Keeping keys and the user's folders out of what we write.

Any part of a shell command or a download address may be a key, so we write only a reference to it, such as
`judge.sh@3fa9c2d1e0b4`. The text itself goes into an environment variable named by that hash, which the
workflow's jobs inherit. A cluster job loads the Snakefile again, and so sets it again.
"""

import hashlib
import os
import re
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mtdisparity.errors import InputError

COMMAND_PREFIX = "command:"
VARIABLE_PREFIX = "MTDISPARITY_SECRET_"
_REFERENCE = re.compile(r"[\w.+-]+@([0-9a-f]{12})")
_BARE_NAME = re.compile(r"(\./)?[\w.+-]*")
_LIKELY_KEY = re.compile(r"(?<==)[\w.+%-]{8,}|(?=[\w.+%-]*\d)[\w.+%-]{8,}")


def conceal_command(command: str) -> str:
    """The reference to a shell command. A program's name alone holds no key, and stands for itself."""
    if _BARE_NAME.fullmatch(command):
        return command
    program = next((word for word in _words(command) if not re.match(r"\w+=|[({]$", word)), "")
    return _reference(program.rpartition("/")[2], command)


def conceal_address(url: str) -> str:
    """The reference to a URL, which shows its host alone."""
    host = ""
    # A password with a bare slash in it would be taken for the host.
    with suppress(ValueError):
        host = urlsplit(f"//{url.partition('://')[2].rpartition('@')[2]}").hostname or ""
    return _reference(host if url.count("@") <= url.partition("?")[0].count("@") else "", url)


def reveal(text: str) -> str:
    """The command or address behind a reference. Any other text is returned as it is."""
    if not (variable := variable_of(text)):
        return text
    if variable not in os.environ:
        cause = f"{text} stands for a command or address that was not stored, since it may hold a key"
        raise InputError(f"{cause}; put it in the environment variable {variable}")
    return os.environ[variable]


def variable_of(text: str) -> str | None:
    """The environment variable behind a reference, or None for any other text."""
    found = _REFERENCE.fullmatch(text.removeprefix(COMMAND_PREFIX))
    return VARIABLE_PREFIX + found[1] if found else None


def concealed(settings: Any) -> Any:
    """A copy of a setting, or of nested ones, with a reference for each command and address."""
    return _map_texts(settings, _conceal_setting)


def without_folders(settings: Any) -> Any:
    """A copy in which a path is relative to the working folder, or else is only the file's name."""
    return _map_texts(settings, lambda text, _: _short_path(text))


def redacted(message: str) -> str:
    """Another program's message, without the words of our commands and addresses that look like keys."""
    secrets = (os.environ[name] for name in os.environ if name.startswith(VARIABLE_PREFIX))
    words = (word for secret in secrets for word in _words(secret) if not os.path.exists(word))  # noqa: PTH110
    for key in sorted({key for word in words for key in _LIKELY_KEY.findall(word)}, key=len, reverse=True):
        message = message.replace(key, "***")
    return message


def _reference(name: str, secret: str) -> str:
    if _REFERENCE.fullmatch(secret):
        return secret
    digest = hashlib.sha256(os.fsencode(secret)).hexdigest()[:12]
    os.environ[VARIABLE_PREFIX + digest] = secret
    return f"{name if name and _BARE_NAME.fullmatch(name) else 'withheld'}@{digest}"


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:
        return []


def _conceal_setting(text: str, key: object) -> str:
    if key == "command":
        return conceal_command(text)
    if key == "url":
        return conceal_address(text)
    if found := re.fullmatch(rf"((?:[^=:]+=)?{COMMAND_PREFIX})(.+)", text, re.DOTALL):
        return found[1] + conceal_command(found[2])
    if text.startswith("{") and re.search(r"\bcommand\W?\s*:", text):  # A metric's mapping, as one string.
        return _reference("metric", text)
    return text


def _short_path(text: str) -> str:
    if not text.startswith(("/", "~/", "../")):
        return text
    path = Path(os.path.normpath(Path(text).expanduser().absolute()))
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else path.name


def _map_texts(value: Any, change: Callable[[str, object], str], key: object = None) -> Any:
    if isinstance(value, Mapping):
        return {_map_texts(name, change): _map_texts(inner, change, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_map_texts(inner, change) for inner in value]
    return change(value, key) if isinstance(value, str) else value
