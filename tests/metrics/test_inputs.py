import csv
import json

import pytest
from text_lab import JAPANESE, SAVED_AS, refusal, run, save

import mtdisparity
from mtdisparity.errors import InputError
from mtdisparity.io.segments import read_segments
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.checks import text_warnings
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.text.segmenters import default_segmenter
from mtdisparity.text.tokenizers import default_tokenizer

WRITTEN = ['He said, "no".', "", "Two\nlines, 한글."]
READ = ['He said, "no".', "", "Two lines, 한글."]
RECORDS = [{"id": number, "mt": text} for number, text in enumerate(WRITTEN)]
JSON_LINES = "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in RECORDS)
GERMAN = ["Das ist ein Haus, sagte er.", "Wir gehen heute früh nach Hause."]
THAI, CHINESE = ["วันนี้อากาศดีมากและเราไปตลาด"], ["今天天气很好，我们去市场。"]


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize(
    ("name", "text", "field"),
    [
        ("a.jsonl", JSON_LINES, "mt"),
        ("a.txt", JSON_LINES, "MT"),
        ("a.txt", json.dumps(RECORDS, indent=1), "mt"),
        ("a.txt", json.dumps(WRITTEN, indent=1), None),
        ("a.json", json.dumps(WRITTEN), "mt"),
        ("a.json", json.dumps([{"translation": {"de": text}} for text in WRITTEN]), "translation.de"),
        ("a.txt", "\n".join([*READ, ""]), "mt"),
    ],
    ids=range(7),
)
def test_segments_are_the_same_in_every_format(tmp_path, form, name, text, field):
    (tmp_path / name).write_bytes(SAVED_AS[form](text))
    assert read_segments(tmp_path / name, field) == READ


@pytest.mark.parametrize(
    ("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.txt", "\t")]
)
def test_a_column_is_named_by_the_option_or_after_the_file(tmp_path, name, separator):
    with (tmp_path / name).open("w", encoding="utf-8", newline="") as table:
        csv.writer(table, delimiter=separator).writerows([("id", "mt"), *enumerate(WRITTEN)])
    assert read_segments(tmp_path / name, "mt") == read_segments(f"{tmp_path / name}:mt", "id") == READ


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", JSON_LINES, "JSON Lines, not plain text; name the field.*found: id, mt"),
        ("a.txt", '{\n "outputs": ["a"]\n}', "JSON"),
        ("a.csv", "id,mt\n1,a\n", "CSV table"),
        ("a.sgm", '<refset setid="x">\n<doc>\n<seg id="1">a</seg>\n</doc>\n</refset>\n', "SGML.*<seg>"),
        ("a.txt", '<seg id="1">a</seg>\n<seg id="2">b</seg>\n', "SGML"),
        ("a.txt", '<?xml version="1.0"?>\n<dataset>\n<doc><seg>a</seg></doc>\n</dataset>\n', "is XML"),
        ("a.txt", "<outputs>\n<s>a</s>\n</outputs>\n", "is XML"),
        ("a.xlf", '<?xml version="1.0"?>\n<xliff version="1.2">\n</xliff>\n', "XLIFF"),
    ],
)
def test_markup_and_records_are_never_scored_as_text(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_segments(tmp_path / name)


@pytest.mark.parametrize(
    "first", ["<b>Bold</b>", '["Quoted"] he said', '["a", "b"]', "{name} is here", "[1]"]
)
def test_text_that_only_looks_like_markup_is_text(tmp_path, first):
    lines = [first, "Plain.", "Click <b>here</b>"]
    assert read_segments(save(tmp_path / "a.txt", lines)) == lines


def test_a_missing_field_and_a_field_of_lists_are_refused(tmp_path):
    path = save(tmp_path / "a.jsonl", ['{"refs": ["a", "b"]}'])
    for field, message in (("mt", "found: refs"), ("refs", "holds lists")):
        with pytest.raises(InputError, match=message):
            read_segments(path, field)


@pytest.mark.parametrize(
    ("spellings", "segmenter", "tokenizer"),
    [
        ("zh zho cmn chi yue zh-TW zho_Hans Chinese Mandarin", "zh", "char"),
        ("ja jpn JA_jp jpn_Jpan Japanese", "jumandic", "ipadic"),
        ("ko kor kor_Hang korean", "ko-mecab", "mecab-ko"),
        ("th tha Thai khm lo mya Burmese bod_Tibt dz", "char", "grapheme"),
        ("de deu German pt-BR ja-Latn xyz", "13a", "moses"),
    ],
)
def test_every_spelling_of_a_language_gets_its_defaults(spellings, segmenter, tokenizer):
    assert {default_segmenter(language) for language in spellings.split()} == {segmenter}
    assert {default_tokenizer(language) for language in spellings.split()} == {tokenizer}


def test_without_a_language_the_script_chooses_the_segmenter():
    chosen = [default_segmenter(None, lines) for lines in (GERMAN, THAI, CHINESE, JAPANESE, [""])]
    assert chosen == ["13a", "char", "zh", "jumandic", "13a"]


def warnings_of(output, reference, segmenter="13a", metric="bleu", source=()):
    texts, [chosen] = Texts({"mine": output}, [reference], source, segmenter), load_metrics([metric])
    return text_warnings(texts, [chosen]) + chosen.warnings(texts)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((["Das ist ein Haus , sagte er .", GERMAN[1]], GERMAN), "mine looks tokenized"),
        ((GERMAN, ["Das ist ein Haus , sagte er .", GERMAN[1]]), "reference 1 looks tokenized"),
        ((["今天 天气 很 好 ， 我们 去 市场 。"], CHINESE, "zh"), "mine looks tokenized"),
        ((["Das ist ein Ha@@ us.", GERMAN[1]], GERMAN), "mine holds subword marks"),
        ((["▁Das ▁ist", "▁Wir"], GERMAN), "mine holds subword marks"),
        ((["Er sagt&apos;s.", GERMAN[1]], GERMAN), "mine holds escapes"),
        (([f"<target>{line}</target>" for line in GERMAN], GERMAN), "mine has a repeated prefix"),
        (([repr({"mt": line}) for line in GERMAN], GERMAN), "mine has a repeated prefix"),
        (([f'"{line}"' for line in GERMAN], GERMAN), "mine has a repeated prefix"),
        ((["Это дом.", "Мы идём."], GERMAN), "mine is mostly Cyrillic, but reference 1 is Latin"),
        ((["هذا بيت"], ["זה בית"]), "mine is mostly Arabic, but reference 1 is Hebrew"),
        ((JAPANESE[:1], CHINESE, "char"), "mine is mostly Japanese, but reference 1 is Chinese"),
        ((THAI, THAI), "does not suit the segmenter 13a; choose char"),
        ((CHINESE, CHINESE, "none"), "left 1 of 1 lines whole"),
        ((CHINESE, CHINESE, "zh", "ter"), "use_segmenter"),
        (([*GERMAN, ""], [*GERMAN, ""]), "1 of 3 segments have no reference (the first is line 3)"),
        ((["", ""], GERMAN), "mine leaves 2 of 2 segments empty"),
        ((["A house.", "We go."], GERMAN, "13a", "bleu", ["A house.", "We go."]), "mine is the source text"),
    ],
)
def test_each_misleading_text_gets_its_one_warning(arguments, expected):
    [warning] = warnings_of(*arguments)
    assert expected in warning


@pytest.mark.parametrize(
    ("lines", "segmenter"),
    [(GERMAN, "13a"), (THAI, "char"), (JAPANESE, "ipadic"), (["a , b . &amp;"], "none")],
)
def test_texts_that_match_get_no_warning(lines, segmenter):
    assert warnings_of(lines, lines, segmenter) == []


def test_the_command_and_the_api_both_warn_of_a_tab_on_every_line(tmp_path):
    output, reference = save(tmp_path / "out", GERMAN), save(tmp_path / "ref", [f"{x}\t{x}" for x in GERMAN])
    assert (
        "reference 1 has a tab on every line"
        in run("score", "--hypothesis", output, "--reference", reference).log
    )
    with pytest.warns(UserWarning, match="reference 1 has a tab on every line"):
        mtdisparity.score_systems({"mine": output}, reference)


def test_a_blank_line_in_a_second_reference_is_a_missing_reference():
    output, first = ["a b c d"], ["a b c d e f g h"]
    alone, both = (mtdisparity.score_systems({"s": output}, first, *more).iloc[0] for more in ([], [[""]]))
    assert both.bleu == alone.bleu == pytest.approx(36.79, abs=0.005)
    assert both.bleu_signature.startswith("nrefs:var|")


def test_a_metric_that_needs_a_missing_text_is_refused(tmp_path):
    assert "chrF needs references" in refusal("score", "--hypothesis", save(tmp_path / "out", GERMAN))
