"""Time decoding beside Moses2 and Moses, and plot each search's mean model score against its time."""

import argparse
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import moses
from measuring import (
    TABLES,
    THREADS,
    Cost,
    Install,
    absolute,
    add_other,
    alternate,
    measure,
    median,
    open_text,
    ours,
    print_header,
    print_row,
    scratch_folder,
    unpack,
)

OUR_NAME = "mtdisparity"
STACK_SIZES = (200, 100, 50, 20, 10, 5)
POP_LIMITS = (1000, 400)
WEIGHTS = Path(__file__).resolve().parents[1] / "config" / "weights"


class Search(NamedTuple):
    decoder: str
    limit: int
    cost: Cost
    score: float


def train(corpus: Path) -> None:
    source, target, links = (corpus / "mgiza" / f"train.{name}.gz" for name in ("ko", "ja", "align"))
    ours("phrases", source=source, target=target, alignment=links, **TABLES)
    ours("lm", order=5, text=corpus / "tokenized" / "train.ja.gz", arpa="lm.arpa")


def mean_score() -> float:
    return mean(float(line.rpartition("|||")[2]) for line in Path("best").read_text().splitlines())


def our_searches(sizes: list[int], repeats: int) -> list[Search]:
    searches = []
    for size in sizes:
        options = {"ini": "binary/moses.ini", "input": "test", "nbest": 1, "nbest_file": "best"}
        cost = median([ours("decode", **options, stack_size=size) for _ in range(repeats)])
        searches.append(Search(OUR_NAME, size, cost, mean_score()))
    return searches


def peer_search(name: str, decoder: Path, ini: Path, pop_limit: int | None = None) -> Search:
    search = ["-search-algorithm", 1, "-cube-pruning-pop-limit", pop_limit] if pop_limit else ["-stack", 200]
    cost = measure(decoder, "-f", ini, "-threads", THREADS, "-n-best-list", "best", 1, *search, stdin="test")
    return Search(name, pop_limit or 200, cost, mean_score())


def compare_installs(title: str, other: Install, repeats: int) -> None:
    """Both decode `test` with the default search, in turns."""
    options = {"ini": "binary/moses.ini", "input": "test"}
    runs = {
        install.name: partial(install, "decode", **options, output=install.name) for install in (ours, other)
    }
    costs = alternate(runs, repeats)
    print_header(title, "s", "CPU s", "MB", "times ours", "in CPU time", "same output")
    for name, cost in costs.items():
        same = Path(name).read_bytes() == Path(ours.name).read_bytes()
        print_row(name, *cost.cells(), *cost.times(costs[ours.name]), "yes" if same else "no")


def report(searches: list[Search]) -> None:
    """Each peer is compared with our fastest search whose mean score is at most 0.01 below its own."""
    own = [search for search in searches if search.decoder == OUR_NAME]
    print_header("decoder", "stack or pop limit", "s", "CPU s", "MB", "mean score", "times ours at its score")
    for search in searches:
        as_good = [other for other in own if other.score >= search.score - 0.01]
        ratio = "" if search in own else "none is as good"
        if ratio and as_good:
            rival = min(as_good, key=lambda other: other.cost)
            ratio = f"{search.cost.seconds / rival.cost.seconds:.1f} (stack {rival.limit})"
        print_row(search.decoder, search.limit, *search.cost.cells(), f"{search.score:.3f}", ratio)


def plot(results: dict[str, list[Search]], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    figure = Figure(figsize=(10, 4), layout="constrained")
    for axes, (title, searches) in zip(figure.subplots(1, len(results)), results.items(), strict=True):
        for decoder, marker in zip(
            dict.fromkeys(search.decoder for search in searches), "osD^", strict=False
        ):
            own = [search for search in searches if search.decoder == decoder]
            axes.plot(
                *zip(*((s.cost.seconds, s.score) for s in own), strict=True), marker=marker, label=decoder
            )
            for search in own:
                place = search.cost.seconds, search.score
                axes.annotate(str(search.limit), place, (5, -10), textcoords="offset points", fontsize=8)
        axes.set(title=title, xscale="log", xlabel="seconds, whole process", ylabel="mean model score")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")
        axes.ticklabel_format(axis="y", useOffset=False)
        axes.margins(0.1)
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right", title="numbers: stack or pop limit", fontsize=9, title_fontsize=9)
    figure.savefig(path, dpi=110)


def run_case(title: str, ini: Path, args: argparse.Namespace) -> list[Search]:
    """Every decoder translates `test` with the model of `ini`, whose binary files for Moses2 are ready."""
    ours("binarize", ini=ini, output="binary")
    searches = our_searches(args.stack_sizes, args.repeats)
    if moses1 := moses.program(args.moses, "moses"):
        searches.append(peer_search("Moses, text tables", moses1, ini))
    if Path("probing").exists() and (moses2 := moses.program(args.moses, "moses2", "moses2decoder")):
        fast_ini = moses.moses2_ini(ini)
        searches.append(peer_search("Moses2", moses2, fast_ini))
        searches += [peer_search("Moses2, cube pruning", moses2, fast_ini, limit) for limit in POP_LIMITS]
    if searches:
        print(f"\n{title}")
        report(searches)
    if args.other:
        compare_installs(title, args.other, args.repeats)
    return searches


def run_small(args: argparse.Namespace) -> None:
    """Start-up counts here."""
    files = (args.small / name for name in ("phrase-table.gz", "reordering-table.gz", "lm.arpa.gz"))
    moses.binarize_for_moses2(args.moses, *files)
    unpack("test", args.small / "test.ko", args.small / "dev.ko")
    run_case("small model, distortion limit 0, 1,000 sentences", args.small / "replica.ini", args)


def run_large(args: argparse.Namespace) -> dict[str, list[Search]]:
    train(args.corpus)
    model, ini, results = {**TABLES, "lm": "lm.arpa"}, Path("text.ini"), {}
    moses.binarize_for_moses2(args.moses, *map(Path, model.values()))
    for weights, distortion, lines in zip(("replica", "mert2"), (0, 20), args.lines, strict=True):
        with open_text(args.corpus / "tokenized" / "test.ko.gz") as test:
            Path("test").write_text("".join(islice(test, lines)))
        ours("ini", **model, weights=WEIGHTS / f"{weights}.ini", distortion_limit=distortion, output=ini)
        title = f"distortion limit {distortion}, {lines:,} sentences"
        results[title] = run_case(title, ini, args)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=absolute, required=True, help="the pydocs-ko-ja folder")
    parser.add_argument("--small", type=absolute, help="the moses-reference folder, to time as well")
    parser.add_argument("--moses", type=absolute, help="a Moses folder, with bin/")
    parser.add_argument("--lines", type=int, nargs=2, default=[2000, 500], help="at distortion 0 and 20")
    parser.add_argument("--repeats", type=int, default=3, help="of our short runs; the median is shown")
    parser.add_argument("--plot", type=lambda text: Path(text).resolve(), help="a PNG or PDF file to write")
    parser.add_argument("--stack-sizes", type=int, nargs="*", default=STACK_SIZES, help="of our searches")
    add_other(parser)
    args = parser.parse_args()
    if args.other:
        args.other("compile")
    if args.small:
        with scratch_folder():
            run_small(args)
    with scratch_folder():
        results = run_large(args)
    if args.plot:
        plot(results, args.plot)


if __name__ == "__main__":
    main()
