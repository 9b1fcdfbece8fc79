"""The jobs of a plan, and the folders that they share.

A job's folder is named by a hash of its options and of its inputs' paths, which hold the hashes of the
jobs before it. So systems and experiments share every job whose settings agree, and no others.
"""

import hashlib
import json
import math
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mtdisparity.experiment.config import Experiment
from mtdisparity.experiment.inputs import WORK

MEGABYTES_A_SHARD = {"tokenize": 20, "decode": 2}
MOST_SYSTEMS_NAMED = 4
JOB_FILE = re.compile(rf"{WORK}/\w+/([0-9a-f]{{12}})/.+")

Files = dict[str, str | list[str]]


@dataclass(frozen=True)
class Job:
    rule: str
    label: str
    """The text that it works on, or else the first system that needed it."""
    inputs: Files
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return f"{self.rule} {self.label}"

    def files(self, name: str) -> list[str]:
        given = self.inputs.get(name, [])
        return [given] if isinstance(given, str) else given


@dataclass
class Plan:
    experiment: Experiment
    jobs: dict[str, Job] = field(default_factory=dict)
    """By hash."""
    texts: dict[str, list[str]] = field(default_factory=dict)
    """The untokenized source and target files of each split."""
    sizes: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """Megabytes of input behind each split, and behind the largest LM."""
    files: dict[str, dict[str, str]] = field(default_factory=dict)
    """What each trained system is made of, by role."""
    lm_texts: dict[str, list[str]] = field(default_factory=dict)
    """The untokenized LM text of each trained system."""
    given_outputs: dict[str, str] = field(default_factory=dict)
    """The output file of each of the other systems."""

    def add(self, rule: str, label: str, inputs: Files, **options: Any) -> str:
        """Register a job, if it is new, and return its folder."""
        identity = json.dumps([rule, inputs, options], sort_keys=True)
        key = hashlib.sha256(identity.encode()).hexdigest()[:12]
        self.jobs.setdefault(key, Job(rule, label, inputs, options))
        return f"{WORK}/{rule}/{key}"

    def log(self, key: str) -> str:
        return f"{WORK}/{self.jobs[key].rule}/{key}/log.txt"

    def maker_of(self, path: str) -> str | None:
        """The job that writes `path`, or None for a file that the config names."""
        match = JOB_FILE.fullmatch(path)
        return match[1] if match and match[1] in self.jobs else None

    def parts_of(self, path: str) -> list[str]:
        """The shards that `path` is joined from, or else itself."""
        key = self.maker_of(path)
        return self.jobs[key].files("texts") if key and self.jobs[key].rule == "join" else [path]

    def shards(self, stage: str, size: float) -> int:
        return self.experiment.config["shards"].get(stage) or math.ceil(size / MEGABYTES_A_SHARD[stage])

    def jobs_behind(self, paths: Iterable[str]) -> list[str]:
        """In the order in which they were planned."""
        found, pending = set(), list(paths)
        while pending:
            if (key := self.maker_of(pending.pop())) and key not in found:
                found.add(key)
                pending += (path for name in self.jobs[key].inputs for path in self.jobs[key].files(name))
        return [key for key in self.jobs if key in found]

    @cached_property
    def jobs_of(self) -> dict[str, list[str]]:
        """The jobs that each trained system needs."""
        return {system: self.jobs_behind(files.values()) for system, files in self.files.items()}

    def served_by(self, key: str) -> str:
        """The systems that need a job, in words."""
        names = [system for system, keys in self.jobs_of.items() if key in keys]
        if not names or len(names) == len(self.experiment.systems) > 1:
            return "all systems"
        if len(names) > MOST_SYSTEMS_NAMED:
            names[MOST_SYSTEMS_NAMED - 1 :] = [f"{len(names) - MOST_SYSTEMS_NAMED + 1} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def counts(self, pattern: str) -> list[int]:
        """The numbers in rule names such as "shard_into_{}": a rule has a fixed number of outputs."""
        matches = (re.fullmatch(pattern.format(r"(\d+)"), job.rule) for job in self.jobs.values())
        return sorted({int(match[1]) for match in matches if match})

    def add_sharded(
        self, rule: str, label: str, size: float, text: str, inputs: Files, **options: Any
    ) -> str:
        """Register a job that maps `text` line by line, as several if it is large; return the result."""
        count = self.shards(rule.partition("_")[0], size)
        if count <= 1:
            return f"{self.add(rule, label, {'text': text, **inputs}, **options)}/text.txt"
        shards = self.add(f"shard_into_{count}", label, {"text": text})
        folders = [
            self.add(
                rule,
                f"{label}, part {part} of {count}",
                {"text": f"{shards}/{part}.txt", **inputs},
                **options,
            )
            for part in range(1, count + 1)
        ]
        return f"{self.add('join', label, {'texts': [f'{folder}/text.txt' for folder in folders]})}/text.txt"


def as_arguments(options: dict[str, Any]) -> str:
    """`{"max_length": 40, "unique": True, "encoding": None}` is `--max-length=40 --unique`."""
    words = []
    for name, value in sorted(options.items()):
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            words.append(flag)
        elif isinstance(value, list):
            words += [flag, *map(str, value)]
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return shlex.join(words)
