"""Gains that are only spelling: the answer and the gate leave them out, and the table keeps them."""

import html
import json
import re
from pathlib import Path

import pytest
import sacrebleu
from comparison_lab import as_json, output, reference
from text_lab import attempt, save

import mtdisparity
from mtdisparity.errors import Distrust
from mtdisparity.io.lines import normalize, read_lines
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.checks import text_warnings
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.spelling import Respelling

CASES = Path(__file__).parent / "spelling_cases"
SENTENCES = [
    'Die Bäckerei "Müller" öffnet früh, und schließt spät.',
    "Für größere Gäste fehlen zwei Stühle.",
    "Gibt's heute Käse & Brötchen?",
    "Über Nacht fällt Schnee (zwölf Zentimeter).",
    "Ihr Büro liegt südlich der Brücke.",
    "Wir hören täglich schöne Lieder!",
] * 3


def compared(case, *options):
    old, new, ref = (CASES / case / f"{name}.txt" for name in ("old", "new", "ref"))
    return json.loads(
        attempt("compare", "--hypothesis", old, new, "--reference", ref, "--json", *options).output
    )


@pytest.mark.parametrize(
    ("case", "language", "kind", "standard", "old", "new"),
    [
        ("chinese-ascii-punctuation", "zh", "punctuation widths, such as , for ，", 40.94, 78.50, 96.92),
        ("romanian-cedilla-letters", "ro", "variant letters, such as ş for ș", 9.80, 70.69, 94.69),
        ("mojibake-output", "de", "wrong decoding", 10.00, 70.42, 100),
        ("llm-preamble", "fr", "a repeated prefix", 38.98, 58.76, 78.00),
        ("marian-score-columns", "fr", "a repeated suffix", 32.49, 58.76, 78.00),
    ],
)
def test_the_answer_follows_the_gain_without_spelling(case, language, kind, standard, old, new):
    found = compared(case, "--language", language, "--metrics", "bleu")
    [row] = found["spelling"]
    assert row["gain"] == pytest.approx(new - old, abs=0.011)
    assert [one["bleu"] for one in found["systems"]] == pytest.approx([old, standard], abs=0.006)
    assert row["standard_gain"] == found["differences"][0]["gain"]
    by_default = compared(case, "--language", language)
    assert kind in found["answer"] and kind in by_default["answer"]
    assert by_default["outcome"] == "better"


@pytest.mark.parametrize(
    ("case", "ref", "fault", "scores"),
    [
        (
            "language-label-prefix",
            "ref",
            "a repeated prefix on 12 of its 12 lines, such as “fr:”",
            "BLEU 78.00",
        ),
        ("utterance-ids-in-text", "ref", "has an id", "chrF 68.34, BLEU 51.35"),
        ("utterance-ids-in-text", "plain-ref", "has an id", "chrF 68.34, BLEU 51.35"),
    ],
)
def test_score_warns_and_gives_the_scores_of_the_text_alone(case, ref, fault, scores):
    files = ("--hypothesis", CASES / case / "out.txt", "--reference", CASES / case / f"{ref}.txt")
    assert re.search(f"{fault}.*{scores}", attempt("score", *files).log)


def misread(encoding):
    return lambda line: line.encode().decode(encoding)


DAMAGE = {
    **{encoding: misread(encoding) for encoding in ("cp1252", "latin-1", "mac_roman")},
    "html": html.escape,
    "html twice": lambda line: html.escape(html.escape(line)),
    "numeric": lambda line: line.encode("ascii", "xmlcharrefreplace").decode(),
    "json": json.dumps,
    "bytes": lambda line: repr(line.encode()),
    "bpe": lambda line: re.sub(r"(\w{3})(?=\w)", r"\1@@ ", line),
    "wordpiece": lambda line: re.sub(r"(\w{3})(?=\w)", r"\1 ##", line),
    "sentencepiece": lambda line: re.sub(r"(\w{3})(?=\w)", r"\1 ", "▁" + line.replace(" ", " ▁")),
    "tokenized": lambda line: re.sub(r"([.,!?()])", r" \1 ", line),
    "typographic": lambda line: line.replace('"M', "„M").replace('"', "“").replace("'", "’"),
    "swiss": lambda line: line.replace("ß", "ss"),
    "soft hyphens": lambda line: line.replace("e", "e\xad"),
    "full width": lambda line: line.translate({c: c + 0xFEE0 for c in range(0x21, 0x7F)}),
    "some preambles": lambda line: f"Here is the translation: {line}" if "ü" in line else line,
    "two preambles": lambda line: f"{'Sure! Translation' if 'ü' in line else '**German**'}: {line}",
    **{
        form: form.format
        for form in (
            *(
                "{}</s>",
                "<s> {} </s>",
                "<pad> {}",
                "{}<|im_end|>",
                "deu_Latn {}",
                "__de__ {}",
                "[CLS] {} [SEP]",
            ),
            *(
                "{}<｜end▁of▁sentence｜>",
                "<think>Let me see.</think> {}",
                "assistant {}",
                "翻译：{}",
                "[de] {}",
            ),
            *(
                "{} I hope this helps!",
                '<seg id="7">{}</seg>',
                '{{"translation": "{}"}}',
                "H-3 -0.25 {}",
                '"{}"',
            ),
        )
    },
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_reference_is_spelt_as_the_reference_again(damage):
    damaged = [normalize(DAMAGE[damage](line)) for line in SENTENCES]
    plain = Respelling(Texts({"new": damaged}, [SENTENCES])).texts
    assert damaged != SENTENCES
    assert plain.outputs["new"] == plain.references[0]


def test_wrong_decoding_is_undone_where_a_byte_read_as_white_space():
    lines = ["今日はいい天気だから、散歩に行きます。"]
    assert Respelling(Texts({"new": [normalize(misread("latin-1")(lines[0]))]}, [lines])).steps[
        0
    ].texts.outputs == {"new": lines}


@pytest.mark.parametrize("encoding", ["cp437", "cp1251"])
def test_rarer_wrong_decodings_are_undone_on_most_lines(encoding):
    plain = Respelling(Texts({"new": list(map(misread(encoding), SENTENCES))}, [SENTENCES])).texts
    assert sum(map(str.__eq__, plain.outputs["new"], plain.references[0])) >= 15


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("The pump {} has worked since Monday.", "The pump {} has run since Monday."),
        ("Warning: valve {} is open.", "Caution: valve {} is open."),
        ("Valve {} is open.", "Caution: valve {} is open."),
        ("I cannot translate that.", "Caution: valve {} is open."),
    ],
)
def test_wording_that_every_line_shares_is_not_spelling(ours, theirs):
    new, ref = ([form.format(n) for n in range(40)] for form in (ours, theirs))
    assert Respelling(Texts({"old": ref, "new": new}, [ref])).steps == []


@pytest.mark.parametrize("damage", ["json", "latin-1"])
def test_damaged_cyrillic_is_not_taken_for_another_script(damage):
    lines = ["Мы идём домой через парк.", "Поезд будет в десять часов.", "Она читает новую книгу."]
    [warning] = text_warnings(
        Texts({"new": list(map(DAMAGE[damage], lines))}, [lines]), load_metrics(["chrf"])
    )
    assert warning.endswith("the text alone has chrF 100.00") and not isinstance(warning, Distrust)


def quoted(lines, marks):
    return [" ".join(f"{marks[0]}{word}{marks[1]}" for word in line.split()) for line in lines]


def test_a_gain_from_quotes_hides_no_loss_from_the_gate():
    ref = reference()
    texts = {"old": quoted(output(ref, 0.1), "«»"), "new": quoted(output(ref, 0.25), '""')}
    found = mtdisparity.compare(texts, quoted(ref, '""'), metrics=["chrf", "bleu"])
    [row] = found.spelling.itertuples()
    plain = (
        sacrebleu.corpus_chrf(quoted(output(ref, p), '""'), [quoted(ref, '""')]).score for p in (0.25, 0.1)
    )
    assert row.gain == pytest.approx(next(plain) - next(plain))
    assert row.standard_gain > 0 > row.high
    assert found.answer.startswith("new is worse than old")
    assert found.failures()["gain"].tolist() == [pytest.approx(row.gain)]


def test_outputs_that_differ_only_in_quotes_are_level_and_pass_the_gate():
    ref = reference()
    texts = {"old": quoted(output(ref, 0.2), '""'), "new": quoted(output(ref, 0.2), "“”")}
    found = json.loads(mtdisparity.compare(texts, quoted(ref, '""')).to_json(margin=0))
    assert (found["outcome"], found["spelling"][0]["gain"]) == ("undecided", 0)
    assert found["gate"]["passed"] and "without styles of quotes" in found["gate"]["text"]


def test_a_gap_that_is_mostly_words_keeps_its_standard_answer():
    ref = reference()
    new = output(ref, 0.1)
    found = mtdisparity.compare({"old": output(ref, 0.5), "new": [*quoted(new[:2], "“”"), *new[2:]]}, ref)
    assert found.spelling.empty and "pelling" not in found.to_text()


def test_spelling_in_one_set_of_several_is_no_loss_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abcd":
        ref = reference(name)
        save(Path(f"ref/{name}.txt"), quoted(ref, '""'))
        save(Path(f"old/{name}.txt"), quoted(output(ref, 0.6), '""'))
        save(Path(f"new/{name}.txt"), quoted(output(ref, 0.2), "„“" if name == "c" else '""'))
    files = ("--hypothesis", "old/{set}.txt", "new/{set}.txt", "--reference", "ref/{set}.txt")
    found = as_json(*files, "--sets", *"abcd", "--fail-if-worse")
    assert [row["set"] for row in found["spelling"]] == ["c"]
    assert found["answer"].startswith(
        "new is better than old, going by BLEU. In c, spelling reverses the gap"
    )
    assert found["gate"]["passed"]


def test_spelling_in_one_domain_is_no_loss_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ref = reference()
    better = output(ref, 0.1)
    save(Path("ref"), quoted(ref, '""'))
    save(Path("old"), quoted(output(ref, 0.6), '""'))
    save(Path("new"), [*quoted(better[:100], '""'), *quoted(better[100:], "„“")])
    save(Path("documents"), [f"{'news' if n < 100 else 'fiction'}\td{n // 2}" for n in range(len(ref))])
    found = as_json(
        "--hypothesis", "old", "new", "--reference", "ref", "--documents", "documents", "--fail-if-worse"
    )
    assert [row["domain"] for row in found["spelling"]] == ["fiction"]
    assert found["answer"] == "new is better than old, going by BLEU."
    assert "In fiction, spelling reverses the gap" in found["verdict"] and found["gate"]["passed"]


def test_only_a_metric_that_cannot_be_scored_again_is_voided():
    metrics = load_metrics(["chrf", "bleu", {"name": "mine", "path": "scores.txt"}])
    texts = Texts({"old": SENTENCES, "new": [f"{line}</s>" for line in SENTENCES]}, [SENTENCES], (), "13a")
    [warning] = text_warnings(texts, metrics)
    assert (warning.reason, warning.systems, warning.metrics) == (
        "new has special tokens",
        ("new",),
        ("mine",),
    )
    assert not isinstance(text_warnings(texts, metrics[:2])[0], Distrust)


@pytest.mark.slow
def test_a_preamble_on_real_outputs_is_cut_and_nothing_else(shared_data):
    for pair in ("en-cs", "en-hi", "en-zh"):
        ref = read_lines(shared_data / f"wmt24/txt/references/{pair}.refA.txt")
        lines = read_lines(shared_data / f"wmt24/txt/system-outputs/{pair}/GPT-4.txt")
        new = [f"Here is the translation: {line}" if n % 5 else line for n, line in enumerate(lines)]
        plain = Respelling(Texts({"old": lines, "new": new}, [ref])).texts.outputs
        assert plain["new"] == plain["old"]
