"""Batch results, `FILE:COLUMN`, standard input, sacreBLEU's data and Pearmut, through the commands."""

import json
import sys
from urllib.error import URLError

import openpyxl
import pytest
import sacrebleu
from sacrebleu.dataset import DATASETS
from text_lab import load, refusal, run, save

import mtdisparity
from mtdisparity import __main__
from mtdisparity.errors import InputError
from mtdisparity.evaluation import load_study
from mtdisparity.metrics.reading import read_texts
from mtdisparity.study.arguments import specify

SOURCES = [
    "The train leaves at ten.",
    "My neighbour grows beans.",
    "We swam in the lake.",
    "It rained all day.",
]
GERMAN = [
    "Der Zug fährt um zehn ab.",
    "Meine Nachbarin zieht Bohnen.",
    "Wir schwammen im See.",
    "Es regnete lange.",
]
WORSE = [line.rpartition(" ")[0] for line in GERMAN]
SHUFFLED = [2, 0, 3, 1]

pytestmark = pytest.mark.filterwarnings("ignore::mtdisparity.InputWarning")


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    def no_network(*arguments, **options):
        raise URLError("no network")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("urllib.request.urlopen", no_network)
    for name, lines in (("src", SOURCES), ("ref", GERMAN), ("new", GERMAN), ("old", WORSE)):
        save(tmp_path / name, lines)


def study(*references, outputs=("old", "new"), **options):
    return load_study(specify(list(outputs), references, **options)[""])


def jsonl(path, records):
    return save(path, [json.dumps(record) for record in records])


def reply(place, number, text, name="request-{}"):
    response = text and {"body": {"choices": [{"message": {"content": text}}]}}
    return {"id": f"batch_req_{place}", "custom_id": name.format(number), "response": response}


@pytest.mark.parametrize("field", [None, "text", "response.body.choices.0.message.content"])
def test_batch_results_are_put_in_the_order_of_the_requests(tmp_path, field):
    path = jsonl(tmp_path / "b.jsonl", [reply(at, n + 8, GERMAN[n]) for at, n in enumerate(SHUFFLED)])
    assert read_texts({"o": path}, source="src", field=field).outputs["o"] == GERMAN


def test_a_failed_request_is_counted_and_unnumbered_ones_get_a_warning(tmp_path):
    texts = [GERMAN[0], None, *GERMAN[2:]]
    path = jsonl(tmp_path / "b.jsonl", [reply(0, *pair) for pair in zip("wxyz", texts, strict=True)])
    log = run("score", "--hypothesis", path, "--reference", "ref").log
    assert "no text for 1 of 4 segments (the first is 2)" in log and "don't tell their order" in log


@pytest.mark.parametrize(("numbers", "message"), [("013", "3 results for 4"), ("0113", "2 results have")])
def test_a_batch_with_a_lost_or_repeated_request_is_refused(tmp_path, numbers, message):
    path = jsonl(tmp_path / "b.jsonl", [reply(0, number, "Text") for number in numbers])
    assert message in refusal("score", "--hypothesis", path, "--reference", "ref")


@pytest.mark.parametrize(("names", "prefix"), [("wxyz", ""), ([7, 3, 9, 1], "request-"), ([7, 3, 9, 1], "")])
def test_ids_under_different_headings_are_joined(tmp_path, names, prefix):
    reference = jsonl(tmp_path / "r.jsonl", [{"seg_id": names[n], "t": GERMAN[n]} for n in range(4)])
    output = jsonl(
        tmp_path / "o.jsonl", [{"custom_id": f"{prefix}{names[n]}", "t": WORSE[n]} for n in SHUFFLED]
    )
    assert read_texts({"o": output}, [reference], field="t").outputs["o"] == WORSE


def test_a_files_own_row_numbers_are_not_taken_for_the_references_ids(tmp_path):
    reference = jsonl(tmp_path / "r.jsonl", [{"id": SHUFFLED[n], "t": GERMAN[n]} for n in range(4)])
    output = jsonl(tmp_path / "o.jsonl", [{"line": n, "t": WORSE[n]} for n in range(4)])
    assert read_texts({"o": output}, [reference], field="t").outputs["o"] == WORSE


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    rows = [list(row) for row in zip(SOURCES, GERMAN, "aabb", "wxyz", [1, 2, 3, 4], strict=True)]
    for row in (
        ["My test set"],
        [],
        ["English", "German", "Area", "Text", "QE", "Note"],
        *rows[:2],
        [],
        *rows[2:],
    ):
        book.active.append(row)
    book.save("all.xlsx")


def test_a_column_stands_wherever_a_file_does(workbook, tmp_path):
    found = study(
        "all.xlsx:German", source="all.xlsx:English", domains="all.xlsx:Area", documents="all.xlsx:Text"
    )
    assert (found.source, found.texts.references, found.documents) == (
        SOURCES,
        [GERMAN],
        ([*"aabb"], [*"wxyz"]),
    )
    with pytest.raises(InputError, match="segment 1 has no document"):
        study("ref", documents="all.xlsx:Note")


@pytest.mark.parametrize(
    "given",
    [
        ["lines", "--input", "all.xlsx:English", "all.xlsx:German"],
        ["delimited", "--input", "all.xlsx", "--columns", "English", "German"],
    ],
)
def test_a_workbook_as_a_corpus(workbook, tmp_path, given):
    run("corpus", "--format", *given, "--output", "en", "de")
    assert (load(tmp_path / "en"), load(tmp_path / "de")) == (SOURCES, GERMAN)


def test_a_column_of_scores_or_ratings(workbook, tmp_path):
    stored = {"name": "qe", "path": "all.xlsx:QE"}
    assert study("ref", outputs=["new"], metrics=[stored]).scores["qe"].corpus("new") == 2.5
    save(tmp_path / "r.csv", ["segment,system,score,Adequacy", "1,old,0,30", "1,new,0,80"])
    assert ratings_in(study("ref", judgments="r.csv:Adequacy")) == [(1, "new", 80), (1, "old", 30)]
    save(tmp_path / "v.csv", ["segment,system,baseline,judge,vote", "1,new,old,a,1"])
    with pytest.raises(InputError, match="these are votes"):
        study("ref", judgments="v.csv:vote")


def ratings_in(found):
    return sorted((rating.segment, rating.system, rating.score) for rating in found.judgments.ratings)


def test_standard_input_in_any_format():
    expected = run("score", "--hypothesis", "old", "--reference", "ref").output
    for stdin in (WORSE, [json.dumps({"mt": line}) for line in WORSE]):
        assert (
            run("score", "--hypothesis", "-", "--reference", "ref", "--field", "mt", stdin=stdin).output
            == expected
        )
    assert "stdin" in run("compare", "--hypothesis", "new", "-", "--reference", "ref", stdin=WORSE).output
    assert "given twice" in refusal("score", "--hypothesis", "-", "--reference", "-", stdin=WORSE)


def test_verses_that_the_reference_merged_are_merged_in_the_output(tmp_path):
    save(tmp_path / "ref", [" ".join(GERMAN[:3]), "<range>", "<range>", GERMAN[3]])
    done = run("score", "--hypothesis", "new", "--reference", "ref", "--json")
    assert json.loads(done.output)["bleu"] == pytest.approx(100) and "2 line(s) that hold only" in done.log


@pytest.fixture
def wmt23(tmp_path, monkeypatch):
    """Points sacreBLEU at an empty cache, and returns a function that fills it as a download would."""
    dataset, raw = DATASETS["wmt23"], tmp_path / "cache/raw"
    monkeypatch.setattr(dataset, "_outdir", str(raw.parent))
    monkeypatch.setattr(dataset, "_rawdir", str(raw))

    def fill():
        documents = (
            f'<doc id="d{n}" origlang="en" domain="{"news" if n else "speech"}">'
            f'<src lang="en"><seg id="1">{SOURCES[n]}</seg></src>'
            f'<ref lang="de" translator="refA"><seg id="1">{GERMAN[n]}</seg></ref>'
            '<ref lang="de" translator="other"><seg id="1">nein</seg></ref></doc>'
            for n in range(4)
        )
        (path := raw / dataset.langpairs["en-de"][0]).parent.mkdir(parents=True)
        save(path, ["<dataset>", *documents, "</dataset>"])
        save(raw / dataset._get_tarball_filename(dataset.data[0]), ["unpacked"])

    return fill


@pytest.mark.parametrize("pair", [{"language_pair": "en-de"}, {"language": "en-de"}, {"language": "de"}])
def test_a_test_set_of_sacrebleu_gives_every_text(wmt23, pair):
    wmt23()
    found = study(test_set="wmt23", **pair)
    assert (found.source, found.texts.references) == (SOURCES, [GERMAN])
    assert found.documents == (["speech", "news", "news", "news"], ["d0", "d1", "d2", "d3"])


def test_a_test_set_by_flags_by_sets_and_in_a_config(wmt23, tmp_path):
    wmt23()
    systems = "systems: [{name: old, output: old}, {name: new, output: new}]"
    save(tmp_path / "c.yaml", [systems, "test: {name: wmt23, language_pair: en-de}"])
    bleu = f"{sacrebleu.corpus_bleu(WORSE, [GERMAN]).score:.2f}"
    flags = ["--hypothesis", "old", "new", "--test-set", "wmt23"]
    for arguments in (
        [*flags, "--language-pair", "en-de"],
        [*flags, "--sets", "en-de"],
        ["--configfile", "c.yaml"],
    ):
        assert bleu in run("compare", *arguments).output
    assert bleu in run("score", "--hypothesis", "old", "--test-set", "wmt23", "--language", "en-de").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wmt23", "--language-pair", "en-de"], "could not fetch wmt23"),
        (["wmt23", "--language", "en"], "pairs of wmt23 are cs-uk, de-en"),
        (["wmt23", "--reference", "ref"], "gives the source and references"),
        (["wmt233"], "no test set wmt233"),
    ],
)
def test_a_test_set_that_cannot_be_had_is_refused(wmt23, arguments, message):
    assert message in refusal("compare", "--hypothesis", "old", "new", "--test-set", *arguments)


def test_spbleu_is_sacrebleus(tmp_path, monkeypatch):
    sentencepiece = pytest.importorskip("sentencepiece")
    monkeypatch.setattr("sacrebleu.tokenizers.tokenizer_spm.SACREBLEU_DIR", str(tmp_path))
    command = ["score", "--hypothesis", "old", "--reference", "ref", "--segmenter", "flores200", "--json"]
    assert "could not fetch or load the model of flores200" in refusal(*command)
    with (tmp_path / "models/flores200sacrebleuspm").open("wb") as model:
        sentencepiece.SentencePieceTrainer.train(
            input="ref", model_writer=model, vocab_size=36, minloglevel=2
        )
    scores = json.loads(run(*command).output)
    assert scores["bleu"] == pytest.approx(sacrebleu.corpus_bleu(WORSE, [GERMAN], tokenize="flores200").score)
    assert "tok:flores200" in scores["signatures"]["bleu"]


def page(user, number, line, old, new, **item):
    return {
        "annotation": [{"old": {"score": old, "error_spans": []}, "new": {"score": new, "error_spans": []}}],
        "item": [{"src": SOURCES[line], "tgt": {"old": WORSE[line], "new": GERMAN[line]}} | item],
        "user_id": user,
        "item_i": number,
    }


@pytest.mark.parametrize("source", ["src", None])
@pytest.mark.parametrize("name", ["log.jsonl", "annotations.json"])
def test_pearmuts_ratings_are_placed_by_their_texts(tmp_path, name, source):
    log = [
        page("u", "welcome_0", 0, 1, 1),
        page("u", 0, 2, 2, 2),
        page("u", 0, 2, 40, 90),
        page("u", 1, 0, 3, 3, validation={"old": {"score": [0, 10]}}),
        page("u", 2, 1, None, 70),
        page("u", 3, 0, 4, 4, src="Another text.", tgt={"old": "Ein", "new": "Text"}),
        page("v", 0, 3, 5, 5),
        {"user_id": "v", "item_i": 0, "annotation": "__RESET__"},
    ]
    log[2]["annotation"][0]["old"]["error_spans"] = [{"start_i": 4, "end_i": 12, "severity": "Major"}]
    jsonl(tmp_path / name, log if name.endswith("l") else [{"mine": log, "unused": []}])
    found = study("ref", source=source, judgments=name)
    assert ratings_in(found) == [(2, "new", 70), (3, "new", 90), (3, "old", 40)]
    [span] = [span for rating in found.judgments.ratings for span in rating.spans]
    assert WORSE[2][span.start : span.end] == "schwammen"
    assert any("2 of 7 ratings are left out" in warning for warning in found.judgments.warnings)


@pytest.mark.parametrize(
    ("command", "warns"), [("sed s/Zug//", True), ("sed s/Zug/Zugg/", True), ("tr A-Z a-z", False)]
)
def test_a_tokenizer_that_changes_characters_gets_a_warning(command, warns):
    log = run("tokenize", "--tokenizer", f"command:{command}", "--language", "de", stdin=GERMAN).log
    assert ("drops or invents characters in 1 of 4 lines" in log) == warns


def test_a_segmenter_that_loses_an_emoji_gets_a_warning_beside_the_scores():
    with pytest.warns(mtdisparity.InputWarning, match="drops or invents characters in 1 of 2 lines"):
        mtdisparity.score_systems({"o": ["猫😀だ"]}, ["猫だ"], segmenter="command:sed 's/😀/ /;s/猫/猫 /'")


def test_windows_gets_a_sentence(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert __main__.run() == 1
    assert "inside WSL" in capsys.readouterr().err
