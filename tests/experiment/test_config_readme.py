"""config/README.md keeps step with the options' fields, and its examples load."""

import re
import runpy
from itertools import product
from pathlib import Path

import jsonschema
import pytest
import yaml

from mtdisparity.experiment.config import load_experiment
from mtdisparity.shipped import shipped_path

PAGE = shipped_path("config/README.md").read_text(encoding="utf-8")
SCRIPT = runpy.run_path(shipped_path("workflow/scripts/config_reference.py"))


def keys_below(node):
    if isinstance(node, dict):
        yield from node.get("properties", ())
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from keys_below(child)


def test_every_key_is_explained():
    explained = set(re.findall(r"^(?:\| |## )`(?:\S+\.)?(\w+)[:`]", PAGE.partition("<!--")[2], re.MULTILINE))
    assert explained == set(keys_below(SCRIPT["config_schema"]()))


def test_the_tables_and_the_schema_say_what_the_fields_say():
    assert SCRIPT["with_reference"](PAGE) == PAGE, "run `make docs`"
    assert SCRIPT["schema_file"]() == SCRIPT["SCHEMA"].read_text(encoding="utf-8"), "run `make docs`"


@pytest.mark.parametrize("config", sorted(shipped_path("config").glob("*.yaml")), ids=lambda path: path.stem)
def test_an_editor_accepts_the_shipped_configs_by_the_schema(config):
    jsonschema.validate(yaml.safe_load(config.read_bytes()), SCRIPT["config_schema"]())


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=lambda _: "")
def test_the_examples_load(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for pattern, name in product(re.findall(r"data/(?:[\w./*]|{set})+", example), ("en-de", "en-ja")):
        path = Path(pattern.format(set=name).replace("*", "1"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    Path("mine.yaml").write_text(example, encoding="utf-8")
    experiment = load_experiment([Path("mine.yaml")])
    assert all(len(one.systems) >= 2 and one.test.source for one in experiment.specifications().values())
