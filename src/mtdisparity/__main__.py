"""The `mtdisparity` process."""

import gc
import sys

from mtdisparity.cli import main


def run() -> int:
    # Searching imported modules for garbage, while they load and again at exit, is a sixth of a short run.
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(run())
