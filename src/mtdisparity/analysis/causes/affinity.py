"""Reference affinity: is a reference unusually like one system?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mtdisparity.analysis.causes.base import SHOWN_ROWS, Cause, Caution
from mtdisparity.display.tables import Cell, Table
from mtdisparity.display.wording import number
from mtdisparity.metrics.likeness import LIKENESS_LABEL, likeness

COLUMNS = ["system", "affinity", "flagged", "deviations", "lead", "reference", "family"]
MIN_FAMILIES = 4
NEAR_DUPLICATE = 90
"""Systems this alike, out of 100, are one family, which counts once in every median."""
MIN_AFFINITY = 1.2
MIN_LEAD = 1.15
MIN_DEVIATIONS = 2.5
# Without a lead, a system may merely be unlike the others. That takes more systems to rule out.
MANY_FAMILIES = 8
MANY_DEVIATIONS = 5
_MAD_TO_DEVIATION = 1.4826
_LEAST_SPREAD = 0.01


class ReferenceAffinity(Cause):
    text_columns = ("system", "family")
    in_verdict = False  # A resemblance does not show that a system is overrated.

    def measure(self) -> pd.DataFrame:
        """A row a system. Of several references it shows one that is flagged, or else the closest."""
        names, texts, frames = list(self.study.systems), self.study.texts, []
        outputs = list(map(list(texts.outputs).index, names))
        for place, reference in enumerate(texts.references if len(names) >= MIN_FAMILIES else (), 1):
            if any(reference):
                chosen = [*outputs, len(texts.outputs) + place - 1]
                alike = likeness(
                    block.select(chosen, block.lengths[:, chosen[-1]] > 0) for block in texts.words
                )
                found = measure_affinity(alike[:-1, -1], alike[:-1, :-1])
                frames.append(
                    found.assign(system=names, reference=place, family=np.take(names, found["family"]))
                )
        if not frames:
            return pd.DataFrame({"system": names, "affinity": np.nan, "flagged": False}).reindex(
                columns=COLUMNS
            )
        return _closest_first(pd.concat(frames)).drop_duplicates("system").sort_index()[COLUMNS]

    def cautions(self) -> Iterator[Caution]:
        for row in _closest_first(self.found[self.found["flagged"]]).itertuples():
            several = len(self.study.references) > 1
            reference = (
                f"One reference ({self.study.reference_label(int(row.reference))})"
                if several
                else "The reference"
            )
            text = f"{reference} is unusually like {self.study.label(row.system)}, which is no proof of bias."
            yield Caution(text, (row.system,), evidence="reference-affinity")

    def tables(self) -> dict[str, Table | None]:
        study = self.study
        rows = [
            [
                *(study.label(row.system), Cell(number(row.affinity), best=row.flagged)),
                *(number(row.deviations, 1), number(row.lead), "yes" if row.flagged else "no"),
                study.reference_label(row.reference) if len(study.references) > 1 else "",
                study.label(row.family) if row.family != row.system else "",
            ]
            for row in _closest_first(self.found.dropna(subset="affinity")).itertuples()
        ]
        header = ["System", "Affinity", "Deviations", "Lead", "Flagged", "Reference", "Near-duplicate of"]
        note = (
            f"Affinity is a system's {LIKENESS_LABEL} against the reference over its median "
            f"{LIKENESS_LABEL} against the other systems; lead is its {LIKENESS_LABEL} against the "
            f"reference. Both are 1 for the median system. A flag needs an affinity of {MIN_AFFINITY:g} "
            "that stands clear of the others', in robust standard deviations. It shows a resemblance, "
            "which post-editing, a leak or a much better system can each cause. It does not show that the "
            "system is overrated."
        )
        table = Table(
            "Is the reference unusually like one system?", header, rows, [note], folded_from=SHOWN_ROWS
        )
        return {"reference-affinity": table.without_empty_columns() if rows else None}


def _closest_first(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values(["flagged", "affinity"], ascending=False, kind="stable")


def measure_affinity(to_reference: np.ndarray, to_others: np.ndarray) -> pd.DataFrame:
    """From each system's likeness to the reference, and to each system. NaN with too few families."""
    family = _families(to_others)
    found = pd.DataFrame({"family": family, "flagged": False})
    found[["affinity", "deviations", "lead"]] = np.nan
    members = family[:, None] == np.unique(family)
    mean = members / members.sum(axis=0)
    if members.shape[1] < MIN_FAMILIES:
        return found
    usual = np.nanmedian(np.where(members, np.nan, to_others @ mean), axis=1)
    if (unlike_all := usual == 0).any():  # Empty, or in another language: there is nothing to divide by.
        kept = np.flatnonzero(~unlike_all)
        rest = measure_affinity(to_reference[kept], to_others[np.ix_(kept, kept)])
        found.iloc[kept, 1:] = rest.iloc[:, 1:]
        return found
    ratio = to_reference / usual
    if not np.median(ratio @ mean):
        return found
    affinity = ratio / np.median(ratio @ mean)
    spread = max(_LEAST_SPREAD, _MAD_TO_DEVIATION * np.median(np.abs(affinity @ mean - 1)))
    deviations, lead = (affinity - 1) / spread, to_reference / np.median(to_reference @ mean)
    leads = (lead >= MIN_LEAD) & (deviations >= MIN_DEVIATIONS)
    stands_out = (lead >= 1) & (deviations >= MANY_DEVIATIONS) & (members.shape[1] >= MANY_FAMILIES)
    flagged = (affinity >= MIN_AFFINITY) & (leads | stands_out)
    return found.assign(affinity=affinity, deviations=deviations, lead=lead, flagged=flagged)


def _families(alike: np.ndarray) -> np.ndarray:
    """For each system, the first one that a chain of near-duplicates joins it to."""
    close = np.maximum(alike, alike.T) >= NEAR_DUPLICATE
    family = np.arange(len(alike))
    for first, second in zip(*np.nonzero(close), strict=True):
        joined = np.isin(family, family[[first, second]])
        family[joined] = family[joined].min()
    return family
