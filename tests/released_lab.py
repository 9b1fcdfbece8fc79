"""What each release offered and stored, and the same view of today's code.

released/<release>/project is a folder as that release left it. To keep it small, most logs and tables are
left out, and so are figures, reports, and the work files that no trained system needs.
"""

import argparse
import inspect
import json
from pathlib import Path

import yaml

import mtdisparity
from mtdisparity.cli import build_parser
from mtdisparity.experiment.keys import Config
from mtdisparity.validation import schema_of

RELEASED = Path(__file__).parent / "released"
RELEASES = sorted(path.parent.name for path in RELEASED.glob("*/project"))
INTERFACE = yaml.safe_load((RELEASED / "interface.yaml").read_bytes())


def subparser(command):
    parser = build_parser(command)
    (commands,) = (action for action in parser._actions if isinstance(action, argparse._SubParsersAction))
    return commands.choices[command]


def arguments_of(command):
    """By flag, or by position."""
    found, position = {}, 0
    for action in subparser(command)._actions:
        position += not action.option_strings
        choices = action.choices and sorted(action.choices)
        traits = {"required": action.required or None, "nargs": action.nargs, "choices": choices}
        for name in set(action.option_strings or [f"#{position}"]) - {"-h", "--help"}:
            found[name] = {key: value for key, value in traits.items() if value is not None}
    return dict(sorted(found.items()))


def config_keys(schema=None, prefix=""):
    """Each key's dotted name, with the values that it allows if they are few."""
    schema = schema or schema_of(Config)
    found = {}
    nested = [schema.get("items"), schema.get("additionalProperties")]
    for child in [*nested, *schema.get("anyOf", []), *schema.get("oneOf", [])]:
        if isinstance(child, dict) and child:
            found |= config_keys(child, prefix)
    for name, child in schema.get("properties", {}).items():
        found[prefix + name] = child.get("enum")
        found |= config_keys(child, f"{prefix}{name}.")
    return found


def parameters_of(function):
    """Each parameter's kind, and its default if it has one."""
    parameters = inspect.signature(getattr(mtdisparity, function)).parameters
    found = {
        name: [parameter.kind.name, *([] if parameter.default is parameter.empty else [parameter.default])]
        for name, parameter in parameters.items()
    }
    return json.loads(json.dumps(found, default=repr))  # A stored interface has lists for tuples.
