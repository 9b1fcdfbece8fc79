"""The shipped studies give the values that were recomputed independently from the campaigns' files."""

import re

import pandas as pd
import pytest
from campaign_lab import study_of

import mtdisparity
from mtdisparity.analysis.analysis import Analysis
from mtdisparity.analysis.settings import Settings
from mtdisparity.experiment.config import load_experiment
from mtdisparity.report.results import where
from mtdisparity.shipped import shipped_path

pytestmark = pytest.mark.slow


def table_rows(folder, first_heading):
    """The table of SOURCE.md whose header starts so, by its first column."""
    table = (
        (folder / "SOURCE.md").read_text(encoding="utf-8").split(f"\n| {first_heading}")[-1].split("\n\n")[0]
    )
    rows = [[cell.strip(" `") for cell in row.split("|")] for row in re.findall(r"^\|(.*)\|$", table, re.M)]
    return {row[0]: row[1:] for row in rows[1:]}


def analyze(folder, name=None):
    config = shipped_path(f"config/{name or folder.name}.yaml")
    return Analysis(
        study_of(load_experiment([config], {"data": {"folder": str(folder)}})), Settings(draws=300)
    )


def assert_column(frame, rows, column, decimals, **values):
    found = {row.system: row.score for row in where(frame, **values).itertuples()}
    expected = {name: float(row[column]) for name, row in rows.items() if row[column]}
    assert found == pytest.approx(expected, abs=0.501 * 10**-decimals)


def test_wmt24_and_team_j_against_commandr_plus(shared_data):
    folder = shared_data / "wmt24-en-ja"
    analysis, expected = analyze(folder), table_rows(folder, "system | published")
    assert_column(analysis.judged_systems, expected, 2, 2, measure="mean_rating")
    assert_column(analysis.systems, expected, 3, 2, scope="human")
    (found,) = where(analysis.disparities, system="Team-J", baseline="CommandR-plus").itertuples()
    assert (found.wins, found.losses, found.ties, found.significant_uncorrected) == (250, 318, 66, False)
    assert found.gain_judged == pytest.approx(28.81 - 26.17, abs=0.01)
    (votes,) = where(analysis.comparisons, system="Team-J", baseline="CommandR-plus").itertuples()
    assert round(votes.p_sign, 3) == 0.005 < 0.5 < votes.p  # The sign test ignores who rated what.


def test_wmt12_and_kit_against_online_d(shared_data):
    folder = shared_data / "wmt12-en-de"
    analysis, expected = analyze(folder), table_rows(folder, "system | Lopez")
    assert_column(analysis.judged_systems, expected, 1, 4, measure="win_ratio")
    assert_column(analysis.systems, expected, 2, 2, scope="all")
    (found,) = where(
        analysis.disparities, system="KIT_Phrase-Based_SMT_System", baseline="onlineD"
    ).itertuples()
    assert (found.votes_won, found.votes_lost, found.votes_tied) == (50, 105, 25)
    assert (found.wins, found.losses, found.ties, found.significant_uncorrected) == (37, 83, 21, True)
    assert (round(found.gain_all, 2), round(found.gain_judged, 2)) == (2.04, 1.91)


def test_online_w_has_15_more_bleu_and_is_judged_no_better(shared_data):
    folder = shared_data / "wmt24-en-uk"
    analysis, expected = analyze(folder), table_rows(folder, "system | published")
    assert_column(analysis.judged_systems, expected, 1, 2, measure="mean_rating")
    assert_column(analysis.systems, expected, 3, 2, scope="all")
    assert_column(analysis.systems, expected, 4, 2, scope="human")
    (found,) = where(analysis.disparities, system="ONLINE-W", baseline="Unbabel-Tower70B").itertuples()
    assert (found.wins, found.losses, found.ties) == (180, 244, 210)
    assert [round(x, 2) for x in (found.gain_all, found.gain_judged, found.preference)] == [
        15.38,
        16.22,
        -10.09,
    ]
    assert (round(found.p_judges, 3), found.significant_uncorrected) == (0.077, False)


@pytest.mark.parametrize(
    ("name", "column", "gain"), [("ted21-zh-en", 2, 6.96), ("ted21-zh-en-refB", 3, -5.78)]
)
def test_the_reference_decides_bleu_on_ted(shared_data, name, column, gain):
    folder = shared_data / "ted21-zh-en"
    study, expected = analyze(folder, name).study, table_rows(folder, "system | published")
    assert_column(study.judgments.system_ratings(), expected, 1, 3)
    bleu = {system: study.scores["bleu"].corpus(system) for system in study.systems}
    systems = {
        system: float(row[column]) for system, row in expected.items() if system not in ("ref", "refB")
    }
    assert bleu == pytest.approx(systems, abs=0.000501)
    assert round(bleu["Online-W"] - bleu["DIDI-NLP"], 2) == gain


def test_wmt23s_metrics_correlate_as_in_mt_metrics_eval(shared_data):
    folder = shared_data / "wmt23-en-de"
    analysis = analyze(folder)
    ranking = analysis.metric_ranking.set_index("metric")
    for metric, (system_r, _, segment_r, acc_eq, _, _) in table_rows(folder, "metric |").items():
        found = ranking.loc[metric, ["system_pearson", "segment_pearson", "acc_eq"]].tolist()
        assert found == pytest.approx([float(system_r), float(segment_r), float(acc_eq)], abs=0.001), metric
    penalties = analysis.study.judgments.spans().groupby("system")["weight"].sum() / 460
    ratings = analysis.study.judgments.system_ratings().set_index("system")["score"]
    assert penalties.to_dict() == pytest.approx(ratings.to_dict())


@pytest.mark.parametrize("name", ["wmt24-en-ja", "wmt12-en-de", "wmt24-en-uk", "wmt23-en-de", "ted21-zh-en"])
def test_every_download_is_pinned_to_the_originals_checksum(shared_data, name):
    downloads = load_experiment([shipped_path(f"config/{name}.yaml")]).config.data.downloads
    pinned = {(path, sha) for source in downloads for path, sha in source.files.items()}
    assert pinned
    assert pinned <= {(path, row[1]) for path, row in table_rows(shared_data / name, "path | bytes").items()}


def expected_survey(pairs, metric):
    """The survey's counts for one language pair's rows of expected-jackknife.tsv, by Holm's steps."""

    def significant(p):
        steps = p.sort_values() * list(range(len(p), 0, -1))
        return (steps < 0.05).cummin().sort_index()

    gains = significant(pairs[f"{metric}_p"])
    along = (pairs[metric] * pairs["adjusted"])[gains & significant(pairs["p"])]
    opposed = gains & (pairs[metric] * pairs["human"] < 0)
    return [len(pairs), gains.sum(), opposed.sum(), (along < 0).sum(), (along > 0).sum()]


def test_the_survey_of_two_wmt24_sets_is_that_of_the_expected_pairs(shared_data):
    folder, sets = shared_data / "wmt24", ["en-is", "en-uk"]

    def lines(name):
        return (folder / "txt" / name).read_text(encoding="utf-8").split("\n")[1:-1]

    outputs = {}
    for name in sets:
        for file in sorted((folder / "txt/system-outputs" / name).iterdir()):
            outputs.setdefault(file.stem, {})[name] = lines(f"system-outputs/{name}/{file.name}")
    ratings = str(folder / "data/wmt-general/wmt24humeval-{set}.parquet")
    with pytest.warns(mtdisparity.InputWarning):
        survey = mtdisparity.compare(
            outputs,
            {name: lines(f"references/{name}.refA.txt") for name in sets},
            documents={
                name: [line.split("\t")[1] for line in lines(f"documents/{name}.docs")] for name in sets
            },
            judgments={"path": ratings, "segment_offset": -1, "extra_systems": ["refA"]},
            sets=sets,
            baseline="Unbabel-Tower70B",
            metrics=["bleu"],
        ).survey.set_index("set")
    pairs = pd.read_csv(folder / "expected-jackknife.tsv", sep="\t")
    expected = pd.DataFrame({name: expected_survey(rows, "bleu") for name, rows in pairs.groupby("set")})
    assert expected.sum(axis=1).tolist()[:4] == [583, 424, 76, 15]  # As SOURCE.md has them.
    for name in sets:
        assert survey.loc[name].tolist() == ["bleu", *expected[name]]
    assert survey.at["all", "significant"] == 38 + 36
