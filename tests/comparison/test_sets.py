"""`compare` over several test sets and training runs."""

import re
from statistics import mean, stdev

import pytest
import sacrebleu
from comparison_lab import DOCUMENTS, as_json, compare, output, reference, save_sets
from text_lab import load, save

import mtdisparity

SETS = ("en-de", "en-fr", "en-cs")
WRONG = {"base": dict.fromkeys(SETS, 0.3), "ours": dict(zip(SETS, (0.15, 0.15, 0.42), strict=True))}
OF_SETS = ("--sets", *SETS, "--reference", "ref/{set}.txt")
BOTH = ("--hypothesis", "base=base/{set}.txt", "ours=ours/{set}.txt")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_sets(tmp_path, WRONG)
    return tmp_path


def bleu(lines, references):
    return sacrebleu.corpus_bleu(lines, [references], tokenize="none").score


def test_the_average_weighs_sets_equally_and_each_set_prints_what_it_would_alone(folder):
    for name in ("ref", *WRONG):
        save(folder / name / "en-fr.txt", load(folder / name / "en-fr.txt")[:30])
    found = as_json(*OF_SETS, *BOTH)
    expected = {
        system: mean(
            bleu(load(folder / system / f"{name}.txt"), load(folder / f"ref/{name}.txt")) for name in SETS
        )
        for system in WRONG
    }
    assert {row["system"]: row["bleu"] for row in found["systems"]} == pytest.approx(expected)
    (gain,) = found["differences"]
    assert 0 < gain["low"] < gain["gain"] == pytest.approx(expected["ours"] - expected["base"])
    assert (gain["sets_won"], gain["sets_lost"]) == (2, 1)
    assert found["answer"] == "ours is better than base overall, going by BLEU, but it is worse in en-cs."
    assert "By BLEU, it wins 2 of 3 sets (2 significantly), and loses en-cs" in found["verdict"]
    alone = as_json(
        "--reference", "ref/en-cs.txt", "--hypothesis", "base=base/en-cs.txt", "ours=ours/en-cs.txt"
    )
    assert found["sets"]["en-cs"]["differences"] == alone["differences"]


def test_sets_that_translate_the_same_documents_are_no_more_evidence_than_one():
    lines = reference()
    outputs = {"base": output(lines, 0.3), "ours": output(lines, 0.28)}
    options = {"segmenter": "none", "metrics": ["bleu"], "documents": DOCUMENTS}
    one = mtdisparity.compare(outputs, lines, **options).gains
    by_set = {system: dict.fromkeys(SETS, text) for system, text in outputs.items()}
    three = mtdisparity.compare(by_set, dict.fromkeys(SETS, lines), sets=SETS, **options).gains
    columns = ["gain", "low", "high", "p", "units"]
    assert three[columns].iloc[0].tolist() == pytest.approx(one[columns].iloc[0].tolist())


@pytest.mark.slow
def test_a_set_named_like_a_language_pair_gets_that_languages_segmenter_and_the_methods_say_so(tmp_path):
    texts = {"en-ja": ["今日は天気がとても良いですね。"] * 8, "en-zh": ["今天的天气真的非常好。"] * 8}
    result = mtdisparity.compare(
        {"a": texts, "b": texts}, texts, sets=list(texts), metrics=["bleu"], draws=200
    )
    result.write(tmp_path)
    methods = (tmp_path / "tables/methods.md").read_text(encoding="utf-8")
    assert "Text in en-ja is segmented with jumandic, not with sacreBLEU's default" in methods
    assert "tok:zh" in methods and "en-zh is segmented" not in methods


def test_a_system_that_lacks_a_set_has_no_average_and_the_table_says_why(folder):
    save_sets(folder, {"partial": {"en-de": 0.1}})
    outcome = compare(*OF_SETS, *BOTH, "partial=partial/{set}.txt")
    assert "partial has no output for en-fr and en-cs, and so no average." in " ".join(outcome.output.split())
    assert as_json(*OF_SETS, *BOTH, "partial=partial/{set}.txt")["systems"][2] == {
        "system": "partial",
        "bleu": None,
    }


@pytest.mark.parametrize("missing", ["ref/en-cs.txt", "base/en-cs.txt", "ours/en-cs.txt"])
def test_a_missing_file_is_named_before_anything_is_scored(folder, missing):
    (folder / missing).unlink()
    outcome = compare(*OF_SETS, *BOTH, "--metrics", "mine=command:touch scored")
    assert outcome.status == 1 and missing in outcome.log and not (folder / "scored").exists()


def test_a_pattern_for_sets_needs_them_named_once(folder):
    assert "name them with --sets" in compare(*OF_SETS[-2:], *BOTH).log
    assert "en-de is given twice" in compare("--sets", "en-de", *OF_SETS, *BOTH).log


def test_the_files_of_one_pattern_are_runs_and_noisy_ones_hide_a_gain(folder):
    lines = load(folder / "ref/en-de.txt")
    chances = {"base": (0.2, 0.3, 0.4), "ours": (0.1, 0.26, 0.38)}
    runs = {system: [output(lines, chance) for chance in given] for system, given in chances.items()}
    for system, texts in runs.items():
        for seed, text in enumerate(texts):
            save(folder / f"runs/{system}/seed{seed}.txt", text)
    given = ("--reference", "ref/en-de.txt", "--hypothesis")
    found = as_json(*given, "base=runs/base/seed*.txt", "ours=runs/ours/seed*.txt")
    for row, texts in zip(found["systems"], runs.values(), strict=True):
        scores = [bleu(text, lines) for text in texts]
        assert (row["bleu"], row["bleu_sd"], row["runs"]) == pytest.approx((mean(scores), stdev(scores), 3))
    assert found["answer"].startswith("Can't tell yet") and found["verdict"].endswith("train more of them.")
    assert as_json(*given, "base=runs/base/seed0.txt", "ours=runs/ours/seed0.txt")["outcome"] == "better"


def test_a_file_with_the_very_name_of_a_pattern_is_one_run(folder):
    for name in ("a[1].txt", "a1.txt"):
        save(folder / name, load(folder / "ours/en-de.txt") if "[" in name else ["x"])
    found = as_json("--reference", "ref/en-de.txt", "--hypothesis", "ours/en-de.txt", "b=a[1].txt")
    assert found["outcome"] == "identical"


@pytest.mark.slow
def test_a_suites_folder_has_a_report_for_each_set_and_one_table_for_a_paper(folder):
    save_sets(folder, {"other": dict.fromkeys(SETS, 0.05)})
    outcome = compare(
        *OF_SETS, *BOTH, "other=other/{set}.txt", "--baseline", "base", "other", "--output", "out"
    )
    assert outcome.status == 0, outcome.log
    page = (folder / "out/report.html").read_text(encoding="utf-8")
    for link in set(re.findall(r'<a href="([^"#]+)', page)) - set(re.findall(r'href="(data:[^"]+)', page)):
        assert (folder / "out" / link).is_file()
    for target in re.findall(r'href="#([\w-]+)"', page):
        assert f'id="{target}"' in page
    header, _, _, ours, *_ = (folder / "out/tables/paper.md").read_text(encoding="utf-8").splitlines()
    assert [cell.strip() for cell in header.split("|")[1:-1]] == ["System", *SETS, "Average"]
    assert re.findall("[▲▼·]+", ours) == ["▲▼", "▲▼", "▼▼", "▲▼"]
    latex = (folder / "out/tables/paper.tex").read_text(encoding="utf-8")
    assert r"\label{tab:bleu}" in latex and "nrefs:1" in latex
    assert (folder / "out/figures/sets.png").is_file()
    tables = mtdisparity.read_analysis(folder / "out")
    by_set = tables["breakdown"].query("system != 'base'")
    assert len(by_set) == 6 and by_set["gain"].between(by_set["low"], by_set["high"]).all()
