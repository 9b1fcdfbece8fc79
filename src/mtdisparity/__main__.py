"""The `mtdisparity` process."""

import gc
import os
import sys

from mtdisparity.errors import NOT_ON_WINDOWS


def run() -> int:
    if sys.platform == "win32":
        print(f"mtdisparity: error: {NOT_ON_WINDOWS}", file=sys.stderr)
        return 1
    from mtdisparity.cli import main

    # Searching imported modules for garbage, while they load and again at exit, is a sixth of a short run.
    gc.set_threshold(300_000)
    # Our matrix products are small. More threads gain little, and spin for minutes on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would look through every installed package for plugins that watch it validate.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    try:
        return main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    sys.exit(run())
