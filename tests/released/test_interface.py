"""Every command, flag, config key and API argument of the release is still there, and asks for no more."""

import pytest
from released_lab import INTERFACE, arguments_of, config_keys, parameters_of

# Each number of values that a flag took, and those that accept at least the same.
WIDER = {None: (None, "?", "+", "*"), "+": ("+", "*"), 2: (2, "+", "*")}


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_a_command_accepts_what_it_did(command):
    released, current = INTERFACE["commands"][command], arguments_of(command)
    assert released.keys() <= current.keys()
    for name, now in current.items():
        then = released.get(name, {})
        assert then.get("required") or not now.get("required"), name
        if name in released:
            assert now.get("nargs") in WIDER.get(then.get("nargs"), [then.get("nargs")]), name
            assert "choices" not in now or set(then.get("choices", ["anything"])) <= set(now["choices"]), name


def test_every_config_key_allows_what_it_did():
    current = config_keys()
    assert INTERFACE["config"].keys() <= current.keys()
    for key, values in INTERFACE["config"].items():
        assert current[key] is None or set(values or ["anything"]) <= set(current[key]), key


@pytest.mark.parametrize("function", INTERFACE["api"])
def test_a_function_takes_its_arguments_in_their_places_with_their_defaults(function):
    released, current = INTERFACE["api"][function], parameters_of(function)
    positional = [name for name, (kind, *_) in released.items() if kind != "KEYWORD_ONLY"]
    assert list(current)[: len(positional)] == positional
    for name, then in released.items():
        assert current[name][: len(then)] == then, name
    for kind, *default in (current[name] for name in current.keys() - released.keys()):
        assert default or kind == "VAR_KEYWORD"
