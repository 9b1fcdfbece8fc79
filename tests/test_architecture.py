"""docs/architecture.md is true of the code."""

import ast
import re
from dataclasses import dataclass

import numpy as np

import mtdisparity
from mtdisparity.metrics.base import MeanMetric
from mtdisparity.metrics.registry import METRICS
from mtdisparity.shipped import PACKAGE

MANUAL = (PACKAGE.parents[1] / "docs/architecture.md").read_text(encoding="utf-8")


def test_a_package_imports_only_from_those_above_it():
    layers = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", MANUAL, re.M)))
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    upward = [
        (str(path.relative_to(PACKAGE)), node.module)
        for place, layer in enumerate(layers)
        for path in (PACKAGE / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        and any(f"{node.module}.".startswith(f"mtdisparity.{below}.") for below in layers[place + 1 :])
    ]
    assert upward == []


def test_the_example_metric_needs_only_its_registry_line(monkeypatch):
    names = {"dataclass": dataclass, "MeanMetric": MeanMetric, "np": np, "__name__": __name__}
    exec(MANUAL.partition("```python\n")[2].partition("```")[0], names)
    monkeypatch.setitem(METRICS, "length", names["Length"])
    outputs = {"long": ["a b c d"] * 9, "right": ["a c"] * 9}
    comparison = mtdisparity.compare(outputs, ["a b"] * 9, metrics=["length"], draws=100)
    assert comparison.scores["length"].tolist() == [4, 0]
    assert comparison.verdict.startswith("right is best by Length.")
