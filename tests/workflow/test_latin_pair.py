"""English to German: truecasing, a sweep, a supplied alignment and a leaked test set."""

import json

import pytest
import tiny_corpus
from workflow_lab import Project

from mtdisparity.smt.formats.trace import read_traces

pytestmark = pytest.mark.slow

SPLITS = tiny_corpus.english_german()
LEAKED = 8
WEIGHTS = "config/weights/replica.ini"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("latin"))
    config = {
        "source_language": "en",
        "target_language": "de",
        "corpus": tiny_corpus.write_corpus(project.folder, SPLITS, ("en", "de")),
        "models": {"plain": {"truecase": True, "mert_iterations": 4, "mert_restarts": 3}},
        "systems": [{"name": "given", "model": "plain", "weights": WEIGHTS}],
        "sweep": {"from": "plain", "seeds": [1, 2], "vary": {"lm_order": [2], "mert_runs": [2]}},
    }
    project.write("config/config.yaml", config)
    project.run()
    return project


def bleu(project, results, system):
    return json.loads(project.read(f"{results}/scores/{system}.json"))["bleu"]


def test_training_text_is_truecased_and_output_is_recased_and_detokenized(project):
    first_words = {line.split()[0] for line in project.lines(project.work("given", "train_source"))}
    assert {"the", "my", "Anna"} == first_words
    for line in project.lines("results/outputs/start.txt"):
        assert line[0].isupper() and " ." not in line
    assert bleu(project, "results", "start") > 20


def test_translate_gives_the_runs_output_here_and_from_an_exported_folder(project, tmp_path):
    text = ("--input", project.folder / "data/test.en", "--output", tmp_path / "out")
    expected = project.read("results/outputs/start.txt")
    project.call("translate", "--system", "start-seed1", *text, "--trace", tmp_path / "trace")
    assert (tmp_path / "out").read_text(encoding="utf-8") == expected
    study = json.loads(project.read("results/study.json"))
    (trace,) = (system["trace"] for system in study["systems"] if system["name"] == "start")
    assert read_traces(tmp_path / "trace") == read_traces(project.folder / "results" / trace)
    (tmp_path / "out").unlink()
    project.call("export", "--system", "start-seed1", "--output", "exported")
    (project.folder / "exported").rename(tmp_path / "en-de")
    Project(tmp_path).call("translate", "--system", "en-de", *text)
    assert (tmp_path / "out").read_text(encoding="utf-8") == expected


def test_translate_says_when_the_corpus_has_changed_since_training(project, tmp_path):
    copy, arguments = project.copy(tmp_path / "copy"), ("--system", "given", "--input", "data/test.en")
    assert "warning" not in copy.call("translate", *arguments)
    copy.replace("data/train.de", copy.read("data/train.de").upper())
    assert "warning: data/train.de has changed since given was trained" in copy.call("translate", *arguments)


def test_a_sweep_shares_its_work_and_ends_in_a_table_and_a_plot(project):
    runs = {
        rule: len(list(project.folder.glob(f"results/work/{rule}/*"))) for rule in ("align", "lm", "mert")
    }
    assert runs == {"align": 1, "lm": 2, "mert": 6}
    model = project.read(project.work("lm_order-2-seed1", "lm"))
    assert "ngram 2=" in model and "ngram 3=" not in model
    rows = project.rows("results/sweep/effects.tsv")
    (effect,) = (row for row in rows if (row["variant"], row["metric"]) == ("lm_order-2", "bleu"))
    gains = [
        bleu(project, "results", f"lm_order-2{run}") - bleu(project, "results", f"start{run}")
        for run in ("", ".run2")
    ]
    assert float(effect["effect"]) == pytest.approx(sum(gains) / 2, abs=0.01)
    assert (project.folder / "results/sweep/effects.png").read_bytes().startswith(b"\x89PNG")


def test_of_several_mert_runs_in_a_sweep_the_best_on_dev_is_kept(project):
    def dev_bleu(system):
        rows = project.rows(f"results/systems/{system}/iterations.tsv")
        return max(float(row["dev_bleu"]) for row in rows if row["kept"] == "1")

    assert all(dev_bleu(f"mert_runs-2-seed{seed}") >= dev_bleu(f"start-seed{seed}") for seed in (1, 2))


def test_a_supplied_alignment_takes_the_place_of_ours(project):
    """With only the full stops linked, `Anna` pairs with nothing by itself."""
    sides = [project.lines(project.work("given", f"train_{side}")) for side in ("source", "target")]
    links = [f"{len(en.split()) - 1}-{len(de.split()) - 1}\n" for en, de in zip(*sides, strict=True)]
    project.write("links.txt", "".join(links))
    system = {"name": "linked", "model": "plain", "weights": WEIGHTS, "alignment": "links.txt"}
    project.write("linked.yaml", {"extends": "config/config.yaml", "systems": [system]})
    output = project.run("train", "--configfile", "linked.yaml")
    assert "Extract and score" in output and "Align" not in output and "Translate" not in output
    table = project.call("normalize", "--input", project.work("linked", "phrase_table", "results/linked"))
    assert all(line.split(" ||| ")[0].endswith(".") for line in table.splitlines())
    assert ". ||| . |||" in table


def test_the_audit_finds_a_leak_and_the_bleu_that_it_buys(project):
    leaky = {"train": SPLITS["train"] + SPLITS["test"][:LEAKED] * 5}
    corpus = tiny_corpus.write_corpus(project.folder, leaky, ("leaky.en", "leaky.de"))
    config = {"extends": "config/config.yaml", "corpus": corpus | {"test": ["data/test.en", "data/test.de"]}}
    project.write(
        "leaky.yaml", config | {"systems": [{"name": "given", "model": "plain", "weights": WEIGHTS}]}
    )
    project.run("--configfile", "leaky.yaml")

    def audit(results):
        rows = project.rows(f"{results}/overlap.tsv")
        return next(row for row in rows if (row["system"], row["text"]) == ("given", "train"))

    clean, leaked = audit("results"), audit("results/leaky")
    assert clean["overlapping"] == "0"
    assert leaked["lines"].split() == [str(line + 1) for line in range(LEAKED)]
    assert float(leaked["ngrams_4"]) > float(clean["ngrams_4"])
    assert float(leaked["bleu"]) > float(clean["bleu"]) + 10
    assert float(leaked["bleu_without"]) < float(leaked["bleu"]) - 10
