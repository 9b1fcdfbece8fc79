"""The results table, and the tables that need no judgments: settings, segmenters, differences, overlap."""

import pandas as pd

from mtdisparity.human.votes import HUMAN, KIND_LABELS, MODEL
from mtdisparity.meta.systems import ALL
from mtdisparity.metrics.storage import summarize
from mtdisparity.report.findings import left_out
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import Table
from mtdisparity.report.wording import (
    NOT_JUDGED,
    count,
    counted,
    kind_notes,
    number,
    p_value,
    signed,
    with_interval,
)

SLIDES_COLUMNS = {"ribes": "RIBES", "bleu": "BLEU", "human": "HUMAN"}
VOTE_COLUMNS = {HUMAN: "human", MODEL: KIND_LABELS[MODEL]}
_MOST_COLUMNS = 8
_TEXTS = {"train": "training", "devtest": "devtest", "lm": "LM", "any": "any of these"}


def results_frame(results: Results) -> pd.DataFrame:
    """The content of results.tsv."""
    study = results.study
    frame = results.scores(ALL)[list(_metric_columns(results))].rename_axis(index="system", columns=None)
    frame.insert(0, "label", [system.label for system in study.systems.values()])
    for kind in _shown_kinds(results):
        column = VOTE_COLUMNS[kind]
        judged = where(results.analysis.judged_systems, judge_kind=kind, measure="preference")
        scores = judged.set_index("system")["score"]
        frame[column] = pd.Series({name: scores.get(name, NOT_JUDGED) for name in frame.index}, dtype=object)
        pairs = results.against_baseline(results.analysis.comparisons, judge_kind=kind)
        for detail in ("low", "high", "segments"):
            frame[f"{column}_{detail}"] = pairs[detail]
    if results.overlap is not None:
        anywhere = where(results.overlap, text="any").set_index("system")
        frame["overlapping_segments"] = anywhere["overlapping"]
        frame["bleu_without_overlap"] = anywhere["bleu_without"]
    if results.paper:
        quoted = results.paper.published.set_index("row")
        rows = pd.Series({name: system.published for name, system in study.systems.items()}, dtype=object)
        for column in SLIDES_COLUMNS:
            frame[f"quoted_{column}"] = rows.map(quoted[column])
    return frame.reset_index()


def results_table(results: Results) -> Table:
    study, metrics, kinds = results.study, _metric_columns(results), _shown_kinds(results)
    header = ["System", *metrics.values(), *(name for kind in kinds for name in (KIND_LABELS[kind], "n"))]
    header += [f"Quoted {label}" for label in SLIDES_COLUMNS.values() if results.paper]
    rows = []
    for row in results_frame(results).to_dict("records"):
        cells = [row["label"], *(number(row[metric]) for metric in metrics)]
        for column in map(VOTE_COLUMNS.get, kinds):
            score = NOT_JUDGED if row[column] == NOT_JUDGED else signed(row[column])
            cells += [score, count(row[f"{column}_segments"])]
        if results.paper:
            cells += [number(row["quoted_ribes"]), number(row["quoted_bleu"])]
            is_quoted = study.systems[row["system"]].published
            cells.append(signed(row["quoted_human"]) or (NOT_JUDGED if is_quoted else ""))
        rows.append(cells)
    method = (
        f"{counted(len(study.source), 'test segment')}, segmented with {study.segmenters[0]}. HUMAN is "
        f"100 × (segments won − lost) / segments judged against {results.label(study.baseline)}"
    )
    method += "; n is the number judged." if results.kinds else "."
    if MODEL in kinds:
        method += f" The {KIND_LABELS[MODEL]} column applies that formula to a model's votes."
    notes = [method, *kind_notes(*kinds), *left_out(results), *_overlap_note(results), *_quoted_note(results)]
    return Table("Results", header, rows, notes).without_empty_columns()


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


def segmenters_table(results: Results) -> Table:
    study = results.study
    summaries = {system: summarize(study.scores, system) for system in study.systems}
    columns = [(metric, segmenter) for metric in ("bleu", "ribes") for segmenter in study.segmenters]
    header = ["System", *(f"{results.metrics[metric]}, {name}" for metric, name in columns)]
    rows = [
        [
            results.label(system),
            *(number(scores["segmenters"][segmenter][metric]) for metric, segmenter in columns),
            " / ".join(number(precision, 1) for precision in scores["precisions"]),
            number(scores["bp"], 3),
        ]
        for system, scores in summaries.items()
    ]
    signatures = summaries[study.baseline]["signatures"]
    names = results.metrics | {"segment_bleu": "Segment BLEU"}
    notes = [f"Precisions, brevity penalty (BP) and signatures are for {study.segmenters[0]}."]
    notes += [f"{names[metric]}: {signature}" for metric, signature in signatures.items()]
    return Table("Scores in detail", [*header, "1- to 4-gram precision", "BP"], rows, notes)


def differences_table(results: Results) -> Table | None:
    study, settings = results.study, results.settings
    if len(study.systems) < 2:
        return None
    header, rows = ["System"], {system: [results.label(system)] for system in study.order[1:]}
    for metric, label in results.metrics.items():
        header += [f"{label} gain", "p"]
        for row in results.against_baseline(
            results.analysis.differences, metric=metric, scope=ALL
        ).itertuples():
            star = "*" if row.p_adjusted < settings.alpha else ""
            rows[row.Index] += [with_interval(row.gain, row.low, row.high, sign=True), p_value(row.p) + star]
    pairs = len(study.systems) * (len(study.systems) - 1) // 2
    note = (
        f"Paired bootstrap over segments, {count(settings.draws)} draws, with the {results.interval}. A star "
        f"marks p < {settings.alpha:g} after {results.correction} over "
        f"{counted(pairs, 'pair')} of systems."
    )
    return Table(f"Gains over {results.label(study.baseline)}", header, list(rows.values()), [note])


def overlap_table(results: Results) -> Table | None:
    if results.overlap is None:
        return None
    overlap = results.overlap
    texts = [text for text in _TEXTS if (overlap["text"] == text).any()]
    rows = []
    for system, of_system in overlap.groupby("system", sort=False):
        found = of_system.set_index("text").reindex(texts)
        anywhere = found.loc["any"]
        cells = [f"{count(row.overlapping)} / {number(row.ngrams_4, 1) or 0}%" for row in found.itertuples()]
        scores = [number(anywhere[name]) for name in ("bleu", "bleu_without", "ribes", "ribes_without")]
        rows.append([results.label(system), *cells, *scores])
    header = ["System", *(f"In {_TEXTS[text]}: lines / 4-grams" for text in texts), "BLEU", "BLEU without"]
    header += ["RIBES", "RIBES without"]
    note = (
        "Test lines whose source or reference also occurs in each text, and the share of the "
        "references' 4-grams that do. The scores without leave out the lines found in any text of any system."
    )
    return Table("Overlap with the test set", header, rows, [note])


def _metric_columns(results: Results) -> dict[str, str]:
    """RIBES comes first, as on the slides."""
    return {"ribes": results.metrics["ribes"]} | results.metrics


def _shown_kinds(results: Results) -> list[str]:
    return list(dict.fromkeys([HUMAN, *results.kinds]))


def _overlap_note(results: Results) -> list[str]:
    if results.overlap is None:
        return []
    anywhere = where(results.overlap, text="any")
    lines, total = anywhere["overlapping"].max(), anywhere["segments"].max()
    if not lines:
        return ["No test line occurs in the training, devtest or LM text."]
    note = (
        f"Test lines that also occur in the training, devtest or LM text: {count(lines)} of {count(total)}."
    )
    change = (anywhere["bleu_without"] - anywhere["bleu"]).dropna()
    if len(change):
        ends = dict.fromkeys(map(signed, (change.min(), change.max())))
        note += f" Without them BLEU changes by {' to '.join(ends)}."
    return [note]


def _quoted_note(results: Results) -> list[str]:
    if not results.paper:
        return []
    paper = results.paper.published.iloc[0]
    origin = f"Quoted figures are from {paper['citation']} and were not computed here."
    if len(results.study.source) == paper["test_segments"]:
        return [f"{origin} They compare with ours only if this run used {paper['corpus']} too."]
    return [f"{origin} They come from a different corpus, {paper['corpus']}, and do not compare with ours."]
