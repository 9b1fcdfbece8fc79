from dataclasses import replace

import pytest

from mtdisparity.checks import registry
from mtdisparity.checks.base import Given
from mtdisparity.experiment.findings import keep_findings
from mtdisparity.metrics.base import Texts
from mtdisparity.study import model
from mtdisparity.study.model import Study, System

REFERENCE = ["Es kostet 250 Euro.", "Öffne %s jetzt."]
OUTPUTS = {"good": REFERENCE, "number": ["Es kostet 520 Euro.", REFERENCE[1]], "empty": [REFERENCE[0], ""]}


def study_of(outputs):
    return Study(Texts(outputs, [REFERENCE]), {name: System(name) for name in outputs}, "good")


def test_workers_find_what_one_process_does(monkeypatch):
    given = Given(Texts(OUTPUTS, [REFERENCE]), "good")
    alone = registry.run_checks(given)
    monkeypatch.setattr(registry, "_LINES_WORTH_A_FORK", 0)
    monkeypatch.setattr(registry, "usable_processes", lambda: 2)
    assert list(registry.run_checks(given).items()) == list(alone.items())
    assert alone["number"]["number"] and alone["empty"]["empty"]


def test_a_later_job_reads_the_findings_unless_they_are_damaged_or_a_text_has_changed(tmp_path, monkeypatch):
    first = study_of(OUTPUTS)
    keep_findings(first, tmp_path)
    [stored] = tmp_path.iterdir()
    stored.write_text(stored.read_text()[:20])
    keep_findings(replace(first), tmp_path)
    mended = study_of(OUTPUTS | {"number": REFERENCE})
    keep_findings(mended, tmp_path)
    assert first.findings["number"]["number"] and not mended.findings["number"]["number"]

    monkeypatch.setattr(model, "run_checks", lambda given: pytest.fail("checked again"))
    keep_findings(later := replace(first), tmp_path)
    assert later.findings == first.findings
