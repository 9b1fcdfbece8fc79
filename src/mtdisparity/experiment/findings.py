"""Passing what the checks find to later jobs: the report's, and the average over the sets."""

import json
from contextlib import suppress
from pathlib import Path

from mtdisparity.checks.base import Finding
from mtdisparity.io.checksums import code_checksum, digest
from mtdisparity.io.files import write_text
from mtdisparity.metrics.cache import texts_key
from mtdisparity.metrics.counting import version_of
from mtdisparity.study.model import Study

_PACKAGES = ("babel", "pycld2", "regex", "unicode-rbnf")
"""Those whose data the checks go by."""


def keep_findings(study: Study, folder: Path) -> None:
    """Give the study its stored findings. Missing or damaged ones are found again, and stored."""
    about = [study.baseline, study.target_language, code_checksum(), *map(version_of, _PACKAGES)]
    path = folder / f"{digest([*about, *texts_key(study.texts)])[:24]}.json"
    with suppress(OSError, ValueError):
        vars(study)["findings"] = {
            run: {check: [Finding(*one) for one in found] for check, found in by_check.items()}
            for run, by_check in json.loads(path.read_bytes()).items()
        }
        return
    text = json.dumps(study.findings)
    with write_text(path) as file:
        file.write(text)
