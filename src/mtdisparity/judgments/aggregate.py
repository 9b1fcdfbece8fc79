"""From votes to HUMAN, WAT's pairwise score (Nakazawa et al., 2015)."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from mtdisparity.errors import InputError
from mtdisparity.io.tidy import plain_types
from mtdisparity.judgments.names import case_variants
from mtdisparity.judgments.settings import REPEAT_RULES, HumanSettings
from mtdisparity.judgments.vote_table import VoteTable
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, KIND_LABELS, MODEL, STAND_INS, Vote

log = logging.getLogger(__name__)

COMPARISON = ["judge_kind", "system", "baseline"]
TALLIES = ["votes_won", "votes_lost", "votes_tied"]
POWER = 0.8
SCORE_COLUMNS = [
    *("system", "baseline", "judge_kind", "human", "low", "high", "p_bootstrap", "p_sign"),
    *("segments", "wins", "losses", "ties", "identical", "votes_won", "votes_lost", "votes_tied"),
    *("judges", "kappa", "kappa_segments", "settled", "more_segments"),
]
_BOOTSTRAP_COLUMNS = ["low", "high", "p_bootstrap", "settled", "more_segments"]


def score_votes(votes: Sequence[Vote], settings: HumanSettings, by_segment: bool = False) -> pd.DataFrame:
    """A row for each comparison, or for each of its segments, as users see it."""
    excluded = set(map(str, settings.exclude_judges))
    votes = [vote for vote in votes if vote.judge not in excluded]
    counted, repeated = apply_repeat_rule(votes, settings.repeats)
    if repeated:
        log.warning(
            "%d vote(s) repeat a judge's earlier one on an item; rule: %s", repeated, settings.repeats
        )
    names = [name for vote in counted for name in (vote.system, vote.baseline)]
    for pair in [*case_variants(vote.judge for vote in counted), *case_variants(names)]:
        log.warning("warning: %r and %r differ only in letter case, and are taken for two names", *pair)
    frame = VoteTable.of(counted).facing().frame
    return as_shown(segment_scores(frame, settings.margin) if by_segment else system_scores(frame, settings))


def as_shown(scores: pd.DataFrame) -> pd.DataFrame:
    """A model's votes are scored in a column of their own, never as `human`."""
    scores = plain_types(scores)
    by_model = scores["judge_kind"] == MODEL
    if by_model.any():
        scores.insert(
            scores.columns.get_loc("human") + 1, KIND_LABELS[MODEL], scores["human"].where(by_model)
        )
        scores["human"] = scores["human"].mask(by_model)
    return scores


def apply_repeat_rule(votes: Sequence[Vote], rule: str) -> tuple[list[Vote], int]:
    """The votes that count where a judge voted twice on one item, and the number of such repeats."""
    if rule not in REPEAT_RULES:
        raise InputError(f"unknown rule for repeats {rule!r}; choose from {', '.join(REPEAT_RULES)}")
    chosen: dict[object, Vote] = {}
    repeated = 0
    for vote in votes:
        item = (vote.judge_kind, vote.judge, vote.segment, frozenset((vote.system, vote.baseline)))
        repeated += item in chosen and vote.judge != IDENTICAL_OUTPUTS
        if repeated and rule == "refuse":
            raise InputError(
                f"judge {vote.judge!r} voted twice on segment {vote.segment} of {vote.system} against "
                f"{vote.baseline}; remove one vote, or set `repeats` to last, first or keep"
            )
        if item not in chosen or rule == "last":
            chosen[item] = vote
    return list(votes if rule == "keep" else chosen.values()), repeated


def votes_frame(votes: Iterable[Vote], order: Sequence[str] = ()) -> pd.DataFrame:
    return plain_types(VoteTable.of(votes).facing(order).frame)


def segment_scores(votes: pd.DataFrame, margin: int = 1) -> pd.DataFrame:
    """A row for each judged segment of each comparison.

    `human` is the sum of its votes, and `outcome` is +1, -1 or 0 for a win, loss or tie. A segment is
    `identical` if nobody was asked about it.
    """
    asked = votes["judge"] != IDENTICAL_OUTPUTS
    tallies = votes[[*COMPARISON, "segment"]].assign(
        votes_won=votes["vote"] > 0, votes_lost=votes["vote"] < 0, votes_tied=asked & (votes["vote"] == 0)
    )
    segments = tallies.groupby([*COMPARISON, "segment"], as_index=False, observed=True).sum()
    segments = segments.astype(dict.fromkeys(TALLIES, "int32"))
    segments["human"] = segments["votes_won"] - segments["votes_lost"]
    segments["outcome"] = np.sign(segments["human"]) * (segments["human"].abs() >= margin)
    segments["identical"] = ~segments[TALLIES].any(axis=1)
    return segments


def by_comparison(segments: pd.DataFrame, keys: Sequence[str] = COMPARISON) -> dict[tuple, slice]:
    """Where each comparison's rows lie. They must come together, as `segment_scores` leaves them."""
    names = segments[list(keys)]
    codes = [column.astype("category").cat.codes.to_numpy() for _, column in names.items()]
    changes = np.flatnonzero(np.logical_or.reduce([own[1:] != own[:-1] for own in codes])) + 1
    starts = [0, *changes.tolist()] if len(names) else []
    spans = map(slice, starts, [*starts[1:], len(segments)])
    found = dict(zip(names.iloc[starts].itertuples(index=False, name=None), spans, strict=False))
    assert len(found) == len(starts), "the rows of a comparison lie apart"
    return found


def system_scores(votes: pd.DataFrame, settings: HumanSettings) -> pd.DataFrame:
    """A row for each comparison. HUMAN is 100 x (wins - losses) / segments: a net +14 of 400 is +3.50."""
    return with_judges(pair_scores(segment_scores(votes, settings.margin), settings), votes)


def pair_tallies(segments: pd.DataFrame) -> pd.DataFrame:
    """A row for each comparison in `segment_scores`: HUMAN, the counts behind it, the sign test and kappa."""
    outcomes, identical = segments["outcome"].to_numpy(), segments["identical"].to_numpy()
    votes, rows = segments[TALLIES].to_numpy(), []
    for key, places in by_comparison(segments).items():
        losses, ties, wins = np.bincount(outcomes[places] + 1, minlength=3).tolist()
        tallies = votes[places]
        row = dict(zip(COMPARISON, key, strict=True))
        row |= {"human": 100 * (wins - losses) / len(tallies), "p_sign": sign_test(wins, losses)}
        row |= {"segments": len(tallies), "wins": wins, "losses": losses, "ties": ties, "judges": 0}
        row |= dict(zip(TALLIES, tallies.sum(axis=0), strict=True), identical=identical[places].sum())
        row |= {"kappa": fleiss_kappa(tallies), "kappa_segments": (tallies.sum(axis=1) > 1).sum()}
        rows.append(row)
    columns = [name for name in SCORE_COLUMNS if name not in _BOOTSTRAP_COLUMNS]
    return pd.DataFrame(rows, columns=columns).sort_values(COMPARISON, ignore_index=True)


def pair_scores(segments: pd.DataFrame, settings: HumanSettings) -> pd.DataFrame:
    """The same with WAT's bootstrap. Segments do not say how many judges there were."""
    table = pair_tallies(segments)
    tests = [_bootstrap(row.wins, row.losses, row.ties, settings) for row in table.itertuples()]
    table = table.join(pd.DataFrame(tests, columns=_BOOTSTRAP_COLUMNS))
    return table[SCORE_COLUMNS].astype({"more_segments": "Int64"})


def with_judges(pairs: pd.DataFrame, votes: pd.DataFrame) -> pd.DataFrame:
    """With the number of judges who cast each pair's votes."""
    cast = votes[~votes["judge"].isin(STAND_INS)]
    judges = cast.groupby(COMPARISON, observed=True)["judge"].nunique().to_dict()
    return pairs.assign(judges=[judges.get(pair, 0) for pair in pairs[COMPARISON].itertuples(index=False)])


@lru_cache(maxsize=1 << 14)  # Among many systems, many pairs have the same tally.
def _bootstrap(wins: int, losses: int, ties: int, settings: HumanSettings) -> dict[str, object]:
    segments = wins + losses + ties
    size = max(1, round(segments * settings.sample_fraction))
    # Resampling segments with three possible outcomes is one multinomial draw. The larger side goes
    # first, so that swapping the two systems mirrors the interval exactly.
    shares = np.array([max(wins, losses), min(wins, losses), ties]) / segments
    drawn = np.random.default_rng(settings.seed).multinomial(size, shares, settings.draws)
    scores = 100 * (drawn[:, 0] - drawn[:, 1]) / size * (1 if wins >= losses else -1)
    human, alpha = 100 * (wins - losses) / segments, 1 - settings.confidence
    low, high = np.quantile(scores, [alpha / 2, 1 - alpha / 2])
    as_extreme = np.count_nonzero(np.abs(scores - human) >= abs(human) - 1e-9)
    settled = bool(sign_test(wins, losses) < alpha and low * high > 0)
    return {
        "low": low,
        "high": high,
        "p_bootstrap": (1 + as_extreme) / (1 + settings.draws),
        "settled": settled,
        "more_segments": 0 if settled else segments_needed(wins, losses, ties, alpha),
    }


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p-value, ties left out: 250 against 318 gives 0.005."""
    from scipy.special import bdtr  # Slow to import, and many comparisons have no votes.

    return 1.0 if wins == losses else min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def segments_needed(wins: int, losses: int, ties: int, alpha: float = 0.05) -> int | None:
    """How many more segments give a sign test 80% power if the rates stay as they are (Connor, 1987).

    None if the lead is under one standard error: the size grows with the inverse square of a lead that may
    well be 0, or have the other sign.
    """
    if wins == losses or abs(wins - losses) < math.sqrt(wins + losses):
        return None
    segments = wins + losses + ties
    lead, decided = (wins - losses) / segments, (wins + losses) / segments
    z = NormalDist().inv_cdf
    needed = (z(1 - alpha / 2) * math.sqrt(decided) + z(POWER) * math.sqrt(decided - lead**2)) ** 2 / lead**2
    # With very few segments the approximation is below what even a clean sweep needs.
    clean_sweep = (math.floor(-math.log2(alpha)) + 2) / decided
    return max(1, math.ceil(max(needed, clean_sweep)) - segments)


def fleiss_kappa(counts: ArrayLike) -> float:
    """Fleiss' (1971) kappa from a row an item and a column a category; NaN where it is undefined.

    Items may have unequal numbers of votes, and those with fewer than two are left out.
    """
    table = np.asarray(counts, dtype=float)
    table = table[table.sum(axis=1) > 1] if table.size else table
    if not table.size:
        return math.nan
    raters = table.sum(axis=1)
    observed = np.mean((table * (table - 1)).sum(axis=1) / (raters * (raters - 1)))
    chance = np.sum((table.sum(axis=0) / raters.sum()) ** 2)
    return float((observed - chance) / (1 - chance)) if chance < 1 else math.nan


def win_ratios(comparisons: pd.DataFrame) -> dict[str, float]:
    """WMT12's system score: 100 x votes won / (won + lost), over all of a system's opponents."""
    won: Counter[str] = Counter()
    decided: Counter[str] = Counter()
    for row in comparisons.itertuples():
        won.update({row.system: row.votes_won, row.baseline: row.votes_lost})
        decided.update(dict.fromkeys((row.system, row.baseline), row.votes_won + row.votes_lost))
    return {system: 100 * won[system] / count for system, count in decided.items() if count}
