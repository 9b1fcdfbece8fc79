"""Choosing the best of several MERT runs."""

import csv
from collections.abc import Sequence
from pathlib import Path

from mtdisparity.errors import InputError
from mtdisparity.io.files import copy_files


def copy_best_run(inis: Sequence[Path], logs: Sequence[Path], ini_output: Path, log_output: Path) -> None:
    """Copy the ini and the log of the MERT run with the highest dev BLEU; the first wins a tie."""
    if len(inis) != len(logs):
        raise InputError("give one --log for each --ini")
    best = max(range(len(logs)), key=lambda run: _kept_bleu(logs[run]))
    copy_files([inis[best], logs[best]], [ini_output, log_output])


def _kept_bleu(log: Path) -> float:
    with log.open(encoding="utf-8", newline="") as stream:
        try:
            return max(
                float(row["dev_bleu"]) for row in csv.DictReader(stream, delimiter="\t") if row["kept"] == "1"
            )
        except (KeyError, ValueError):
            raise InputError("this is not the --log of a finished `mtdisparity tune`", log) from None
