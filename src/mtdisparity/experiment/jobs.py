"""The jobs that train systems, each in a folder named by a hash of all that decides its result.

The hash covers a job's options, its inputs' paths (which hold the hashes of the jobs before it), the content
of the user's files among them, its tokenizer's version and the engine's code. So a folder never goes stale,
and systems and experiments share every job whose settings agree.
"""

import math
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from mtdisparity.errors import InputError
from mtdisparity.experiment.experiment import Experiment
from mtdisparity.experiment.inputs import WORK
from mtdisparity.io.checksums import checksum, code_checksum, digest
from mtdisparity.io.secrets import concealed
from mtdisparity.text.registry import behind_tokenizer

ENGINE = ("io", "text", "stats", "metrics", "smt", "experiment", "cli", "analysis/overlap.py")
"""The code that these jobs run. A change to the rest of the package retrains nothing."""
MEGABYTES_A_SHARD = {"tokenize": 20, "decode": 2}
MOST_SYSTEMS_NAMED = 4
JOB_FILE = re.compile(rf"{WORK}/\w+/([0-9a-f]{{12}})/.+")

Files = dict[str, Any]
"""A path or a list of paths, by the name that a rule has for it."""


@dataclass(frozen=True)
class Job:
    """One call of a rule, with its inputs and the options of its command."""

    rule: str
    label: str
    """The text that it works on, or else the first system that needed it."""
    folder: str
    inputs: Files
    options: dict[str, Any]
    checksums: dict[str, str | None]
    """Of the user's own files among the inputs."""

    @property
    def name(self) -> str:
        return f"{self.rule} {self.label}"

    @property
    def log(self) -> str:
        return f"{self.folder}/log.txt"


@dataclass
class Plan:
    """The jobs that take an experiment's corpus to its systems' translations."""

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
    overlap: str | None = None
    """The table of the overlap audit."""

    def add(self, rule: str, label: str, inputs: Files, **options: Any) -> str:
        """Register a job, if it is new, and return its folder."""
        checksums = {path: checksum(Path(path)) for path in paths_in(inputs) if is_users(path)}
        tools = [behind_tokenizer(options[name]) for name in ("tokenizer", "segmenter") if name in options]
        key = digest([rule, inputs, options, checksums, tools, code_checksum(*ENGINE)])[:12]
        job = Job(rule, label, f"{WORK}/{rule}/{key}", inputs, options, checksums)
        return self.jobs.setdefault(key, job).folder

    def job(self, key: str) -> Job:
        """The job with this hash. A cluster job plans again when it starts, and may no longer find itself."""
        if key not in self.jobs:
            raise InputError(
                "the config, an input or mtdisparity has changed since this job was planned; run again"
            )
        return self.jobs[key]

    def add_in_shards(
        self, rule: str, label: str, size: float, text: str, inputs: Files, **options: Any
    ) -> list[str]:
        """Register a job that maps `text` line by line, as several if it is large. Returns their folders."""
        count = self.shards(rule.partition("_")[0], size)
        if count <= 1:
            return [self.add(rule, label, {"text": text, **inputs}, **options)]
        shards = numbered(self.add(f"shard_into_{count}", label, {"text": text}), count)
        return [
            self.add(rule, f"{label}, part {number} of {count}", {"text": shard, **inputs}, **options)
            for number, shard in enumerate(shards, 1)
        ]

    def joined(self, rule: str, label: str, folders: list[str], name: str) -> str:
        """The file `name` of a whole text, which `rule` puts together if `folders` hold it in parts."""
        parts = [f"{folder}/{name}" for folder in folders]
        return parts[0] if len(parts) == 1 else f"{self.add(rule, label, {'parts': parts})}/{name}"

    def shards(self, stage: str, size: float) -> int:
        return getattr(self.experiment.config.shards, stage) or math.ceil(size / MEGABYTES_A_SHARD[stage])

    def maker_of(self, path: str) -> Job | None:
        """The job that writes `path`, or None for a file that the config names."""
        match = JOB_FILE.fullmatch(path)
        return self.jobs.get(match[1]) if match else None

    def files_in(self, *roles: str) -> list[str]:
        """The trained systems' files in these roles."""
        return sorted({files[role] for files in self.files.values() for role in roles if role in files})

    def jobs_behind(self, paths: Iterable[str]) -> list[Job]:
        """The jobs that these files come from, in the order in which they were planned."""
        found, pending = set(), list(paths)
        while pending:
            if (job := self.maker_of(pending.pop())) and job.folder not in found:
                found.add(job.folder)
                pending += paths_in(job.inputs)
        return [job for job in self.jobs.values() if job.folder in found]

    @cached_property
    def jobs_of(self) -> dict[str, list[Job]]:
        """The jobs that each trained system needs."""
        return {system: self.jobs_behind(files.values()) for system, files in self.files.items()}

    def served_by(self, job: Job) -> str:
        """The systems that need a job, in words."""
        names = [system for system, jobs in self.jobs_of.items() if any(one is job for one in jobs)]
        if not names or len(names) == len(self.files) > 1:
            return "all systems"
        if len(names) > MOST_SYSTEMS_NAMED:
            names[MOST_SYSTEMS_NAMED - 1 :] = [f"{len(names) - MOST_SYSTEMS_NAMED + 1} more"]
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def counts(self, pattern: str) -> list[int]:
        """The numbers in rule names such as "shard_into_{}": a rule has a fixed number of outputs."""
        matches = (re.fullmatch(pattern.format(r"(\d+)"), job.rule) for job in self.jobs.values())
        return sorted({int(match[1]) for match in matches if match})


def is_users(path: str) -> bool:
    """Whether the file is the user's own, and not a download or the output of one of our jobs."""
    return not path.startswith(f"{WORK}/")


def paths_in(files: Files, name: str | None = None) -> list[str]:
    """The paths under one name, or else under all."""
    chosen = [files.get(name, [])] if name else files.values()
    return [path for given in chosen for path in ([given] if isinstance(given, str) else given)]


def numbered(folder: str, count: int) -> list[str]:
    """The outputs of a job that writes several texts."""
    return [f"{folder}/{number + 1}.txt" for number in range(count)]


def as_arguments(options: dict[str, Any]) -> str:
    """`{"max_length": 40, "unique": True, "encoding": None}` is `--max-length=40 --unique`.

    A list gives its flag several values, and a list of lists repeats the flag.
    """
    words = []
    for name, value in sorted(concealed(options).items()):
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            words.append(flag)
        elif isinstance(value, list):
            for values in value if all(isinstance(item, list) for item in value) else [value]:
                words += [flag, *map(str, values)]
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return shlex.join(words)
