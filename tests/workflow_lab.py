"""A folder in which tests run the workflow as a user does."""

import atexit
import csv
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

MTDISPARITY = [sys.executable, "-m", "mtdisparity"]
# Importing Snakemake is half the cost of a short run, so runs are forked from a process that has done it.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["snakemake.cli", "pandas", "pydantic"])


def _be_mtdisparity(arguments, folder, environment, printed):
    from mtdisparity.__main__ import run

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(printed, os.O_WRONLY | os.O_APPEND), stream)
    sys.argv = ["mtdisparity", *arguments]
    try:
        sys.exit(run())
    finally:
        atexit._run_exitfuncs()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def jobs_in(dry_run):
    counts = re.findall(r"^(?!total)(\w+) +(\d+)$", dry_run, re.MULTILINE)
    return Counter({rule: int(count) for rule, count in counts})


@dataclass
class Project:
    folder: Path

    def attempt(self, *arguments, env=None):
        """Run `mtdisparity` here. Its `stdout` holds both streams. With `env`, it gets a new Python."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if env is None:
            with tempfile.NamedTemporaryFile("r", encoding="utf-8") as printed:
                call = (list(map(str, arguments)), self.folder, dict(os.environ), printed.name)
                fork = FORKS.Process(target=_be_mtdisparity, args=call)
                fork.start()
                fork.join()
                return subprocess.CompletedProcess(arguments, fork.exitcode, printed.read())
        return subprocess.run(
            [*MTDISPARITY, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | env,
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

    def replace(self, name, content, date=10**9):
        """As `mv`, `cp -p`, `rsync -a` and `unzip` do: other content, with a date of its own."""
        self.write(name, content)
        os.utime(self.folder / name, (date, date))

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def contents(self, folder):
        return {path: path.read_bytes() for path in (self.folder / folder).rglob("*") if path.is_file()}

    def lines(self, name):
        return self.read(name).splitlines()

    def rows(self, name):
        return list(csv.DictReader(self.lines(name), delimiter="\t"))

    def work(self, system, role, results="results"):
        """The path that work.tsv gives for one of a system's files."""
        rows = self.rows(f"{results}/work.tsv")
        return next(row["path"] for row in rows if (row["system"], row["role"]) == (system, role))
