"""The jobs that systems share, their folders, and the files that each writes there.

A job's folder is named by a hash of its options and of its inputs' paths, which hold the hashes of the
jobs before it. So systems and experiments share every job whose settings agree, and no others.
"""

import hashlib
import json
import math
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mtdisparity.experiment.checks import SPLITS
from mtdisparity.experiment.config import Experiment
from mtdisparity.experiment.inputs import WORK
from mtdisparity.io.secrets import concealed

MEGABYTES_A_SHARD = {"tokenize": 20, "decode": 2}
MOST_SYSTEMS_NAMED = 4
JOB_FILE = re.compile(rf"{WORK}/\w+/([0-9a-f]{{12}})/.+")
GIVEN = "a file that the config names"

Files = dict[str, Any]
"""A path or a list of paths, by the name that a rule has for it."""

_TEXT = {"text": "text.txt"}
_PAIRS = {"source": "source.txt", "target": "target.txt"}
_ALIGNMENT = {"alignment": "alignment.txt"}
_TUNED = {"ini": "moses.ini", "iterations": "iterations.tsv"}
OUTPUTS: dict[str, Files] = {
    "split": {split: [f"{split}.source", f"{split}.target"] for split in SPLITS},
    "tokenize_text": _TEXT,
    "tokenize_splits": {"texts": [f"{split}.txt" for split in SPLITS]},
    "train_truecaser": {"model": "model.txt"},
    "truecase": _TEXT,
    "join": _TEXT,
    "clean": _PAIRS,
    "clean_aligned": _PAIRS | _ALIGNMENT,
    "align": _ALIGNMENT,
    "binary_phrases": {"phrase_table": "phrases.bin"},
    "phrases": {"phrase_table": "phrase-table.gz", "reordering_table": "reordering-table.gz"},
    "binary_lm": {"lm": "lm.bin"},
    "lm": {"lm": "lm.arpa"},
    "ini": {"ini": "moses.ini"},
    "mert": _TUNED,
    "best_run": _TUNED,
    "decode": _TEXT | {"trace": "trace.jsonl.gz"},
}


def outputs_of(rule: str, count: int = 0, key: str = "{job}") -> Files:
    """A job's files, or without a `key` the rule's patterns. With a `count`, they are numbered texts."""
    names = {"texts": [f"{number + 1}.txt" for number in range(count)]} if count else OUTPUTS[rule]
    folder = f"{WORK}/{rule}/{key}"
    return {
        role: f"{folder}/{name}" if isinstance(name, str) else [f"{folder}/{one}" for one in name]
        for role, name in names.items()
    }


def log_of(rule: str, key: str = "{job}") -> str:
    return f"{WORK}/{rule}/{key}/log.txt"


@dataclass(frozen=True)
class Job:
    """One call of a rule, with its files and the options of its command."""

    rule: str
    label: str
    """The text that it works on, or else the first system that needed it."""
    inputs: Files
    options: dict[str, Any]
    outputs: Files

    @property
    def name(self) -> str:
        return f"{self.rule} {self.label}"

    def files(self, name: str) -> list[str]:
        given = self.inputs.get(name, [])
        return [given] if isinstance(given, str) else given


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

    def add(self, rule: str, label: str, inputs: Files, count: int = 0, **options: Any) -> Files:
        """Register a job, if it is new, and return its outputs."""
        identity = json.dumps([rule, inputs, options], sort_keys=True)
        key = hashlib.sha256(identity.encode()).hexdigest()[:12]
        return self.jobs.setdefault(
            key, Job(rule, label, inputs, options, outputs_of(rule, count, key))
        ).outputs

    def add_sharded(
        self, rule: str, label: str, size: float, text: str, inputs: Files, **options: Any
    ) -> str:
        """Register a job that maps `text` line by line, as several if it is large; return the result."""
        count = self.shards(rule.partition("_")[0], size)
        if count <= 1:
            return self.add(rule, label, {"text": text, **inputs}, **options)["text"]
        shards = self.add(f"shard_into_{count}", label, {"text": text}, count)["texts"]
        parts = [
            self.add(rule, f"{label}, part {number} of {count}", {"text": shard, **inputs}, **options)["text"]
            for number, shard in enumerate(shards, 1)
        ]
        return self.add("join", label, {"texts": parts})["text"]

    def shards(self, stage: str, size: float) -> int:
        return self.experiment.config["shards"].get(stage) or math.ceil(size / MEGABYTES_A_SHARD[stage])

    def log(self, key: str) -> str:
        return log_of(self.jobs[key].rule, key)

    def maker_of(self, path: str) -> str | None:
        """The job that writes `path`, or None for a file that the config names."""
        match = JOB_FILE.fullmatch(path)
        return match[1] if match and match[1] in self.jobs else None

    def input_of(self, key: str, name: str, made_by: Sequence[str]) -> Any:
        """A rule says in `made_by` where its input comes from. That is checked, so a reader can trust it."""
        job = self.jobs[key]
        for maker_key in map(self.maker_of, job.files(name)):
            maker = re.sub(r"_\d+", "", self.jobs[maker_key].rule) if maker_key else GIVEN
            assert maker in made_by, f"{job.rule} gets its {name} from {maker}, not from {made_by}"
        return job.inputs.get(name, [])

    def files_in(self, *roles: str) -> list[str]:
        """Those that the trained systems have in these roles."""
        return sorted({files[role] for files in self.files.values() for role in roles if role in files})

    def traces_of(self, system: str) -> list[str]:
        """One for each shard of the test set."""
        behind = (self.jobs[key] for key in self.jobs_of[system])
        return [job.outputs["trace"] for job in behind if "trace" in job.outputs]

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


def as_arguments(options: dict[str, Any]) -> str:
    """`{"max_length": 40, "unique": True, "encoding": None}` is `--max-length=40 --unique`."""
    words = []
    for name, value in sorted(concealed(options).items()):
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            words.append(flag)
        elif isinstance(value, list):
            words += [flag, *map(str, value)]
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return shlex.join(words)
