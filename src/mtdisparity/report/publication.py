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
from mtdisparity.report.contests import Contest
from mtdisparity.report.notes import lacking_note, runs_note, untested_note
from mtdisparity.report.score_tables import metric_cells, set_cells
from mtdisparity.report.scoreboard import Scoreboard
from mtdisparity.report.suite.results import SuiteResults
from mtdisparity.study.model import BLOCK, Study
from mtdisparity.text.segmenters import default_segmenter

_NO_MARK = "·"
_SACREBLEUS_OWN = {"jumandic": "ja-mecab", "char": "13a"}
"""sacreBLEU's default for a language, where that is not ours."""

Find = Callable[[str, str], Contest | None]


def paper_table(board: Scoreboard, metric: str = "") -> Table | None:
    """A suite has a column for each set, under one metric. A study has a column for each metric."""
    if not board.metrics:
        return None
    columns: list[tuple[str, Mapping[str, Cell], Find]]
    if isinstance(board, SuiteResults):
        columns = [
            (name, set_cells(board, metric, name), partial(board.in_set, name, metric)) for name in board.sets
        ]
        columns.append(("Average", metric_cells(board, metric), partial(board.by_metric, metric)))
        title = f"{board.analysis.scales[metric].heading} by test set"
    else:
        scales = board.analysis.scales.items()
        columns = [
            (scale.heading, metric_cells(board, name), partial(board.by_metric, name))
            for name, scale in scales
        ]
        title = f"Scores on {counted(board.subject.size, 'segment')}"
    rows = [
        [
            board.label(system),
            *(_marked(board, system, cells.get(system), find) for _, cells, find in columns),
        ]
        for system in board.subject.order
    ]
    notes = [_legend(board), *runs_note(board), *untested_note(board), *lacking_note(board)]
    notes += [
        f"{board.metrics[name]}: {_signatures(board, name)}."
        for name in ([metric] if metric else board.metrics)
    ]
    header, label = ["System", *(heading for heading, *_ in columns)], f"tab:{metric or 'scores'}"
    return Table(title, header, rows, [*filter(None, notes), *board.warnings], label=label)


def methods(board: Scoreboard) -> str:
    sentences = [*_data(board), *_metrics(board), *_test(board), *_people(board)]
    return " ".join([*sentences, f"We used mtdisparity {version_of('mtdisparity')}."])


def _studies(board: Scoreboard) -> Mapping[str, Study]:
    return board.subject.studies if isinstance(board, SuiteResults) else {"": board.subject}  # type: ignore[dict-item]


def _marked(board: Scoreboard, system: str, cell: Cell | None, find: Find) -> Cell:
    if cell is None:
        return Cell("")
    outcomes = [found.outcome if (found := find(system, baseline)) else 0 for baseline in board.baselines]
    if len(outcomes) == 1:
        return Cell(cell, cell.best, 2 * outcomes[0])
    return Cell(f"{cell} {''.join(MARKS[2 * outcome] or _NO_MARK for outcome in outcomes)}", cell.best)


def _legend(board: Scoreboard) -> str:
    if len(board.subject.order) < 2:
        return ""
    names = [board.label(baseline) for baseline in board.baselines]
    against = names[0] if len(names) == 1 else f"{listed(names)}, in that order"
    corrected = (
        f" after {board.correction}"
        if len(board.subject.order) > 2 or isinstance(board, SuiteResults)
        else ""
    )
    return (
        f"Bold is the best. {MARKS[2]} is significantly better and {MARKS[-2]} significantly worse than "
        f"{against} "
        f"(p < {board.settings.alpha:g}{corrected})"
        + (f", and {_NO_MARK} is neither" if len(names) > 1 else "")
        + "."
    )


def _signatures(board: Scoreboard, metric: str) -> str:
    sets = defaultdict(list)
    for name, study in _studies(board).items():
        scores = study.scores.get(metric)
        sets[scores.summary(study.baseline)["signatures"][metric] if scores else "imported"].append(name)
    return "; ".join(
        f"{signature} ({', '.join(names)})" if len(sets) > 1 else signature
        for signature, names in sets.items()
    )


def _data(board: Scoreboard) -> Iterator[str]:
    studies, size = _studies(board), counted(board.subject.size, "segment")
    systems = counted(len(board.subject.order), "system")
    if isinstance(board, SuiteResults):
        yield (
            f"We compare {systems} on {counted(len(studies), 'test set')} ({', '.join(studies)}), with "
            f"{size} in all."
        )
        yield "The average gives every set the same weight."
    else:
        yield f"We compare {systems} on a test set of {size}."
    runs = (
        where(board.analysis.systems, scope=ALL)
        .dropna(subset="runs")
        .groupby("system", sort=False)["runs"]
        .max()
    )
    if len(several := runs[runs > 1]):
        which = listed(f"{count(number)} for {board.label(system)}" for system, number in several.items())
        yield f"We report the mean and standard deviation over training runs ({which})."


def _metrics(board: Scoreboard) -> Iterator[str]:
    if board.metrics:
        yield (
            "We score with "
            f"{listed(f'{label} ({_signatures(board, name)})' for name, label in board.metrics.items())}."
        )
    unusual = defaultdict(list)
    for name, study in _studies(board).items():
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


def _test(board: Scoreboard) -> Iterator[str]:
    gains, unit, settings = where(board.analysis.differences, scope=ALL), board.subject.unit, board.settings
    if gains.empty:
        return
    if gains["p"].isna().all():
        yield f"With only one {unit}, no difference can be tested."
        return
    units = counted(gains["units"].max(), unit) + (" of consecutive segments" if unit == BLOCK else "")
    yield (
        f"Differences are tested by Student's t on the error of a jackknife over {units}, or over single "
        f"segments where that is larger. This gives the {board.interval} and a two-sided p."
    )
    if isinstance(board, SuiteResults):
        yield f"For the average, {unit}s that several sets may have in common are left out together."
    if runs_note(board):
        yield "The variance between runs is added to the squared error."
    pairs = where(gains, baseline=board.subject.baseline).groupby("metric").size().max()
    corrected = (
        f" after {board.correction} over the {count(pairs)} pairs with the baseline" if pairs > 1 else ""
    )
    yield f"We call a difference significant if p < {settings.alpha:g}{corrected}."
    if isinstance(board, SuiteResults):
        yield "Differences within single sets are also corrected for the number of sets."


def _people(board: Scoreboard) -> Iterator[str]:
    votes = where(board.analysis.comparisons, judge_kind=HUMAN)
    if len(votes):
        yield "HUMAN is 100 × (segments won − segments lost) / segments judged by people."
    if (votes["raters"] == ALLOWED).any():
        yield (
            "Where different people rated the two outputs, we regress the votes on who rated what, and "
            f"test the remaining lead by a jackknife over {board.subject.unit}s."
        )
    if (votes["raters"] == UNNAMED).any():
        yield "Some ratings name no judge, so they were not tested."
    if (votes["decision"] != "").any():
        yield (
            "Votes were collected under a sequential design with O'Brien and Fleming's bounds at eight looks."
        )
    if MODEL in board.kinds:
        yield "Votes that are called model-labelled were cast by a language model, not by people."
