"""The default experiment from nothing, with no compiled kernels, beside another install."""

import argparse
import filecmp
import os
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from measuring import Cost, Install, add_other, alternate, ours, print_header, print_row


def run_cold(install: Install, scratch: Path) -> Cost:
    """Its outputs are kept in a folder named after the install."""
    with chdir(mkdtemp(dir=scratch)):
        os.environ["MTDISPARITY_CACHE"] = str(Path("kernels").resolve())
        cost = install("run", cores=8)
        if not (scratch / install.name).exists():
            Path("results/outputs").rename(scratch / install.name)
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1, help="of each run; the median is shown")
    add_other(parser)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch, installs = Path(folder), filter(None, (ours, args.other))
        costs = alternate({one.name: partial(run_cold, one, scratch) for one in installs}, args.repeats)
        print_header("program", "s", "CPU s", "MB", "times ours", "in CPU time", "same outputs")
        for name, cost in costs.items():
            outputs = (scratch / ours.name).glob("*.txt")
            same = all(filecmp.cmp(path, scratch / name / path.name, shallow=False) for path in outputs)
            own = costs[ours.name]
            # Releases differ by a few percent here, which one decimal would hide.
            times = f"{cost.seconds / own.seconds:.2f}", f"{cost.cpu_seconds / own.cpu_seconds:.2f}"
            print_row(name, *cost.cells(), *times, "yes" if same else "no")


if __name__ == "__main__":
    main()
