"""The whole meta-evaluation of a study, as tidy tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from mtdisparity.human.aggregate import segment_scores, system_scores, votes_frame
from mtdisparity.human.votes import Vote
from mtdisparity.meta import agreement, segments, systems
from mtdisparity.meta.metrics import Metric, load_metrics
from mtdisparity.meta.paper.claims import check_claims
from mtdisparity.meta.settings import Settings
from mtdisparity.meta.tags import Tagger
from mtdisparity.stats.bootstrap import adjust
from mtdisparity.study import Study
from mtdisparity.text.segmenters import load_segmenter

TAG_DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."
"""`pair_tags` spells the six bits of each segment's tags as one of these."""


@dataclass(frozen=True)
class Analysis:
    """Each field is the file `<field>.tsv`. Columns for any kind of judge avoid the word "human"."""

    settings: pd.DataFrame
    metrics: pd.DataFrame
    systems: pd.DataFrame
    differences: pd.DataFrame
    judged_systems: pd.DataFrame
    comparisons: pd.DataFrame
    disparities: pd.DataFrame
    segments: pd.DataFrame
    segment_scores: pd.DataFrame
    segment_votes: pd.DataFrame
    pair_tags: pd.DataFrame
    bubbles: pd.DataFrame
    gain_bands: pd.DataFrame
    segment_agreement: pd.DataFrame
    system_agreement: pd.DataFrame
    tags: pd.DataFrame
    claims: pd.DataFrame


def analyze(study: Study, votes: Sequence[Vote], ratings: pd.DataFrame, settings: Settings) -> Analysis:
    metrics = load_metrics(study, settings.metrics)
    bleu = metrics[0]
    frame = votes_frame(votes, study.order)
    comparisons = system_scores(frame, settings.human).rename(columns={"human": "preference"})
    comparisons["p_adjusted"] = comparisons.groupby("judge_kind")["p_sign"].transform(
        adjust, settings.correction
    )
    segment_votes = segment_scores(frame, settings.human.margin).rename(columns={"human": "vote_sum"})

    pair_tags = _tag_pairs(study, bleu, settings)
    items = segments.differences(metrics, pair_tags)
    judged = segment_votes.merge(items, on=segments.ITEM)
    asked = judged[~judged["identical"]]

    scores, differences = systems.score_systems(metrics, study.order, judged, settings)
    judged_systems = systems.judged_scores(comparisons, ratings, study.baseline)
    disparities = systems.find_disparities(comparisons, differences, settings.alpha)
    tags = segments.tag_coverage(asked, metrics, settings)
    return Analysis(
        settings=settings.as_row(),
        metrics=pd.DataFrame(
            [(metric.name, metric.label, metric.direction, metric.step) for metric in metrics],
            columns=["metric", "label", "direction", "step"],
        ),
        systems=scores,
        differences=differences,
        judged_systems=judged_systems,
        comparisons=comparisons,
        disparities=disparities,
        segments=segments.segment_table(items, judged, study.baseline),
        segment_scores=pd.concat(
            pd.DataFrame(
                {"system": system, "segment": np.arange(len(study.source)) + 1}
                | {metric.name: metric.segments[system] for metric in metrics}
            )
            for system in study.systems
        ),
        segment_votes=segment_votes,
        pair_tags=pd.DataFrame(
            [
                (*pair, "".join(TAG_DIGITS[bits] for bits in found.tolist()))
                for pair, found in pair_tags.items()
            ],
            columns=["system", "baseline", "tags"],
        ),
        bubbles=segments.bubbles(judged, bleu.step),
        gain_bands=agreement.gain_bands(asked, metrics, settings),
        segment_agreement=agreement.segment_agreement(asked, metrics, settings),
        system_agreement=agreement.system_agreement(scores, judged_systems, metrics, settings.min_systems),
        tags=tags,
        claims=check_claims([asked, comparisons, disparities, tags], differences, study.baseline, settings),
    )


def _tag_pairs(study: Study, bleu: Metric, settings: Settings) -> dict[tuple[str, str], np.ndarray]:
    segmenter = load_segmenter(study.segmenters[0])
    tokens = {
        name: [line.split() for line in segmenter.segment(lines)] for name, lines in study.outputs.items()
    }
    tagger = Tagger(study.source, study.references, study.outputs, tokens, settings)
    return {
        (system, baseline): tagger.tag(system, baseline, bleu.gain(system, baseline))
        for baseline, system in combinations(study.order, 2)
    }
