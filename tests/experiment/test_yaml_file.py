import pytest

from mtdisparity.errors import InputError
from mtdisparity.experiment.config import load_experiment
from mtdisparity.experiment.yaml_file import read_yaml


def aliased(first, repeat):
    """Nine levels, each of which names the one before it nine times."""
    levels = [f"a{level}: &a{level} {repeat % ', '.join([f'*a{level - 1}'] * 9)}" for level in range(1, 10)]
    return "\n".join([f"a0: &a0 {first}", *levels])


BROKEN = {
    "aliases": (aliased("[x]", "[%s]"), "past the limit of 100,000 values"),
    "merges": (aliased("{x: 1}", "{<<: [%s]}"), "past the limit of 100,000 values"),
    "long text": (aliased("x" * 50_000, "[%s]"), "line 3: .* 1,000,000 characters"),
    "nesting": ("a: " + "[" * 60 + "]" * 60, "line 1: .* limit of 50 levels"),
    "endless nesting": ("a:\n" + "- " * 5000, "limit of 50 levels"),
    "list as a key": ("a: &a [x]\n? [*a]\n: 1", "line 2: a key must be a single word"),
    "tab": ("systems:\n\t- name: a", "line 2: .* a tab is not allowed here"),
    "tab after spaces": ("test:\n  source: a\n  \treferences: b", "line 3: .* a tab is not allowed here"),
    "quoted version": ('format_version: "1"', "line 1: format_version: .* without quotes"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_config_is_refused_with_its_cause(tmp_path, case):
    text, message = BROKEN[case]
    (path := tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_experiment([path])


def test_ordinary_aliases_are_written_out(tmp_path):
    (path := tmp_path / "config.yaml").write_text("a: &a {x: no}\nb:\n  <<: *a\n  y: 2\n")
    values, lines = read_yaml(path)
    assert (values["b"], lines["b", "y"]) == ({"x": "no", "y": 2}, 4)
