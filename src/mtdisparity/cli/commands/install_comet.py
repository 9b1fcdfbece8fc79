"""Install COMET in an environment of its own, where its metrics find it.

COMET needs NumPy 1, and so cannot share ours. It goes into $MTDISPARITY_COMET, or else into
~/.cache/mtdisparity/comet. With PyTorch, it takes several gigabytes.
"""

import argparse
import logging
import subprocess
import sys

from mtdisparity.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    from mtdisparity.metrics.comet import REQUIREMENTS, default_environment

    folder = default_environment()
    if not (folder / "pyvenv.cfg").exists() and any(folder.glob("*")):
        raise InputError("the folder holds other files; set MTDISPARITY_COMET to a new one", folder)
    pip = [sys.executable, "-m", "pip", "--python", str(folder / "bin/python")]
    steps = {
        "making its environment": [sys.executable, "-m", "venv", "--without-pip", str(folder)],
        "installing it": [*pip, "install", "--no-compile", *REQUIREMENTS],
        "starting it": [str(folder / "bin/python"), "-c", "import comet"],
    }
    for step, command in steps.items():
        if subprocess.run(command, stdout=sys.stderr).returncode:
            raise InputError(f"COMET: {step} failed; mend what is reported above, and run this again", folder)
    logging.getLogger(__name__).info("COMET is in %s. Use it with --metrics comet or cometkiwi.", folder)
