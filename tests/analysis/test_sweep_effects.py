import json
import math
import random
from pathlib import Path

import numpy as np
import pytest
import sacrebleu
from scipy import stats

from mtdisparity.analysis.sweep import estimate_effect
from mtdisparity.cli import main
from mtdisparity.io.files import write_lines
from mtdisparity.io.tidy import read_tsv
from mtdisparity.stats.counts import mean_statistics
from mtdisparity.stats.jackknife import jackknife

SEEDS = ("1", "2", "3")
HEADER = "system\tvariant\tsetting\tvalue\tseed\tcompared_with"
REFERENCE = [" ".join(f"w{line}x{word}" for word in range(12)) for line in range(60)]
# Each variant's share of wrong words, setting and value.
VARIANTS = {"start": (0.3, "", ""), "better": (0.1, "LM_order", "3 | 50%"), "same": (0.3, "Binarized", "yes")}
PLAN = [
    f"{name}{seed}\t{name}\t{setting}\t{value}\t{seed}\t{setting and 'start'}"
    for name, (_, setting, value) in VARIANTS.items()
    for seed in SEEDS
]


def translation(errors, seed):
    chance = random.Random(seed)
    return [" ".join("no" if chance.random() < errors else w for w in line.split()) for line in REFERENCE]


def bleu(name, seed):
    return sacrebleu.corpus_bleu(translation(VARIANTS[name][0], seed), [REFERENCE], tokenize="none").score


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    write_lines(folder / "reference", REFERENCE)
    systems = []
    for variant, (errors, *_) in VARIANTS.items():
        for seed in SEEDS:
            name = variant + seed
            output, scores, segments = (str(folder / f"{name}.{kind}") for kind in ("txt", "json", "tsv"))
            write_lines(Path(output), translation(errors, seed))
            texts = ["--reference", str(folder / "reference"), "--hypothesis", output]
            assert (
                main(["score", *texts, "--segmenter", "none", "--output", scores, "--segments", segments])
                == 0
            )
            systems.append({"name": name, "output": output, "scores": scores, "segment_scores": segments})
    study = {"name": "sweep", "source_language": "en", "target_language": "en", "baseline": "start1"}
    study |= {"source": "reference", "references": ["reference"], "segmenters": ["none"], "systems": systems}
    (folder / "study.json").write_text(json.dumps(study))
    return folder


def sweep(folder, output, plan, *options):
    write_lines(folder / "plan.tsv", [HEADER, *plan])
    files = ["--study", folder / "study.json", "--plan", folder / "plan.tsv", "--output", output]
    return main(["sweep-effects", *map(str, files), "--draws", "500", *options])


def effects(output):
    return read_tsv(output / "effects.tsv").set_index(["metric", "variant"])


def effect_of(ours, theirs, alpha=0.05):
    """From the scores of each side's runs: a row a run, and a column a segment."""
    units = np.arange(np.shape(ours)[1])
    sides = ([jackknife(mean_statistics(run), units) for run in runs] for runs in (ours, theirs))
    return estimate_effect(list(zip(*sides, strict=True)), alpha)


def test_on_a_test_set_too_large_to_add_any_variance_it_is_the_paired_t_test():
    ours, theirs = [61.0, 63.5, 62.2], [60.0, 61.5, 59.2]
    expected = stats.ttest_rel(ours, theirs)
    found = effect_of(np.outer(ours, np.ones(100_000)), np.outer(theirs, np.ones(100_000)), alpha=0.1)
    assert found[:4] == pytest.approx((2, *expected.confidence_interval(0.9), expected.pvalue), abs=0.005)


def test_with_one_seed_it_is_close_to_the_t_test_over_segments():
    ours, theirs = np.random.default_rng(1).normal([[50.5], [50]], 5, (2, 400))
    found = effect_of([ours], [theirs])
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_rel(ours, theirs).confidence_interval(), abs=0.02
    )
    assert math.isnan(found.se_seeds)


def test_with_many_seeds_the_two_variances_add_up():
    chance = np.random.default_rng(1)
    by_seed, by_segment = chance.normal(0, 2, (60, 1)), chance.normal(0, 5, 400)
    found = effect_of(by_seed + by_segment, np.zeros((60, 400)))
    errors = stats.sem(by_segment), stats.sem(by_seed).item()
    assert (found.se_segments, found.se_seeds) == pytest.approx(errors, rel=0.03)
    assert found.high - found.low == pytest.approx(2 * 1.97 * math.hypot(*errors), rel=0.03)


@pytest.mark.parametrize("seed_sd", [0, 0.5, 1])
def test_intervals_cover_a_known_effect(seed_sd):
    chance, covered = np.random.default_rng(1), 0
    for _ in range(300):
        gains = (
            1 + chance.normal(0, 5, 100) + chance.normal(0, seed_sd, (3, 1)) + chance.normal(0, 3, (3, 100))
        )
        found = effect_of(gains, 0 * gains)
        covered += found.low <= 1 <= found.high
    assert 0.92 <= covered / 300 < 1


def test_the_table_has_sacrebleus_scores_and_the_same_bytes_every_time(folder, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    assert sweep(folder, one, PLAN) == sweep(folder, two, PLAN) == 0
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


def test_given_weights_meet_every_seed_and_changes_can_build_on_each_other(folder, tmp_path):
    plan = [*PLAN[:3], "better1\tgiven\tWeights\tmine\t\tstart", *(row[:-5] + "given" for row in PLAN[6:])]
    assert sweep(folder, tmp_path, plan) == 0
    gain = bleu("better", "1") - np.mean([bleu("start", seed) for seed in SEEDS])
    assert list(effects(tmp_path).loc["bleu", "effect"])[1:] == pytest.approx([gain, -gain])
    assert "the row above" in (tmp_path / "effects.md").read_text("utf-8")


def test_one_seed_is_said_to_hide_the_spread(folder, tmp_path):
    assert sweep(folder, tmp_path, PLAN[::3]) == 0
    assert effects(tmp_path)["seed_sd"].isna().all()
    assert "cannot allow for the choice of MERT seed" in (tmp_path / "effects.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("plan", "options", "message"),
    [
        (PLAN[:3], [], "then list the changes"),
        (PLAN[:5], [], "line 6: better and start have different seeds"),
        ([*PLAN, PLAN[0]], [], "line 11: start has the seed '1' twice"),
        ([*PLAN, "same1\tsame\tOther\tyes\t4\tstart"], [], "line 11: give the rows of a variant one name"),
        ([*PLAN, "same1\tnew\tA\tb\t\tgone"], [], "line 11: new is compared with 'gone'"),
        ([*PLAN, "gone\tnew\tA\tb\t\tstart"], [], "line 11: the system 'gone' is not in this experiment"),
        (PLAN, ["--confidence", "95"], "between 0 and 1"),
        (PLAN, ["--draws", "1"], "too few"),
    ],
)
def test_a_bad_plan_or_option_is_refused(folder, tmp_path, capsys, plan, options, message):
    assert sweep(folder, tmp_path, plan, *options) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
