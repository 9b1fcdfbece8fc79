"""For a paper: one table with its signatures, and a paragraph on the methods that is true of this run."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from mtdisparity.analysis.gains import ALL
from mtdisparity.analysis.preferences import ALLOWED, UNNAMED
from mtdisparity.analysis.tables import where
from mtdisparity.display.tables import MARKS, Cell, Table
from mtdisparity.display.wording import count, counted, listed
from mtdisparity.judgments.votes import HUMAN, MODEL
from mtdisparity.metrics.counting import version_of
from mtdisparity.report.difference import Difference
from mtdisparity.report.notes import lacking_note, runs_note, untested_note
from mtdisparity.report.results import Results
from mtdisparity.report.score_tables import metric_cells, set_cells
from mtdisparity.study.model import BLOCK
from mtdisparity.text.segmenters import default_segmenter

_NO_MARK = "·"
_SACREBLEUS_OWN = {"jumandic": "ja-mecab", "char": "13a"}
"""sacreBLEU's default for a language, where that is not ours."""

Find = Callable[[str, str], Difference | None]


def paper_table(results: Results, metric: str = "") -> Table | None:
    """A suite has a column for each set, under one metric. A study has a column for each metric."""
    if not results.metrics:
        return None
    columns: list[tuple[str, Mapping[str, Cell], Find]]
    if results.sets:
        columns = [
            (name, set_cells(results, metric, name), partial(results.in_set, name, metric))
            for name in results.sets
        ]
        columns.append(("Average", metric_cells(results, metric), partial(results.by_metric, metric)))
        title = f"{results.analysis.scales[metric].heading} by test set"
    else:
        scales = results.analysis.scales.items()
        columns = [
            (scale.heading, metric_cells(results, name), partial(results.by_metric, name))
            for name, scale in scales
        ]
        title = f"Scores on {counted(results.suite.size, 'segment')}"
    rows = [
        [
            results.label(system),
            *(_marked(results, system, cells.get(system), find) for _, cells, find in columns),
        ]
        for system in results.suite.order
    ]
    notes = [_legend(results), *runs_note(results), *untested_note(results), *lacking_note(results)]
    notes += [
        f"{results.metrics[name]}: {_signatures(results, name)}."
        for name in ([metric] if metric else results.metrics)
    ]
    header, label = ["System", *(heading for heading, *_ in columns)], f"tab:{metric or 'scores'}"
    return Table(title, header, rows, [*filter(None, notes), *results.warnings], label=label)


def methods(results: Results) -> str:
    sentences = [*_data(results), *_metrics(results), *_test(results), *_people(results)]
    return " ".join([*sentences, f"We used mtdisparity {version_of('mtdisparity')}."])


def _marked(results: Results, system: str, cell: Cell | None, find: Find) -> Cell:
    if cell is None:
        return Cell("")
    outcomes = [found.outcome if (found := find(system, baseline)) else 0 for baseline in results.baselines]
    if len(outcomes) == 1:
        return Cell(cell, cell.best, 2 * outcomes[0])
    return Cell(f"{cell} {''.join(MARKS[2 * outcome] or _NO_MARK for outcome in outcomes)}", cell.best)


def _legend(results: Results) -> str:
    if len(results.suite.order) < 2:
        return ""
    names = [results.label(baseline) for baseline in results.baselines]
    against = names[0] if len(names) == 1 else f"{listed(names)}, in that order"
    corrected = f" after {results.correction}" if len(results.suite.order) > 2 or results.sets else ""
    return (
        f"Bold is the best. {MARKS[2]} is significantly better and {MARKS[-2]} significantly worse than "
        f"{against} "
        f"(p < {results.settings.alpha:g}{corrected})"
        + (f", and {_NO_MARK} is neither" if len(names) > 1 else "")
        + "."
    )


def _signatures(results: Results, metric: str) -> str:
    sets = defaultdict(list)
    for name, study in results.suite.studies.items():
        scores = study.scores.get(metric)
        sets[scores.summary(study.baseline)["signatures"][metric] if scores else "imported"].append(name)
    return "; ".join(
        f"{signature} ({', '.join(names)})" if len(sets) > 1 else signature
        for signature, names in sets.items()
    )


def _data(results: Results) -> Iterator[str]:
    studies, size = results.suite.studies, counted(results.suite.size, "segment")
    systems = counted(len(results.suite.order), "system")
    if results.sets:
        yield (
            f"We compare {systems} on {counted(len(studies), 'test set')} ({', '.join(studies)}), with "
            f"{size} in all."
        )
        yield "The average gives every set the same weight."
    else:
        yield f"We compare {systems} on a test set of {size}."
    runs = (
        where(results.analysis.systems, scope=ALL)
        .dropna(subset="runs")
        .groupby("system", sort=False)["runs"]
        .max()
    )
    if len(several := runs[runs > 1]):
        which = listed(f"{count(number)} for {results.label(system)}" for system, number in several.items())
        yield f"We report the mean and standard deviation over training runs ({which})."


def _metrics(results: Results) -> Iterator[str]:
    if results.metrics:
        yield (
            "We score with "
            f"{listed(f'{label} ({_signatures(results, name)})' for name, label in results.metrics.items())}."
        )
    unusual = defaultdict(list)
    for name, study in results.suite.studies.items():
        if any(scores.metric.segmented for scores in study.scores.values()):
            ours = default_segmenter(study.target_language, next(iter(study.references), ()))
            if (used := study.segmenters[0]) != (theirs := _SACREBLEUS_OWN.get(ours, ours)):
                unusual[used, theirs].append(name)
    for (used, theirs), names in unusual.items():
        text = f"Text in {listed(names)}" if any(names) else "The text"
        yield (
            f"{text} is segmented with {used}, not with sacreBLEU's default for that language ({theirs}), "
            "so scores that count words do not compare with sacreBLEU's default ones."
        )


def _test(results: Results) -> Iterator[str]:
    gains, unit, settings = (
        where(results.analysis.differences, scope=ALL),
        results.suite.unit,
        results.settings,
    )
    if gains.empty:
        return
    if gains["p"].isna().all():
        yield f"With only one {unit}, no difference can be tested."
        return
    units = counted(gains["units"].max(), unit) + (" of consecutive segments" if unit == BLOCK else "")
    yield (
        f"Differences are tested by Student's t on the error of a jackknife over {units}, or over single "
        f"segments where that is larger. This gives the {results.interval} and a two-sided p."
    )
    if results.sets:
        yield f"For the average, {unit}s that several sets may have in common are left out together."
    if runs_note(results):
        yield "The variance between runs is added to the squared error."
    pairs = where(gains, baseline=results.suite.baseline).groupby("metric").size().max()
    corrected = (
        f" after {results.correction} over the {count(pairs)} pairs with the baseline" if pairs > 1 else ""
    )
    yield f"We call a difference significant if p < {settings.alpha:g}{corrected}."
    if results.sets:
        yield "Differences within single sets are also corrected for the number of sets."


def _people(results: Results) -> Iterator[str]:
    votes = where(results.analysis.comparisons, judge_kind=HUMAN)
    if len(votes):
        yield "HUMAN is 100 × (segments won − segments lost) / segments judged by people."
    if (votes["raters"] == ALLOWED).any():
        yield (
            "Where different people rated the two outputs, we regress the votes on who rated what, and "
            f"test the remaining lead by a jackknife over {results.suite.unit}s."
        )
    if (votes["raters"] == UNNAMED).any():
        yield "Some ratings name no judge, so they were not tested."
    if (votes["decision"] != "").any():
        yield (
            "Votes were collected under a sequential design with O'Brien and Fleming's bounds at eight looks."
        )
    if MODEL in results.kinds:
        yield "Votes that are called model-labelled were cast by a language model, not by people."
