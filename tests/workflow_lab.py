"""A folder in which tests run the workflow as a user does."""

import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

MTDISPARITY = [sys.executable, "-m", "mtdisparity"]


def jobs_in(dry_run):
    counts = re.findall(r"^(?!total)(\w+) +(\d+)$", dry_run, re.MULTILINE)
    return Counter({rule: int(count) for rule, count in counts})


@dataclass
class Project:
    folder: Path

    def attempt(self, *arguments, env=None):
        """Run `mtdisparity` here. Its `stdout` holds both streams."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return subprocess.run(
            [*MTDISPARITY, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def call(self, *arguments, env=None):
        finished = self.attempt(*arguments, env=env)
        assert finished.returncode == 0, finished.stdout[-6000:]
        return finished.stdout

    def run(self, *arguments, env=None):
        return self.call("run", *arguments, env=env)

    def refusal(self, *arguments, env=None):
        """The one message of a run that must fail."""
        finished = self.attempt("run", *arguments, env=env)
        assert finished.returncode != 0
        assert "Traceback" not in finished.stdout
        (message,) = re.findall(r"mtdisparity: error: (.*)", finished.stdout)
        return message

    def due(self, *arguments, env=None):
        """How many jobs of each rule a dry run lists."""
        return jobs_in(self.run(*arguments, "--dry-run", env=env))

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder, symlinks=True))

    def write(self, name, content):
        """A string as it is, and anything else as YAML."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        path.write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def lines(self, name):
        return self.read(name).splitlines()

    def rows(self, name):
        return list(csv.DictReader(self.lines(name), delimiter="\t"))

    def work(self, system, role, results="results"):
        """The path that work.tsv gives for one of a system's files."""
        rows = self.rows(f"{results}/work.tsv")
        return next(row["path"] for row in rows if (row["system"], row["role"]) == (system, role))
