"""The tables that need no judgments: differences, scores in detail, settings and weights."""

from collections.abc import Callable, Mapping

import pandas as pd

from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.views import View
from mtdisparity.display.wording import listed, number, tenths
from mtdisparity.metrics.storage import summarize
from mtdisparity.report.notes import method_note, untested_note
from mtdisparity.report.results import Results
from mtdisparity.smt.formats.trace import read_traces

_MOST_COLUMNS = 8


def score_cells(
    scores: pd.Series,
    decimals: int = 2,
    direction: int = 1,
    significances: Mapping[str, int] | None = None,
    show: Callable[[float, int], str] = number,
) -> dict[str, Cell]:
    """A column by system, with its best marked, unless all are level."""
    best = (direction * scores).max() if scores.nunique() > 1 and direction else None
    return {
        system: Cell(
            show(score, decimals),
            best=direction * score == best,
            significance=0 if significances is None else int(significances.get(system, 0)),
        )
        for system, score in scores.dropna().items()
    }


def metric_cells(results: Results, metric: str) -> dict[str, Cell]:
    """Each system's score, with its spread over runs, and its mark against the baseline."""
    significances = {
        system: difference.significance for system, difference in results.against_baseline(metric).items()
    }
    decimals, spreads = results.decimals[metric], results.scores(column="sd")[metric].dropna()
    cells = score_cells(results.scores()[metric], decimals, results.directions[metric], significances)
    return cells | {
        system: _with_spread(cells[system], spread, decimals) for system, spread in spreads.items()
    }


def set_cells(results: Results, metric: str, name: str) -> dict[str, Cell]:
    """The same in one set of a suite."""
    baseline, decimals = results.suite.baseline, results.decimals[metric]
    significances = {
        s: one.significance for s in results.suite.order if (one := results.in_set(name, metric, s, baseline))
    }
    cells = score_cells(results.set_scores(metric)[name], decimals, results.directions[metric], significances)
    spreads = results.set_scores(metric, "sd")[name]
    for system in significances.keys() & cells.keys():
        cells[system].view = View(system, baseline, metric, in_set=name)
    return {system: _with_spread(cell, spreads[system], decimals) for system, cell in cells.items()}


def _with_spread(cell: Cell, spread: float, decimals: int) -> Cell:
    return (
        cell
        if pd.isna(spread)
        else Cell(f"{cell} ± {number(spread, decimals)}", cell.best, cell.significance, cell.view)
    )


def differences_table(results: Results) -> Table | None:
    baseline, header = results.suite.baseline, ["System"]
    rows: dict[str, list[str]] = {}
    for metric, scale in results.analysis.scales.items():
        header += [f"Δ {scale.heading}", "p"]
        for system, difference in results.against_baseline(metric).items():
            cells = [difference.cell(view=View(system, baseline, metric)), difference.p]
            rows.setdefault(system, [results.label(system)]).extend(cells)
    notes = [f"{method_note(results)} {results.marks_note}", *untested_note(results)]
    return (
        Table(f"Differences from {results.label(baseline)}", header, [*rows.values()], notes)
        if rows
        else None
    )


def forecast_table(results: Results) -> Table | None:
    rows = [
        [results.label(system), "" if pd.isna(found[0]) else f"{tenths(found[0])} in 10", found[1]]
        for system in results.against_baseline(results.main)
        if (found := results.forecast(system))
    ]
    note = (
        "How often people ranked a system higher, in WMT's campaigns of 2020 to 2023, when it won and lost "
        "such shares of the segments by chrF. It is a rate from other systems, and no judgment of these."
    )
    header = ["System", f"Preferred to {results.label(results.suite.baseline)}", "Withheld, because"]
    return Table("Would people agree?", header, rows, [note]).without_empty_columns() if rows else None


def segmenters_table(results: Results) -> Table | None:
    study, scores = results.study, results.scores()
    if not study.scores:
        return None
    summaries = {system: summarize(study.scores, system) for system in study.systems}
    columns: dict[str, Mapping[str, str]] = {
        "System": {system: results.label(system) for system in study.systems}
    }
    for metric, label in results.metrics.items():
        scale = results.decimals[metric], results.directions[metric]
        if metric in study.scores and study.scores[metric].metric.segmented:
            for segmenter in study.segmenters:
                found = pd.Series({name: s["segmenters"][segmenter][metric] for name, s in summaries.items()})
                columns[f"{label}, {segmenter}"] = score_cells(found, *scale)
        else:
            columns[label] = score_cells(scores[metric], *scale)
    notes = []
    if "precisions" in summaries[study.baseline]:
        columns["1- to 4-gram precision"] = {
            name: " / ".join(number(share, 1) for share in found["precisions"])
            for name, found in summaries.items()
        }
        columns["BP"] = {name: number(found["bp"], 3) for name, found in summaries.items()}
        notes.append(f"Precisions, brevity penalty (BP) and signatures are for {study.segmenters[0]}.")
    if len(study.outputs) > len(study.systems):
        notes.append("Figures for one segmenter are those of each system's first run.")
    names = results.metrics | {
        f"segment_{metric}": f"Segment {label}" for metric, label in results.metrics.items()
    }
    signatures = summaries[study.baseline]["signatures"]
    notes += [f"{names.get(name, name)}: {signature}" for name, signature in signatures.items()]
    if imported := [label for metric, label in results.metrics.items() if metric not in signatures]:
        notes.append(f"{listed(imported)}: imported; a system's score is the mean of its segments'.")
    rows = [[cells.get(system, "") for cells in columns.values()] for system in study.systems]
    return Table("Scores in detail", list(columns), rows, notes)


def settings_table(results: Results) -> Table | None:
    trained = {system.label: system.settings for system in results.study.systems.values() if system.settings}
    if not trained:
        return None
    names = list(next(iter(trained.values())))
    if len(trained) > _MOST_COLUMNS:
        rows = [[label, *map(str, settings.values())] for label, settings in trained.items()]
        return Table("Settings", ["System", *names], rows, flush_left=True)
    rows = [[name, *(str(settings[name]) for settings in trained.values())] for name in names]
    return Table("Settings", ["Setting", *trained], rows, flush_left=True)


def weights_table(results: Results) -> Table | None:
    """A column a system, so that given weights, such as the paper's, stand beside the tuned ones."""
    traced = {name: system for name, system in results.study.systems.items() if system.trace}
    if not 0 < len(traced) <= _MOST_COLUMNS:
        return None
    weights = {name: read_traces(system.trace)[0].weights for name, system in traced.items() if system.trace}
    by_feature = pd.DataFrame(
        {
            name: {
                f"{feature} ({place})" if len(values) > 1 else feature: value
                for feature, values in features.items()
                for place, value in enumerate(values, 1)
            }
            for name, features in weights.items()
        }
    )
    rows = [
        [str(feature), *(number(value, 4) for value in values)] for feature, values in by_feature.iterrows()
    ]
    origins = ["tuned" if system.tuning_log else "given" for system in traced.values()]
    header = [
        "Feature",
        *(f"{system.label} ({origin})" for system, origin in zip(traced.values(), origins, strict=True)),
    ]
    note = "The decoder's weights. MERT scales all but the unknown word's to an L1 norm of 1."
    if results.paper and "given" in origins:
        note += " The published weights were tuned on the paper's corpus, not on this one."
    return Table("Weights, tuned and given", header, rows, [note], important=bool(results.paper))
