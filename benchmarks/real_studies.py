"""Public campaigns with people's ratings, read as the product reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mtdisparity.evaluation import load_study
from mtdisparity.experiment.config import load_experiment
from mtdisparity.io.documents import read_documents
from mtdisparity.io.lines import read_lines
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.shipped import shipped_path
from mtdisparity.study.collect import load_judgments
from mtdisparity.study.model import Study, System

WMT24_PAIRS = ("cs-uk", "en-cs", "en-es", "en-hi", "en-is", "en-ja", "en-ru", "en-uk", "en-zh")
SEGMENTERS = {"en-ja": "ja-mecab", "en-zh": "zh"}
CANARY_LINES = 1


@cache
def wmt24(data: Path, pair: str, metrics: Sequence[str] = ("bleu",)) -> Study:
    """`data` holds the folder wmt24, with the paths that config/wmt24.yaml lists."""
    folder = data / "wmt24"

    def text(path: Path | str) -> list[str]:
        return read_lines(folder / "txt" / path)[CANARY_LINES:]

    outputs = {path.stem: text(path) for path in sorted(folder.glob(f"txt/system-outputs/{pair}/*.txt"))}
    references, source = [text(f"references/{pair}.refA.txt")], text(f"sources/{pair}.txt")
    study = Study(
        Texts(outputs, references, source, SEGMENTERS.get(pair, "13a")),
        {name: System(name) for name in outputs},
        next(iter(outputs)),
        documents=read_documents(folder / f"txt/documents/{pair}.docs", len(source), CANARY_LINES),
    )
    ratings = {
        "path": str(folder / f"data/wmt-general/wmt24humeval-{pair}.parquet"),
        "segment_offset": -CANARY_LINES,
        "extra_systems": ["refA"],
    }
    return replace(study.scored(load_metrics(metrics)), judgments=load_judgments(study, ratings))


@cache
def shipped(data: Path, name: str) -> Study:
    """A config that is one `campaign`. `data` holds a folder of the same name, with its files."""
    overrides = {"data": {"folder": str(data / name)}, "metrics": ["bleu", "chrf"], "segmenters": ["13a"]}
    specification = load_experiment([shipped_path(f"config/{name}.yaml")], overrides).specifications()[""]
    return load_study(replace(specification, baseline=None))


def in_every_set(studies: Iterable[Study]) -> list[str]:
    return sorted(set.intersection(*(set(study.order) for study in studies)))
