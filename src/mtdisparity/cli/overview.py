"""The subcommands, and how `--help` lists them."""

import argparse
import importlib
import pkgutil
import shutil
import textwrap
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from mtdisparity.cli import commands

NAMES = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
# A command that is not named here is plumbing.
TASKS = {
    "experiment": "init run",
    "evaluate": "compare score human install-comet",
    "judge": "judge judge-export judge-import judge-votes",
    "engine": "translate export tokenize detokenize align phrases lm binarize tune decode",
}
INTRODUCTION = """usage: mtdisparity COMMAND ...

My BLEU went up, but is the translation better?"""
OPTIONS = {
    "COMMAND --help": "Explain a command.",
    "--help-all": "Also list the plumbing: the commands behind the workflow's steps.",
    "--version": "Show the version.",
}


def command_module(name: str) -> ModuleType:
    return importlib.import_module(f"{commands.__name__}.{name.replace('-', '_')}")


class ShowOverview(argparse.Action):
    """`const` says whether to list the plumbing too."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:  # type: ignore[override]
        groups = {task: [name for name in names.split() if name in NAMES] for task, names in TASKS.items()}
        if self.const:
            groups["plumbing"] = [
                name for name in NAMES if not any(name in names for names in groups.values())
            ]
        sections = [_section(title, map(_summary, names)) for title, names in groups.items()]
        print(INTRODUCTION, *sections, _section("options", OPTIONS.items()), sep="\n\n")
        parser.exit()


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:  # type: ignore[override]
        from importlib.metadata import version

        print(parser.prog, version("mtdisparity"))
        parser.exit()


def _summary(name: str) -> tuple[str, str]:
    return name, (command_module(name).__doc__ or "").partition("\n")[0]


def _section(title: str, entries: Iterable[tuple[str, str]]) -> str:
    width, column = max(shutil.get_terminal_size().columns, 60), max(map(len, NAMES)) + 2
    lines = [
        textwrap.fill(text, width, initial_indent=f"  {name:{column}}", subsequent_indent=" " * (column + 2))
        for name, text in entries
    ]
    return "\n".join([f"{title}:", *lines])
