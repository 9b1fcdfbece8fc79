"""What the slides report, and their worked examples put through our own scoring."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from mtdisparity.io.lines import normalize
from mtdisparity.judgments.aggregate import segment_scores, votes_frame
from mtdisparity.judgments.votes import Vote
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score
from mtdisparity.metrics.storage import summarize
from mtdisparity.shipped import shipped_path

BASELINE_ROW, SUBMISSION_ROW = "organizers", "mert2"
"""The rows of the slides' table that their finding is about."""
_DECIMALS = {"bleu": 2, "ribes": 2, "bp": 3, **{f"p{order}": 1 for order in range(1, 5)}}


@dataclass(frozen=True)
class Paper:
    """Each field is the file `<field>.tsv`."""

    published: pd.DataFrame
    examples: pd.DataFrame
    vote_examples: pd.DataFrame


def recompute(margin: int) -> Paper:
    """The slides' figures, and their examples as we score them. `margin` net votes win a segment."""
    import yaml  # Only the paper's experiment needs it here.

    slides = yaml.safe_load(shipped_path("resources/paper/slides.yaml").read_bytes())
    origin = {key: slides[key] for key in ("citation", "corpus", "test_segments")}
    return Paper(
        pd.DataFrame([{"row": row, **figures, **origin} for row, figures in slides["systems"].items()]),
        pd.DataFrame([row for example in slides["examples"] for row in _score_example(example)]),
        pd.DataFrame([_count_votes(example, margin) for example in slides["votes"]]),
    )


def _figures(scores: Mapping[str, Any]) -> dict[str, float]:
    precisions = {f"p{order}": value for order, value in enumerate(scores.get("precisions", ()), 1)}
    return {name: scores[name] for name in _DECIMALS if name in scores} | precisions


def _score_example(example: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    outputs = {output["name"]: [normalize(output["text"])] for output in example["outputs"]}
    texts = Texts(outputs, [[normalize(example["reference"])]], segmenter_name=example["segmenter"])
    scores = score(texts, load_metrics(["bleu", "ribes"]))
    for output in example["outputs"]:
        ours, quoted = _figures(summarize(scores, output["name"])), _figures(output.get("quoted", {}))
        agrees = all(round(ours[name], _DECIMALS[name]) == value for name, value in quoted.items())
        yield {
            "example": example["name"],
            "output": output["name"],
            **ours,
            **{f"quoted_{name}": quoted.get(name) for name in ours},
            "quoted_human": output.get("quoted", {}).get("human"),
            "reproduced": ("yes" if agrees else "no") if quoted else "",
            "segmenter": example["segmenter"],
            "source": example.get("source", ""),
            "reference": example["reference"],
            "text": output["text"],
        }


def _count_votes(example: Mapping[str, Any], margin: int) -> dict[str, int]:
    cast = [1] * example["system"] + [-1] * example["baseline"]
    votes = [Vote(1, "system", "baseline", f"judge {number}", vote) for number, vote in enumerate(cast)]
    segment = segment_scores(votes_frame(votes), margin).iloc[0]
    ours = {name: int(segment[name]) for name in ("votes_won", "votes_lost", "human", "outcome")}
    return ours | {"margin": margin} | {f"quoted_{name}": value for name, value in example["quoted"].items()}
