"""Compiling the engine ahead of need, by taking a toy corpus through each of its commands."""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from mtdisparity.io.files import write_lines

TOY_FILES = {
    "source": ["a b c d", "b c d e", "c d e a", "e a b c"],
    "target": ["A B C D", "B C D E", "C D E A", "E A B C"],
    "links": ["0-0 1-1 2-2 3-3"] * 4,
}
# Only text models need the kernels that print and parse them, so those are compiled on first use.
# `align` is last because a workflow reaches it first, and compiles it meanwhile on another core.
COMMANDS = (
    "lm --order 3 --text target --output lm.bin",
    "phrases --source source --target target --alignment links --output table.bin",
    "ini --phrase-table table.bin --lm lm.bin --output moses.ini",
    "tune --ini moses.ini --source source --reference target --seed 1 --max-iterations 2 --output tuned.ini",
    "decode --ini moses.ini --input source --output translation",
    "align --source source --target target --output alignment",
)


def compile_engine(run_command: Callable[[Sequence[str]], int]) -> int:
    """Returns the exit status of the first command that fails, or 0."""
    with TemporaryDirectory() as folder, chdir(folder):
        for name, lines in TOY_FILES.items():
            write_lines(Path(name), lines)
        for command in COMMANDS:
            if status := run_command(command.split()):
                return status
    return 0


def compile_in_background() -> None:
    """Compile while this process lives. A job that needs a kernel first waits for it, or compiles it."""
    scratch = TemporaryDirectory()
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "mtdisparity", "compile"],
        stderr=subprocess.DEVNULL,
        env=os.environ | {"TMPDIR": scratch.name},
    )

    @atexit.register
    def stop() -> None:
        child.terminate()
        child.wait()
        scratch.cleanup()
