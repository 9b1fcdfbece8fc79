"""How often the check for misaligned lines fires on real outputs: as they are, and with their lines moved.

Each system is tried whole, and on seeded stretches of consecutive segments.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean

from measuring import absolute, print_header, print_row

from mtdisparity.io.lines import read_lines
from mtdisparity.metrics import DEFAULT_METRICS
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.misalignment import find_misalignment, sketch
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score
from mtdisparity.study.campaigns import parse_campaign
from mtdisparity.text.segmenters import default_segmenter

TUNED_ON = ("wmt24 cs-uk", "wmt24 en-cs", "wmt24 en-ja", "wmt24 en-ru", "ted21 ref")
SIZES = (12, 50, 200, None)
STRETCHES = 5
LOCAL_SHIFT = 10


def line_dropped(lines: list[str], generator: random.Random) -> list[str]:
    place = generator.randrange(len(lines) * 2 // 3)
    return [*lines[:place], *lines[place + 1 :], ""]


def line_added(lines: list[str], generator: random.Random) -> list[str]:
    place = generator.randrange(len(lines) * 2 // 3)
    return [*lines[:place], "", *lines[place:-1]]


def briefly_shifted(lines: list[str], generator: random.Random) -> list[str]:
    start = generator.randrange(len(lines) - LOCAL_SHIFT)
    end = start + LOCAL_SHIFT
    return [*lines[:start], *lines[start + 1 : end + 1], "", *lines[end + 1 :]]


FAULTS: dict[str, Callable[[list[str], random.Random], list[str]]] = {
    "none": lambda lines, _: lines,
    "sorted by length": lambda lines, _: sorted(lines, key=len),
    "sorted": lambda lines, _: sorted(lines),
    "shuffled": lambda lines, generator: generator.sample(lines, len(lines)),
    "a line dropped": line_dropped,
    "a line added": line_added,
    f"{LOCAL_SHIFT} lines shifted": briefly_shifted,
}


def test_sets(data: Path) -> Iterator[tuple[str, Texts]]:
    def from_files(outputs: Path, reference: Path) -> Texts:
        lines = {path.name: read_lines(path) for path in sorted(outputs.iterdir()) if "ref" not in path.name}
        return Texts(lines, [read_lines(reference)])

    def from_campaign(paths: list[Path], **options: object) -> Texts:
        files = {str(path): str(path) for path in paths}
        campaign = parse_campaign({"path": list(files), **options}, files)
        texts = campaign.test_set().translations
        return Texts({name: texts[name] for name in campaign.chosen}, [texts[campaign.references[0]]])

    for folder in sorted((data / "wmt24/txt/system-outputs").iterdir()):
        yield (
            f"wmt24 {folder.name}",
            from_files(folder, data / f"wmt24/txt/references/{folder.name}.refA.txt"),
        )
    folder = data / "wmt12-en-de/metric_data/WMT12"
    yield (
        "wmt12",
        from_files(folder / "system-outputs/newstest2012/en-de", folder / "references/newstest2012-ref.de"),
    )
    folder = data / "wmt23-en-de/data/mt-metrics-eval-v2/wmt23"
    yield "wmt23", from_files(folder / "system-outputs/en-de", folder / "references/en-de.refA.txt")
    errors = [data / "ted21-zh-en/ted/zhen/mqm_ted_zhen.tsv"]
    yield "ted21 ref", from_campaign(errors, format="mqm", reference=["ref"])
    tables = sorted((data / "wmt25-en-sr/data/wmt-general").iterdir())
    yield "wmt25", from_campaign(tables, format="table", paragraphs=True)


def cpu_seconds(texts: Texts) -> tuple[float, float]:
    """Of the check, and of scoring with the default metrics."""
    start = time.process_time()
    reference = sketch(texts.references[0])
    for lines in texts.outputs.values():
        find_misalignment(sketch(lines), reference)
    middle = time.process_time()
    segmenter = default_segmenter(None, texts.references[0])
    score(Texts(texts.outputs, texts.references, (), segmenter), load_metrics(DEFAULT_METRICS))
    return middle - start, time.process_time() - middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=absolute, required=True, help="holds wmt24, wmt12-en-de and the other studies"
    )
    args = parser.parse_args()
    generator, costs = random.Random(0), []
    fired: dict[tuple[str, int | None], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, texts in test_sets(args.data):
        cpu_seconds(Texts({"loads the kernels": texts.references[0][:9]}, [texts.references[0][:9]]))
        costs.append(cpu_seconds(texts))
        for system, lines in texts.outputs.items():
            for size in SIZES:
                for _ in range(STRETCHES if size else 1):
                    start = generator.randrange(texts.size - size) if size else 0
                    part = slice(start, start + (size or texts.size))
                    reference = sketch(texts.references[0][part])
                    for fault, spoil in FAULTS.items():
                        found = find_misalignment(sketch(spoil(list(lines[part]), generator)), reference)
                        fired["tuned on" if name in TUNED_ON else "others", size][fault].append(bool(found))
                        if found and fault == "none":
                            print(f"{name}, {system}, lines {part.start + 1} to {part.stop}: {found}")
    print_header("sets", "segments", "trials", *FAULTS)
    for (sets, size), by_fault in sorted(fired.items(), key=lambda item: item[0][0]):
        print_row(sets, size or "all", len(by_fault["none"]), *(f"{fmean(x):.1%}" for x in by_fault.values()))
    check, scoring = map(sum, zip(*costs, strict=True))
    print(f"The check takes {check:.2f} CPU s, {check / scoring:.1%} of scoring's {scoring:.1f}.")


if __name__ == "__main__":
    main()
