import math
import random

import numpy as np
import pytest
import sacrebleu
from scipy import stats

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.gains import decide_gain
from mtdisparity.io.tidy import read_tsv
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.sweep import write_effects
from mtdisparity.report.writing import write_report
from mtdisparity.stats.counts import mean_statistics
from mtdisparity.stats.jackknife import jackknife
from mtdisparity.study.model import Study, System
from mtdisparity.study.specification import Change

SEEDS = (1, 2, 3)
REFERENCE = [" ".join(f"w{line}x{word}" for word in range(12)) for line in range(60)]
# Each variant's share of wrong words, setting and value.
VARIANTS = {"start": (0.3, "", ""), "better": (0.1, "LM_order", "3 | 50%"), "same": (0.3, "Binarized", "yes")}


def translation(errors, seed):
    chance = random.Random(str(seed))
    return [" ".join("no" if chance.random() < errors else w for w in line.split()) for line in REFERENCE]


def bleu(name, seed):
    return sacrebleu.corpus_bleu(translation(VARIANTS[name][0], seed), [REFERENCE], tokenize="none").score


def sweep(output, plan=None, seeds=SEEDS, baseline="start"):
    """`plan` gives each variant's seeds and what it is compared with. One with no seeds has given weights."""
    plan = plan or {name: (seeds, "" if name == "start" else "start") for name in VARIANTS}
    outputs, systems = {}, {}
    for name, (own_seeds, compared_with) in plan.items():
        errors, setting, value = VARIANTS[name]
        others = [f"{name}-seed{seed}" for seed in own_seeds[1:]]
        outputs |= {run: translation(errors, seed) for run, seed in zip([name, *others], SEEDS, strict=False)}
        change = Change(setting=setting, value=value, compared_with=compared_with)
        systems[name] = System(name, other_runs=others, seeds=own_seeds, change=change)
    study = Study(Texts(outputs, [REFERENCE], (), "none"), systems, baseline)
    analysis = Analysis(study.scored(load_metrics(["bleu", "chrf", "ter"])))
    write_effects(analysis, output)
    return analysis


def effects(output):
    return read_tsv(output / "effects.tsv").set_index(["metric", "variant"])


def effect_of(ours, theirs):
    """From the scores of each side's runs: a row a run, and a column a segment."""
    units = np.arange(np.shape(ours)[1])
    sides = ([jackknife(mean_statistics(run), units) for run in runs] for runs in (ours, theirs))
    return decide_gain(*sides, 1, paired=True)


def test_on_a_test_set_too_large_to_add_any_variance_it_is_the_paired_t_test():
    ours, theirs = [61.0, 63.5, 62.2], [60.0, 61.5, 59.2]
    expected = stats.ttest_rel(ours, theirs)
    found = effect_of(np.outer(ours, np.ones(100_000)), np.outer(theirs, np.ones(100_000)))
    assert (found.gain, *found.interval(0.1), found.p) == pytest.approx(
        (2, *expected.confidence_interval(0.9), expected.pvalue), abs=0.005
    )


def test_with_one_seed_it_is_close_to_the_t_test_over_segments():
    ours, theirs = np.random.default_rng(1).normal([[50.5], [50]], 5, (2, 400))
    found = effect_of([ours], [theirs])
    assert found.interval(0.05) == pytest.approx(
        stats.ttest_rel(ours, theirs).confidence_interval(), abs=0.02
    )


def test_with_many_seeds_the_two_variances_add_up():
    chance = np.random.default_rng(1)
    by_seed, by_segment = chance.normal(0, 2, (60, 1)), chance.normal(0, 5, 400)
    found = effect_of(by_seed + by_segment, np.zeros((60, 400)))
    errors = stats.sem(by_segment), stats.sem(by_seed).item()
    assert np.ptp(found.interval(0.05)) == pytest.approx(2 * 1.97 * math.hypot(*errors), rel=0.03)


@pytest.mark.parametrize("seed_sd", [0, 0.5, 1])
def test_intervals_cover_a_known_effect(seed_sd):
    chance, covered = np.random.default_rng(1), 0
    for _ in range(300):
        gains = (
            1 + chance.normal(0, 5, 100) + chance.normal(0, seed_sd, (3, 1)) + chance.normal(0, 3, (3, 100))
        )
        low, high = effect_of(gains, 0 * gains).interval(0.05)
        covered += low <= 1 <= high
    assert 0.92 <= covered / 300 < 1


def test_the_table_has_sacrebleus_scores_and_the_same_bytes_every_time(tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    sweep(one)
    sweep(two)
    for kind in ("tsv", "md", "tex", "png", "pdf"):
        assert (one / f"effects.{kind}").read_bytes() == (two / f"effects.{kind}").read_bytes()
    start, better = (np.array([bleu(name, seed) for seed in SEEDS]) for name in ("start", "better"))
    table = effects(one)
    row = table.loc["bleu", "better"]
    assert list(row[["score", "seed_sd", "seed_min", "seed_max", "effect", "se_seeds"]]) == pytest.approx(
        [
            better.mean(),
            better.std(ddof=1),
            min(better),
            max(better),
            np.mean(better - start),
            stats.sem(better - start),
        ]
    )
    assert row["p_adjusted"] == pytest.approx(2 * row["p"])
    assert (
        table.xs("same", level="variant")[["effect", "low", "high", "p"]].values.tolist()
        == [[0, 0, 0, 1]] * 3
    )
    markdown = (one / "effects.md").read_text("utf-8")
    assert f"{start.mean():.2f} ± {start.std(ddof=1):.2f}" in markdown
    assert f"{row['effect']:+.2f} [{row['low']:+.2f}, {row['high']:+.2f}]" in markdown
    assert r"LM_order: 3 \| 50%" in markdown
    assert r"LM\_order: 3 \textbar{} 50\%" in (one / "effects.tex").read_text("utf-8")


def test_given_weights_meet_every_seed_and_changes_can_build_on_each_other(tmp_path):
    sweep(tmp_path, {"start": (SEEDS, ""), "better": ((), "start"), "same": (SEEDS, "better")})
    gain = bleu("better", 1) - np.mean([bleu("start", seed) for seed in SEEDS])
    assert list(effects(tmp_path).loc["bleu", "effect"])[1:] == pytest.approx([gain, -gain])
    row, se_seeds = (
        effects(tmp_path).loc["bleu", "better"],
        stats.sem([bleu("start", seed) for seed in SEEDS]),
    )
    assert row["se_seeds"] == pytest.approx(se_seeds)
    assert "the row above" in (tmp_path / "effects.md").read_text("utf-8")


def test_one_seed_is_said_to_hide_the_spread(tmp_path):
    sweep(tmp_path, seeds=(1,))
    assert effects(tmp_path)[["seed_sd", "se_seeds"]].isna().all(axis=None)
    assert "cannot allow for the choice of MERT seed" in (tmp_path / "effects.md").read_text("utf-8")


def test_only_variants_with_the_same_seeds_or_with_given_weights_are_paired():
    tuned, others, given = (System("", seeds=seeds, change=Change()) for seeds in ((1, 2), (3, 4), ()))
    assert tuned.is_paired_with(tuned) and tuned.is_paired_with(given) and given.is_paired_with(tuned)
    assert not tuned.is_paired_with(others) and not tuned.is_paired_with(System(""))


def test_the_report_has_a_row_a_variant_and_the_effects(tmp_path):
    write_report(sweep(tmp_path / "alone"), tmp_path)
    assert list(read_tsv(tmp_path / "results.tsv")["system"]) == list(VARIANTS)
    assert effects(tmp_path / "sweep").equals(effects(tmp_path / "alone"))


def test_an_effect_is_the_verdicts_own_test_whichever_variant_is_the_baseline(tmp_path):
    analysis = sweep(tmp_path, baseline="better")
    test = analysis.differences.set_index(["metric", "system", "baseline"]).loc["ter", "start", "better"]
    row = effects(tmp_path).loc["ter", "better"]
    assert row["low"] < row["effect"] < row["high"] < 0
    assert list(row[["effect", "low", "high", "p"]]) == pytest.approx(
        list(test[["gain", "low", "high", "p"]])
    )
