"""Whether the tags `omission` and `untranslated` find the errors that MQM raters labelled so."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from real_studies import shipped

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.causes.labelled import labelled_comparisons
from mtdisparity.analysis.tags import TAG_NAMES, Tag, is_large

CATEGORIES = {Tag.OMISSION: "omission", Tag.UNTRANSLATED: "untranslated|source language fragment"}


def accuracy(analysis: Analysis) -> Iterator[dict[str, object]]:
    """Percentages over the comparisons that can have the tag: those with a small difference in score.

    A comparison is labelled if the raters found more of that error in one output than in the other.
    """
    metric = analysis.study.main_metric
    for _, pairs, categories, ours, theirs in labelled_comparisons(analysis.study.judgments, analysis.asked):
        small = ~is_large(pairs[f"delta_{metric.name}"].to_numpy(), metric, analysis.options)
        for tag, pattern in CATEGORIES.items():
            gap = (ours - theirs)[small][:, categories.str.contains(pattern)].sum(axis=1)
            labelled, tagged = gap.round(9) != 0, pairs["tags"].to_numpy()[small] & tag.value > 0
            if labelled.any():
                shares = {"chance": labelled, "precision": labelled[tagged], "recall": tagged[labelled]}
                yield {"tag": TAG_NAMES[tag]} | {name: 100 * hits.mean() for name, hits in shares.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds a folder for each config")
    parser.add_argument("configs", nargs="+", help="names of shipped configs with MQM ratings")
    args = parser.parse_args()
    for name in args.configs:
        found = pd.DataFrame(accuracy(Analysis(shipped(args.data, name))))
        print(name, found.round(1).to_string(index=False), sep="\n")
