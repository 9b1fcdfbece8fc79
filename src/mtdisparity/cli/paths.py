"""Which of a command's arguments name files that it writes, and which files that it reads."""

import argparse
from collections.abc import Iterator
from pathlib import Path


def output_path(text: str) -> Path:
    """The type of an argument that names a file to write. One whose name ends in `output` needs none."""
    return Path(text)


def output_names(parser: argparse.ArgumentParser) -> set[str]:
    actions = parser._actions
    return {action.dest for action in actions if action.type is output_path or action.dest.endswith("output")}


def named_files(args: argparse.Namespace) -> tuple[list[Path], list[Path]]:
    """The inputs and the outputs. Any path that is not marked as an output is an input, and is kept."""
    inputs: list[Path] = []
    outputs: list[Path] = []
    for name, value in vars(args).items():
        (outputs if name in args.output_names else inputs).extend(_paths_in(value))
    return inputs, outputs


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _paths_in(item)
