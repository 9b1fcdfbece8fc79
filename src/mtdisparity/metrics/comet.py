"""COMET (Rei et al., 2020), by its makers' program. That needs NumPy 1, and so an environment of its own."""

import hashlib
import inspect
import io
import json
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from statistics import fmean
from typing import IO, ClassVar, cast

from mtdisparity.caches import preferred_root
from mtdisparity.errors import InputError
from mtdisparity.io.files import write_lines
from mtdisparity.metrics import comet_lengths
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.costly import Item, Results
from mtdisparity.metrics.counting import signature
from mtdisparity.metrics.hub import hub_file
from mtdisparity.metrics.neural import LOG_IN, NeuralMetric
from mtdisparity.metrics.segment_cache import Result

logger = logging.getLogger(__name__)

_OPTIONS = {"src": "--sources", "mt": "--translations", "ref": "--references"}
PACKAGE = "unbabel-comet"
ENVIRONMENT_VARIABLE = "MTDISPARITY_COMET"
REQUIREMENTS = (PACKAGE, "setuptools<81")  # It imports pkg_resources, which later ones lack.
SEGMENTS_PER_START = 1000
"""comet-score gives its scores only as it ends, and loads the model each time that it starts."""


def default_environment() -> Path:
    return Path(os.environ.get(ENVIRONMENT_VARIABLE) or preferred_root() / "comet").expanduser()


@dataclass(frozen=True)
class Comet(NeuralMetric):
    model: str = "Unbabel/wmt22-comet-da"
    environment: str = ""
    """The folder that it is installed in. The default is `install-comet`'s, or else the one on PATH."""

    title = "COMET"
    reads: ClassVar[tuple[str, ...]] = ("source", "references")

    def require_installed(self) -> None:
        self._program()

    def measure_items(self, items: Sequence[Item]) -> Results:
        """The mean over the references. An empty output, which COMET may rate highly, gets 0."""
        for part in self.in_parts(items, SEGMENTS_PER_START):
            scores = defaultdict(list)
            if rows := self._rows(part):
                for (item, _), score in zip(rows, self._score([texts for _, texts in rows]), strict=True):
                    scores[item].append(score)
            yield from ((item, Result(fmean(scores[item] or [0]))) for item in part)

    def overlong(self, items: Sequence[Item]) -> tuple[int, Sequence[bool]]:
        rows = self._rows(items)
        command = [
            str(self._python()),
            "-c",
            inspect.getsource(comet_lengths),
            self._checkpoint(),
        ]
        try:
            given = json.dumps([texts for _, texts in rows])
            printed = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
            limit, flags = json.loads(printed.splitlines()[-1])
        except (OSError, subprocess.CalledProcessError):
            logger.warning(
                "warning: %s: the segments past its model's limit could not be counted", self.label
            )
            return 0, []
        cut = {item for item, _ in compress(rows, flags)}
        return limit, [item in cut for item in items]

    def snapshot(self) -> Path | None:
        settings = hub_file(self.model, self.revision, "hparams.yaml", self._python())
        return settings.parent if settings else None

    def versions(self) -> dict[str, str]:
        try:
            program = self._program().resolve()
        except InputError:
            return {PACKAGE: "absent"}
        installed = sorted(program.parents[1].glob("lib/*/site-packages/unbabel_comet-*.dist-info"))
        if installed:
            return {PACKAGE: installed[-1].stem.partition("-")[2]} | self.model_version()
        return {
            PACKAGE: f"unknown-{hashlib.sha256(program.read_bytes()).hexdigest()[:12]}"
        } | self.model_version()

    def signatures(self, texts: Texts) -> dict[str, str]:
        references = texts.reference_count if "references" in self.reads else 0
        return {
            self.name: signature(nrefs=references, **self.model_signature(), version=self.versions()[PACKAGE])
        }

    def _rows(self, items: Sequence[Item]) -> list[tuple[Item, dict[str, str]]]:
        """COMET takes one reference at a time."""
        return [
            (
                item,
                {"src": item.source or "", "mt": item.output}
                | ({"ref": reference} if "references" in self.reads else {}),
            )
            for item in items
            if item.output
            for reference in item.references or [""]
        ]

    def _score(self, rows: Sequence[Mapping[str, str]]) -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder, "scores.json")
            command = [
                str(self._program()),
                f"--model={self._checkpoint()}",
                f"--batch_size={self.batch_size}",
            ]
            for role in rows[0]:
                write_lines(Path(folder, role), (row[role] for row in rows))
                command += [_OPTIONS[role], str(Path(folder, role))]
            self._run([*command, "--only_system", f"--to_json={answer}"])
            [records] = json.loads(answer.read_bytes()).values()
        return [record["COMET"] for record in records]

    def _run(self, command: Sequence[str]) -> None:
        """Its progress reaches the user. A traceback is held back, and its last line given as the cause."""
        traceback: list[str] = []
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as program:
            for line in io.TextIOWrapper(cast(IO[bytes], program.stderr), "utf-8", "replace", newline=""):
                if traceback or line.startswith("Traceback"):
                    traceback += filter(None, [line.strip()])
                else:
                    sys.stderr.write(line)
        if not program.returncode:
            return
        cause = traceback[-1] if traceback else f"comet-score ended with status {program.returncode}"
        if "not supported by COMET" in cause:  # It says so of any download that fails.
            fix = f"check the name and the network. CometKiwi and XCOMET need a login: {LOG_IN}"
            raise self.load_error("it could not be downloaded", fix)
        raise InputError(f"the metric {self.name} failed: {cause}")

    def _checkpoint(self) -> str:
        """comet-score takes a name on the hub or a .ckpt file, but no folder."""
        path = Path(self.model).expanduser()
        if not (path.exists() or self.model.startswith((".", "/", "~")) or path.suffix == ".ckpt"):
            return self._pinned_checkpoint() if self.revision else self.model
        found = sorted(
            [*path.glob("checkpoints/*.ckpt"), *path.glob("*.ckpt")], key=lambda f: f.stem != "model"
        )
        checkpoint = (
            found[0] if len(found) == 1 or (found and found[0].stem == "model") else path
        ).absolute()
        if not (checkpoint.is_file() and (checkpoint.parent.parent / "hparams.yaml").is_file()):
            fix = "give a folder with hparams.yaml and checkpoints/model.ckpt, or a .ckpt file in it"
            raise self.load_error("it is no checkpoint of COMET's", fix)
        return str(checkpoint)

    def _pinned_checkpoint(self) -> str:
        """comet-score takes no revision, so it is given that revision's file."""
        checkpoint = hub_file(self.model, self.revision, "checkpoints/model.ckpt", self._python())
        if not (checkpoint and self.snapshot()):
            raise self.load_error(f"its revision {self.revision} could not be downloaded", "check `revision`")
        return str(checkpoint)

    def _python(self) -> Path:
        return self._program().resolve().with_name("python")

    def _program(self) -> Path:
        folder = Path(self.environment).expanduser() if self.environment else default_environment()
        is_named = self.environment or os.environ.get(ENVIRONMENT_VARIABLE)
        for path in [folder / "bin"] if is_named else [folder / "bin", None]:
            if found := shutil.which("comet-score", path=path):
                return Path(found)
        fix = "correct `environment`" if self.environment else "run `mtdisparity install-comet`"
        raise InputError(f"{self.label} needs comet-score, which is not in {folder / 'bin'}; {fix}")


@dataclass(frozen=True)
class CometKiwi(Comet):
    model: str = "Unbabel/wmt22-cometkiwi-da"

    title = "CometKiwi"
    reads = ("source",)
