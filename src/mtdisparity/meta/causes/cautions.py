"""A plain sentence for each cause that gives reason to distrust a score, from the analysis' tables alone."""

from collections.abc import Iterator

import pandas as pd

from mtdisparity.human.votes import JUDGE_NAMES
from mtdisparity.meta.analysis import Analysis
from mtdisparity.meta.causes.broken import FAULTS
from mtdisparity.meta.causes.changes import CHANGES
from mtdisparity.meta.systems import ALL
from mtdisparity.metrics.likeness import LIKENESS_LABEL
from mtdisparity.study.model import Study

MANY_BROKEN = 0.01
"""Of a system's outputs."""
MUCH_OVERLAP = 0.1
"""Of the test set. Any corpus repeats a few short lines."""
MANY_CHANGED = 10
"""Outputs. Damage to fewer may cost nothing by chance."""
_MOST_NAMED = 3
_TEXTS = {"train": "training", "lm": "LM"}


def cautions(analysis: Analysis) -> list[str]:
    """The gravest first."""
    return [sentence for cause in CAUSES for sentence in cause(analysis)]


def leak_in_the_audit(overlap: pd.DataFrame, study: Study) -> Iterator[str]:
    """From the overlap audit's table, which only an experiment that trains has."""
    own = overlap[
        overlap["text"].isin(_TEXTS) & (overlap["references"] >= MUCH_OVERLAP * overlap["segments"])
    ]
    worst = own.sort_values("references", ascending=False, kind="stable").drop_duplicates("system")
    for (text, seen, segments), rows in worst.groupby(["text", "references", "segments"], sort=False):
        yield (
            f"The references of {seen:,} of {segments:,} test segments are in the {_TEXTS[text]} text of "
            f"{', '.join(map(study.label, rows['system']))}, so such a score shows memory as well as "
            "translation."
        )


def reference_resembles_a_system(analysis: Analysis) -> Iterator[str]:
    found, study = analysis.reference_affinity, analysis.study
    for number, flagged in found[found["flagged"]].groupby("reference"):
        reference = (
            f"Of the references, {study.reference_label(number)}"
            if len(study.references) > 1
            else "The reference"
        )
        systems = " and ".join(
            f"{study.label(row.system)} (affinity {row.affinity:.2f})"
            for row in flagged.sort_values("affinity", ascending=False).itertuples()
        )
        yield (
            f"{reference} is unusually like {systems}, so {LIKENESS_LABEL} and other scores against it may "
            "flatter. A post-edited reference, a leak or a much better system can each cause that."
        )


def sign_depends_on_reference(analysis: Analysis) -> Iterator[str]:
    found, study = analysis.reference_gains, analysis.study
    for name, scores in study.scores.items():
        pairs = [rows for _, rows in reversed_pairs(found, name)]
        # A gain over the baseline is what the reader came for.
        pairs.sort(key=lambda rows: rows["baseline"].iloc[0] != study.baseline)
        if pairs:
            first = pairs[0].iloc[0]
            gains = ", ".join(
                f"{_signed(row.gain, scores.decimals)} under {row.label}"
                + (
                    f" (on its {row.segments:,} segments)"
                    if row.segments < pairs[0]["segments"].max()
                    else ""
                )
                for row in pairs[0].itertuples()
            )
            others = f" It does for {len(pairs)} pairs of systems in all." if len(pairs) > 1 else ""
            yield (
                f"The sign of {study.label(first['system'])}'s {scores.label} gain over "
                f"{study.label(first['baseline'])} depends on the reference: {gains}"
                f"{', significant both ways' if first['significant_both_ways'] else ''}.{others}"
            )
            return


def outputs_are_broken(analysis: Analysis) -> Iterator[str]:
    found = analysis.broken_outputs
    many = found[found["broken"] >= MANY_BROKEN * found["segments"]]
    if many.empty:
        return
    worst, *others = many.sort_values("broken", ascending=False, kind="stable").to_dict("records")
    label, faults = analysis.study.label, sorted(filter(worst.get, FAULTS), key=lambda fault: -worst[fault])
    kinds = ", ".join(f"{worst[fault]:,} {FAULTS[fault]}" for fault in faults)
    rest = [f"{label(row['system'])} on {row['broken']:,}" for row in others[:_MOST_NAMED]]
    rest += [f"{len(others) - _MOST_NAMED} more on fewer"] * (len(others) > _MOST_NAMED)
    yield (
        f"{label(worst['system'])} has broken output on {worst['broken']:,} of {worst['segments']:,} "
        f"segments ({kinds}){'; ' * bool(rest)}{', '.join(rest)}."
    )


def metric_misses_an_error_kind(analysis: Analysis) -> Iterator[str]:
    found, main = analysis.error_kinds, analysis.study.main_metric
    missed = found[
        (found["metric"] == main.name) & (found["difference"] > 0) & (found["p_adjusted"] < _alpha(analysis))
    ]
    for row in missed.sort_values("difference", ascending=False).drop_duplicates("judge_kind").itertuples():
        yield (
            f"{main.label} underrates errors labelled {row.category}: they make {row.disputed:.0f}% of the "
            f"gap in penalty where it opposes {JUDGE_NAMES[row.judge_kind]}, and {row.agreed:.0f}% where it "
            "agrees."
        )


def metric_has_a_blind_spot(analysis: Analysis) -> Iterator[str]:
    """Damage that costs nothing, or a harmless change that is worth as much as a significant gain."""
    study, main = analysis.study, analysis.study.main_metric
    found = analysis.blind_spots[analysis.blind_spots["metric"] == main.name]
    harmful, differences = found["harmful"].astype(bool), analysis.differences
    gains = differences[
        (differences["metric"] == main.name)
        & (differences["scope"] == ALL)
        & (differences["baseline"] == study.baseline)
        & (differences["p"] < _alpha(analysis))
        & (differences["gain"] > 0)
    ]
    best = gains.sort_values("gain").tail(1)
    for row in (
        found[harmful & (found["cost"] <= 0) & (found["changed"] >= MANY_CHANGED)].head(1).itertuples()
    ):
        yield (
            f"{main.label} has a blind spot: {CHANGES[row.change].label} in {row.changed:,} of "
            f"{row.segments:,} outputs of {study.label(row.system)} does not make its score worse."
        )
    for row in found[~harmful].sort_values("cost", key=abs).tail(1).itertuples():
        for lead in best[(best["gain"] - abs(row.cost)).round(main.decimals) <= 0].itertuples():
            yield (
                f"{study.label(lead.system)}'s gain of {lead.gain:.{main.decimals}f} {main.label} is no "
                f"more than typography is worth: {CHANGES[row.change].label} moves the score of "
                f"{study.label(row.system)} by {abs(row.cost):.{main.decimals}f}."
            )


def reversed_pairs(gains: pd.DataFrame, metric: str) -> list[tuple[tuple[str, str], pd.DataFrame]]:
    """The pairs whose sign depends on the reference, from the one with the largest gain on both sides."""
    rows = gains[(gains["metric"] == metric) & gains["sign_depends"].astype(bool)]
    pairs = list(rows.groupby(["system", "baseline"], sort=False))
    return sorted(pairs, key=lambda pair: max(-pair[1]["gain"].max(), pair[1]["gain"].min()))


def _alpha(analysis: Analysis) -> float:
    return float(analysis.settings["alpha"].iloc[0])


def _signed(value: float, decimals: int) -> str:
    return f"{value:+.{decimals}f}".replace("-", "−")


CAUSES = (
    reference_resembles_a_system,
    sign_depends_on_reference,
    outputs_are_broken,
    metric_misses_an_error_kind,
    metric_has_a_blind_spot,
)
