"""Every documented command, flag, config key and API argument is still there, and asks for no more."""

import pytest
from released_lab import INTERFACE, arguments_of, config_keys, parameters_of

# Each number of values that a flag took, and those that accept at least the same.
WIDER = {None: (None, "?", "+", "*"), "+": ("+", "*"), 2: (2, "+", "*")}


@pytest.mark.parametrize(("command", "arguments"), INTERFACE["commands"].items())
def test_a_command_accepts_what_it_did(command, arguments):
    current = arguments_of(command)
    assert arguments.keys() <= current.keys()
    for name, now in current.items():
        then = arguments.get(name, {})
        assert then.get("required") or not now.get("required"), name
        if name in arguments:
            assert now.get("nargs") in WIDER.get(then.get("nargs"), [then.get("nargs")]), name
            assert "choices" not in now or set(then.get("choices", ["anything"])) <= set(now["choices"]), name


def test_every_config_key_allows_what_it_did():
    current = config_keys()
    assert INTERFACE["config"].keys() <= current.keys()
    for key, values in INTERFACE["config"].items():
        assert current[key] is None or set(values or ["anything"]) <= set(current[key]), key


@pytest.mark.parametrize(("function", "parameters"), INTERFACE["api"].items())
def test_a_function_takes_its_arguments_in_their_places_with_their_defaults(function, parameters):
    current = parameters_of(function)
    positional = [name for name, (kind, *_) in parameters.items() if "POSITIONAL" in kind]
    assert list(current)[: len(positional)] == positional
    for name, then in parameters.items():
        assert current[name][: len(then)] == then, name
    for kind, *default in (current[name] for name in current.keys() - parameters.keys()):
        assert default or kind == "VAR_KEYWORD"
