"""Tables of why a score may mislead, and the ranking of metrics."""

import pandas as pd

from mtdisparity.meta.causes import affinity, cautions
from mtdisparity.meta.causes.broken import FAULTS
from mtdisparity.meta.causes.changes import CHANGES
from mtdisparity.metrics.likeness import LIKENESS_LABEL
from mtdisparity.report.ranking_tables import error_kinds_table, metric_ranking_table, tag_accuracy_table
from mtdisparity.report.results import Results, where
from mtdisparity.report.tables import Cell, Table
from mtdisparity.report.views import View
from mtdisparity.report.wording import count, file_stem, number, sentence, signed

_SHOWN_ROWS = 5
_SHOWN_LINES = 5
_LINKED_LINES = 100
_CONSTRUCTED = "These texts are constructed: they are not systems, and nobody has judged them."


def cause_tables(results: Results) -> dict[str, Table]:
    tables = {
        "reference-affinity": affinity_table(results),
        "reference-gains": reference_gains_table(results),
        "broken-outputs": broken_table(results),
        "blind-spots": blind_spots_table(results),
        "blind-spot-examples": examples_table(results),
    }
    for kind in results.kinds:
        tables[file_stem("error-kinds", kind)] = error_kinds_table(results, kind)
        tables[file_stem("tag-accuracy", kind)] = tag_accuracy_table(results, kind)
        tables[file_stem("metric-ranking", kind)] = metric_ranking_table(results, kind)
    return {name: table for name, table in tables.items() if table}


def affinity_table(results: Results) -> Table | None:
    found = results.analysis.reference_affinity.dropna(subset="affinity")
    if found.empty:
        return None
    several = len(results.study.references) > 1
    rows = [
        [
            *(results.label(row.system), Cell(number(row.affinity), best=row.flagged)),
            *(number(row.deviations, 1), number(row.lead), "yes" if row.flagged else "no"),
            results.study.reference_label(row.reference) if several else "",
            results.label(row.family) if row.family != row.system else "",
        ]
        for row in found.sort_values(["flagged", "affinity"], ascending=False, kind="stable").itertuples()
    ]
    header = ["System", "Affinity", "Deviations", "Lead", "Flagged", "Reference", "Near-duplicate of"]
    note = (
        f"Affinity is a system's {LIKENESS_LABEL} against the reference over its median {LIKENESS_LABEL} "
        f"against the other systems; lead is its {LIKENESS_LABEL} against the reference. Both are 1 for the "
        f"median system. A flag needs an affinity of {affinity.MIN_AFFINITY:g} that stands clear of the "
        "others', in robust standard deviations. It shows a resemblance, not its cause."
    )
    title, fires = "Is the reference unusually like one system?", bool(found["flagged"].any())
    return Table(
        title, header, rows, [note], important=fires, folded_from=_SHOWN_ROWS
    ).without_empty_columns()


def reference_gains_table(results: Results) -> Table | None:
    gains = results.analysis.reference_gains
    if gains.empty:
        return None
    rows = []
    for metric in gains["metric"].unique():
        # The pairs that the references dispute most, and then every gain over the baseline.
        disputed = dict(cautions.reversed_pairs(gains, metric)[:_SHOWN_ROWS])
        others = where(gains, metric=metric, baseline=results.study.baseline)
        for (system, baseline), pair in (disputed | dict([*others.groupby(["system", "baseline"])])).items():
            cells = [signed(gain, results.decimals[metric]) for gain in pair["gain"]]
            names = [results.label(system), results.label(baseline), results.metrics[metric]]
            rows.append([*names, *cells, _dependence(pair.iloc[0])])
    references = [f"Under {label}" for label in gains["label"].unique()]
    note = (
        "Each gain is scored against one reference alone. A sign that depends on the reference says more "
        "of the references than of the systems. analysis/reference_gains.tsv has every pair, with "
        "intervals."
    )
    header, fires = (
        ["System", "Over", "Metric", *references, "Sign depends on it"],
        gains["sign_depends"].any(),
    )
    return Table(
        "Gains under each reference", header, rows, [note], important=bool(fires), folded_from=_SHOWN_ROWS
    )


def _dependence(pair: pd.Series) -> str:
    if pair["significant_both_ways"]:
        return "yes, significantly"
    return "yes" if pair["sign_depends"] else "no"


def broken_table(results: Results) -> Table | None:
    found, study = results.analysis.broken_outputs, results.study
    rows = []
    for row in found[found["broken"] > 0].sort_values("broken", ascending=False, kind="stable").itertuples():
        lines = row.lines.split()
        view = None
        if len(study.order) > 1:
            pair = (study.order[1] if row.system == study.baseline else row.system, study.baseline)
            view = View(*pair, search=" ".join(f"#{line}" for line in lines[:_LINKED_LINES]))
        first = ", ".join(lines[:_SHOWN_LINES]) + (" …" if len(lines) > _SHOWN_LINES else "")
        faults = [count(faulty) if (faulty := getattr(row, fault)) else "" for fault in FAULTS]
        rows.append([results.label(row.system), count(row.broken), *faults, Cell(first, view=view)])
    if not rows:
        return None
    header = ["System", "Broken", *(sentence(fault.replace("_", " ")) for fault in FAULTS), "Segments"]
    note = (
        f"Of {count(study.size)} outputs a system; one can have several faults. Too long is "
        f"{FAULTS['too_long']} and too short {FAULTS['too_short']}, which is the reference's if there is "
        "one."
    )
    fires = any(cautions.outputs_are_broken(results.analysis))
    table = Table("Broken outputs", header, rows, [note], important=fires, folded_from=_SHOWN_ROWS)
    return table.without_empty_columns()


def blind_spots_table(results: Results) -> Table | None:
    found = results.analysis.blind_spots
    if found.empty:
        return None
    rows = []
    for change, costs in found.groupby("change", sort=False):
        cells = [signed(-row.cost, results.decimals[row.metric]) for row in costs.itertuples()]
        harm = "damage" if CHANGES[change].harmful else "harmless"
        rows.append([sentence(CHANGES[change].label), harm, count(costs["changed"].iloc[0]), *cells])
    scored, first = list(found["metric"].unique()), found.iloc[0]
    notes = [
        f"The gain or loss when one change is made wherever it can be, in {count(first['segments'])} "
        f"outputs of {results.label(first['system'])}. Damage should lose much, and a harmless change "
        "nothing. Scrambling moves pieces only where the reference has no such pair of words. "
        f"{_CONSTRUCTED}"
    ]
    if others := [label for metric, label in results.metrics.items() if metric not in scored]:
        notes.append(f"Not scored again, being imported or costly: {', '.join(others)}.")
    header = ["Change", "Kind", "Outputs changed", *(results.metrics[metric] for metric in scored)]
    return Table("Blind spots: what known damage costs", header, rows, notes)


def examples_table(results: Results) -> Table | None:
    found = results.analysis.blind_spots
    if found.empty:
        return None
    metric = found["metric"].iloc[0]
    rows = [
        [
            *(sentence(CHANGES[row.change].label), count(row.example_segment)),
            *(row.example_before, row.example_after, signed(-row.example_cost, results.decimals[metric])),
        ]
        for row in where(found, metric=metric).itertuples()
    ]
    header = ["Change", "Segment", "Output", "Changed", f"Gain in {results.metrics[metric]}"]
    return Table("Blind spots: examples", header, rows, [_CONSTRUCTED], flush_left=True)
