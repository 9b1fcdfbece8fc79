"""Reference affinity: is a reference unusually like one system?"""

from itertools import compress

import numpy as np
import pandas as pd

from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.likeness import likeness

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


def reference_affinity(texts: Texts) -> pd.DataFrame:
    """A row a system. Of several references it shows one that is flagged, or else the closest."""
    names = list(texts.outputs)
    frames = []
    for number, reference in enumerate(texts.reference_tokens if len(names) >= MIN_FAMILIES else (), 1):
        if not any(reference):
            continue
        translated = [
            list(compress(lines, reference)) for lines in (*texts.output_tokens.values(), reference)
        ]
        alike = likeness(translated)
        found = measure_affinity(alike[:-1, -1], alike[:-1, :-1])
        frames.append(found.assign(system=names, reference=number, family=np.take(names, found["family"])))
    if not frames:
        return pd.DataFrame({"system": names, "affinity": np.nan, "flagged": False}).reindex(columns=COLUMNS)
    rows = pd.concat(frames).sort_values(["flagged", "affinity"], ascending=False, kind="stable")
    return rows.drop_duplicates("system").sort_index()[COLUMNS]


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
