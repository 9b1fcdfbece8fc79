"""Fits the forecast of people's view on WMT 2020 to 2023, and checks it on WMT24 beside a published curve.

It exits with 1 if the product's slope is not the fitted one, or its log loss is worse than the curve's.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import absolute, print_header, print_row
from real_studies import WMT24_PAIRS, wmt24
from scipy.optimize import minimize_scalar

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.forecast import SLOPE, chance

CURVE_TOP, CURVE_SLOPE = 0.93, 1.11427
"""For chrF, from Kocmi et al. (2024): kocmitom/MT-Thresholds at 2905992."""
BLEU_BANDS = {"under 1": 1, "1 to 2": 2, "2 to 5": 5, "5 to 10": 10, "over 10": np.inf}


def published_chance(chrf_gain: pd.Series) -> np.ndarray:
    """The curve gives the chance that people prefer the system with more chrF."""
    agree = CURVE_TOP / (1 + np.exp(-CURVE_SLOPE * chrf_gain.abs()))
    return np.where(chrf_gain > 0, agree, 1 - agree)


def log_loss(chances: np.ndarray, agreed: pd.Series, weights: pd.Series | None = None) -> float:
    return float(np.average(-np.log(np.where(agreed, chances, 1 - chances)), weights=weights))


def fit(pairs: pd.DataFrame) -> float:
    """A campaign weighs as much as it has systems, since its pairs are far from independent."""
    weights = pairs["systems"] / pairs.groupby("campaign")["system"].transform("size")
    return minimize_scalar(
        lambda slope: log_loss(chance(pairs["chrf_net_wins"], slope), pairs["people_agree"], weights),
        bounds=(0, 5),
    ).x


def held_out(data: Path, pair: str) -> pd.DataFrame:
    """In the columns of pairs.tsv, where `system` is the one with more BLEU."""
    study = wmt24(data, pair, ("bleu", "chrf"))
    found = Analysis(study).forecast

    def gain(scores: pd.Series) -> pd.Series:
        return found["system"].map(scores) - found["baseline"].map(scores)

    bleu, chrf = (gain(pd.Series({s: one.corpus(s) for s in study.order})) for one in study.scores.values())
    people, turn = gain(study.judgments.system_ratings().set_index("system")["score"]), np.sign(bleu)
    turned = {"bleu_gain": bleu, "chrf_gain": chrf, "chrf_net_wins": found["net_wins"]}
    return (
        pd.DataFrame(turned)
        .mul(turn, axis=0)
        .assign(campaign=pair, people_agree=turn * people > 0, withheld=found["withheld"] != "")
    )


def losses(pairs: pd.DataFrame) -> tuple[float, float]:
    chances = chance(pairs["chrf_net_wins"]), published_chance(pairs["chrf_gain"])
    return log_loss(chances[0], pairs["people_agree"]), log_loss(chances[1], pairs["people_agree"])


def shares(agreed: pd.Series, bands: pd.Series) -> list[str]:
    return [f"{inside.mean():.0%} of {len(inside):,}" for _, inside in agreed.groupby(bands, observed=False)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=absolute, required=True, help="holds wmt-pairs and wmt24")
    data = parser.parse_args().data
    earlier = pd.read_csv(data / "wmt-pairs/pairs.tsv", sep="\t")
    later = pd.concat([held_out(data, pair) for pair in WMT24_PAIRS], ignore_index=True)
    print(f"Fitted slope: {(slope := fit(earlier)):.4f}. The product's: {SLOPE}.")

    periods = {"WMT20 to WMT23": earlier, "WMT24": later}
    parts = (
        periods
        | {"WMT24, where not withheld": later[~later["withheld"]]}
        | dict([*later.groupby("campaign")])
    )
    print_header("log loss", "pairs", "forecast", "published chrF curve")
    for name, pairs in parts.items():
        print_row(name, len(pairs), *(f"{loss:.3f}" for loss in losses(pairs)))

    print_header("people agreed, by the forecast", *(f"{tenths} in 10" for tenths in range(5, 10)))
    for name, pairs in periods.items():
        ahead = pairs["chrf_net_wins"] > 0
        tenths = np.minimum(9, np.round(10 * chance(pairs["chrf_net_wins"].abs())))
        print_row(name, *shares(ahead == pairs["people_agree"].astype(bool), tenths))

    print_header("people agreed, by BLEU gain", *BLEU_BANDS)
    for name, pairs in periods.items():
        print_row(name, *shares(pairs["people_agree"], pd.cut(pairs["bleu_gain"], [0, *BLEU_BANDS.values()])))
    ours, published = losses(later)
    sys.exit(int(round(slope, 2) != SLOPE or ours > published))


if __name__ == "__main__":
    main()
