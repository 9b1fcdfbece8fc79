import json
import re

import pandas as pd
import pytest
import sacrebleu
from evaluation_lab import HEADER, SEGMENTS, Lab, texts, votes
from text_lab import refusal, run, save

import mtdisparity

SOURCE, REFERENCE, OUTPUTS = texts()
QUICK = ("--segmenter", "none", "--draws", "1000")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {**OUTPUTS, "ref": REFERENCE, "src": SOURCE}.items():
        save(tmp_path / f"{name}.txt", lines)
    save(tmp_path / "votes.csv", [HEADER, *votes()])
    return tmp_path


def command(*hypotheses):
    return ("compare", "--reference", "ref.txt", *QUICK, "--hypothesis", *hypotheses)


def test_the_json_holds_sacrebleus_scores_and_gains_over_the_first_system(files):
    result = json.loads(run(*command("base.txt", "new=gamed.txt", files / "poor.txt"), "--json").output)
    bleu = {
        name: sacrebleu.corpus_bleu(OUTPUTS[file], [REFERENCE], "none", tokenize="none").score
        for name, file in (("base", "base"), ("new", "gamed"), ("poor", "poor"))
    }
    assert {row["system"]: row["bleu"] for row in result["systems"]} == pytest.approx(bleu)
    gains = [row for row in result["differences"] if row["metric"] == "bleu"]
    assert [(row["system"], row["baseline"]) for row in gains] == [("new", "base"), ("poor", "base")]
    for row in gains:
        assert row["low"] < row["gain"] == pytest.approx(bleu[row["system"]] - bleu["base"])
        assert row["p"] <= row["p_adjusted"] < 0.05 and (row["unit"], row["units"]) == ("block", 8)
    assert result["verdict"].startswith(result["answer"]) and result["answer"].startswith("new is better")


def test_the_printed_answer_has_scores_gains_votes_and_the_verdict(files):
    printed = run(
        *command("base.txt", "gamed.txt"), "--judgments", "votes.csv", "--extra-systems", "poor", "twin"
    )
    assert printed.output.startswith("gamed is worse than base, going by people's votes, although chrF")
    assert re.search(
        r"^gamed +\d\d\.\d\d +\+\d+\.\d\d \[\+.*\] ▲ +<?0.0\d\d +−70.00 .* ▼", printed.output, re.M
    )
    assert "HUMAN (−100 to +100) is " in printed.output


def test_an_unknown_name_in_the_judgments_is_refused_before_anything_is_scored(files):
    failing = ("--metrics", "mine=command:false")
    assert "'twin' is not in" in refusal(
        *command("base.txt", "gamed.txt"), *failing, "--judgments", "votes.csv"
    )


def test_a_path_with_an_equals_sign_is_a_path_and_two_systems_of_one_name_are_refused(files):
    for folder in ("lr=0.1", "lr=0.2"):
        (files / folder).mkdir()
        save(files / folder / "out.txt", OUTPUTS["gamed"])
    result = json.loads(run(*command("base.txt", "lr=0.1/out.txt"), "--json").output)
    assert [row["system"] for row in result["systems"]] == ["base", "out"]
    assert "both called 'out'; give each as NAME=FILE" in refusal(
        *command("lr=0.1/out.txt", "lr=0.2/out.txt")
    )


def test_a_warning_reaches_the_command_its_json_and_the_api(files):
    warning = "src is mostly"
    assert json.loads(run(*command("base.txt", "gamed.txt"), "--json").output)["warnings"] == []
    assert warning in run(*command("base.txt", "src.txt")).output
    assert warning in json.loads(run(*command("base.txt", "src.txt"), "--json").output)["warnings"][0]
    with pytest.warns(mtdisparity.InputWarning, match=warning):
        mtdisparity.compare(["base.txt", "src.txt"], "ref.txt", draws=10)


def test_the_api_gives_the_tables_of_the_workflows_analysis(tmp_path):
    lab = Lab(tmp_path)
    lab.analyze({"path": lab.file("v.csv", HEADER, *votes())})
    cast = pd.read_csv(tmp_path / "v.csv")
    result = mtdisparity.compare(
        OUTPUTS, REFERENCE, source=SOURCE, segmenter="none", judgments=cast, draws=1000
    )
    for name in ("systems", "differences", "comparisons", "disparities"):
        ours, theirs = (
            table.select_dtypes("number").astype(float) for table in (result[name], lab.table(name))
        )
        pd.testing.assert_frame_equal(ours.dropna(axis=1, how="all"), theirs.dropna(axis=1, how="all"))
    assert result.scores.columns.tolist() == ["system", "chrf", "bleu", "ribes"]
    assert result.gains["baseline"].unique().tolist() == ["base"]
    assert result.differences is result["differences"] and "claims" in list(result)


@pytest.mark.slow
def test_an_output_folder_is_replaced_whole_and_never_at_the_cost_of_other_files(files):
    options = ("--metrics", "bleu", "--output", "out")
    run(*command("base.txt", "gamed.txt"), *options)
    (files / "out/notes.txt").write_text("mine")
    run(*command("base.txt", "poor.txt"), *options)
    assert sorted(path.name for path in (files / "out/outputs").iterdir()) == ["base.txt", "poor.txt"]
    assert (files / "out/notes.txt").read_text() == "mine"
    assert "poor is worse than base" in (files / "out/report.html").read_text(encoding="utf-8")
    scores = mtdisparity.read_analysis(files / "out")["systems"]
    assert scores[["system", "segments"]].to_numpy().tolist() == [["base", SEGMENTS], ["poor", SEGMENTS]]
    assert "holds an input" in refusal(*command("out/outputs/base.txt"), *options)
    save(files / "theirs/outputs/base.txt", "mine")
    assert "did not write this" in refusal(*command("base.txt"), "--metrics", "bleu", "--output", "theirs")
    assert [path.name for path in (files / "theirs").iterdir()] == ["outputs"]
    assert "cannot name a file" in refusal(*command("../up=base.txt"), *options)


RATED = pd.DataFrame({"segment": 1, "system": ["base", "gamed"], "score": [1, 2]})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"outputs": list(OUTPUTS.values())}, "give the outputs by name"),
        ({"references": [[REFERENCE, REFERENCE]]}, "one string a segment, and each reference apart"),
        ({"references": [None]}, "reference 1 is None"),
        (
            {"outputs": {"a": ["x"], "b": ["x", "y"]}, "references": [], "judgments": RATED},
            "but a has 1, b has 2",
        ),
        ({"metrics": []}, "name at least one"),
        ({"baseline": "none"}, "the baseline 'none' is none of the systems"),
        ({"confidence": 95}, "confidence: it must be less than 1"),
        ({"seed": -1}, "seed: it must be greater than or equal to 0"),
        ({"judgments": {"format": "ratings"}}, "path: this key is missing"),
        ({"judgments": {"path": RATED, "lower_is_better": "maybe"}}, "expected true or false"),
        ({"judgments": {"path": RATED, "extra_systems": "refA"}}, "extra_systems: expected a list"),
        ({"judgments": {"path": RATED, "tie_band": -1}}, "tie_band: it must be greater than or equal to 0"),
        ({"judgments": RATED.assign(score="★★")}, "the score '★★' is not a number"),
    ],
)
def test_the_api_says_what_is_wrong_with_an_argument(given, message):
    options = {"outputs": OUTPUTS, "references": [REFERENCE]} | given
    with pytest.raises(mtdisparity.InputError, match=re.escape(message)):
        mtdisparity.compare(options.pop("outputs"), *options.pop("references"), **options)


def test_a_documents_file_with_its_columns_swapped_gets_a_warning(files):
    def warnings(line):
        save(
            files / "docs.tsv",
            [line.format(domain=f"genre{n // 15}", document=f"d{n // 3}") for n in range(SEGMENTS)],
        )
        printed = run(*command("base.txt", "gamed.txt"), "--documents", "docs.tsv", "--json")
        return json.loads(printed.output)["warnings"]

    assert warnings("{domain}\t{document}") == []
    assert "more domains than documents" in warnings("{document}\t{domain}")[0]
