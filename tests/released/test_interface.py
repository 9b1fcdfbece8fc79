"""Every command, flag, config key and API argument of each release is still there, and asks for no more."""

import pytest
from released_lab import INTERFACES, arguments_of, config_keys, parameters_of, released

# Each number of values that a flag took, and those that accept at least the same.
WIDER = {None: (None, "?", "+", "*"), "+": ("+", "*"), 2: (2, "+", "*")}
# The defaults that were changed on purpose. CHANGELOG.md has the upgrade step for each.
NEW_DEFAULTS = {"metrics": ["chrf", "bleu", "ribes"]}


@pytest.mark.parametrize(("command", "arguments"), released("commands"))
def test_a_command_accepts_what_it_did(command, arguments):
    current = arguments_of(command)
    assert arguments.keys() <= current.keys()
    for name, now in current.items():
        then = arguments.get(name, {})
        assert then.get("required") or not now.get("required"), name
        if name in arguments:
            assert now.get("nargs") in WIDER.get(then.get("nargs"), [then.get("nargs")]), name
            assert "choices" not in now or set(then.get("choices", ["anything"])) <= set(now["choices"]), name


@pytest.mark.parametrize("release", INTERFACES)
def test_every_config_key_allows_what_it_did(release):
    current = config_keys()
    assert INTERFACES[release]["config"].keys() <= current.keys()
    for key, values in INTERFACES[release]["config"].items():
        assert current[key] is None or set(values or ["anything"]) <= set(current[key]), key


@pytest.mark.parametrize(("function", "parameters"), released("api"))
def test_a_function_takes_its_arguments_in_their_places_with_their_defaults(function, parameters):
    current = parameters_of(function)
    positional = [name for name, (kind, *_) in parameters.items() if "POSITIONAL" in kind]
    assert list(current)[: len(positional)] == positional
    for name, then in parameters.items():
        expected = [then[0], NEW_DEFAULTS[name]] if name in NEW_DEFAULTS and len(then) > 1 else then
        assert current[name][: len(then)] == expected, name
    for kind, *default in (current[name] for name in current.keys() - parameters.keys()):
        assert default or kind == "VAR_KEYWORD"
