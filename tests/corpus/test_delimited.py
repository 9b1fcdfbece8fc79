import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from text_lab import JAPANESE, KOREAN, SAVED_AS, as_text, load, refusal, run, save

from mtdisparity.io.lines import normalize
from mtdisparity.smt.corpus.delimited import read_delimited

PAIRS = list(zip(KOREAN, JAPANESE, strict=True))
LANGUAGES = ("--source-language", "ko", "--target-language", "ja")


def command(path, *options, sides=2):
    outputs = [path.with_name(f"side{side}") for side in range(sides)]
    return ("corpus", "--format", "delimited", "--input", path, *options, "--output", *outputs)


def read(path, *options, sides=2):
    arguments = command(path, *options, sides=sides)
    run(*arguments)
    return list(zip(*map(load, arguments[-sides:]), strict=True))


def rows(separator, pairs=PAIRS):
    return [separator.join(pair) for pair in pairs]


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize(
    ("name", "separator"), [("a.tsv", "\t"), ("a.txt", " ||| "), ("a.csv", ","), ("a.csv", ";")]
)
def test_an_ordinary_file_reads_as_a_clean_one(tmp_path, form, name, separator):
    assert read(save(tmp_path / name, SAVED_AS[form](as_text(rows(separator))))) == PAIRS


def test_columns_are_chosen_by_number_with_further_references(tmp_path):
    path = save(tmp_path / "a.txt", ["7 @@ b @@ a @@ c"])
    assert read(path, "--separator", " @@ ", "--columns", 3, 2, 4, sides=3) == [("a", "b", "c")]


def test_columns_are_chosen_by_name_below_a_title(tmp_path):
    lines = ["Export of May;;", ";;", " JA ;id;Ko", *(f"{ja};1;{ko}" for ko, ja in PAIRS), ";;"]
    assert read(save(tmp_path / "a.csv", lines), "--columns", "ko", "ja") == PAIRS


@pytest.mark.parametrize(
    "top", [["source\ttarget"], ["ko_KR\tJA"], ["Korean\tJapanese"], ["My corpus\t", "", "한국어\t日本語"]]
)
def test_a_header_that_was_not_announced_is_not_a_pair(tmp_path, top):
    assert read(save(tmp_path / "a.tsv", top + rows("\t")), *LANGUAGES) == PAIRS


@pytest.mark.parametrize("header", ["ja\tko", "id\tko\tja"])
def test_a_header_finds_the_columns_but_may_not_contradict_their_numbers(tmp_path, header):
    path = save(tmp_path / "a.tsv", [header, header.replace("ko", "가").replace("ja", "あ")])
    message = refusal(*command(path, *LANGUAGES, "--columns", 1, 2))
    assert "line 1: this is a header" in message and "`columns`" in message
    assert read(path, *LANGUAGES) == [("가", "あ")]


def test_columns_that_nobody_chose_to_leave_out_get_a_warning(tmp_path):
    path = save(tmp_path / "a.tsv", ["1\tyes\tja"])
    assert "only its first 2 columns" in run(*command(path)).log
    assert "warning" not in run(*command(path, "--columns", 2, 3)).log


def test_excels_separator_line_is_followed(tmp_path):
    assert read(save(tmp_path / "a.csv", ["sep=;", "a,b;c,d"])) == [("a,b", "c,d")]


def test_empty_rows_keep_their_place_except_at_the_end(tmp_path):
    path = save(tmp_path / "a.txt", ["a ||| b", "", "||| c", "d |||", "", " ||| "])
    assert read(path) == [("a", "b"), ("", ""), ("", "c"), ("d", "")]


def test_quotes_in_a_tsv_are_text_unless_a_spreadsheet_put_them_there(tmp_path):
    pairs = [('"Yes," he said', '"Ja'), ('5" disk', "b")]
    assert read(save(tmp_path / "raw.tsv", rows("\t", pairs))) == pairs
    assert read(save(tmp_path / "excel.tsv", ['"""Yes,"" he said"\t"""Ja"', '"5"" disk"\tb'])) == pairs


def test_quotes_that_could_be_either_are_kept_with_a_warning(tmp_path):
    path = save(tmp_path / "a.tsv", ['"Yes"\t"Ja"', "No\tNein"])
    assert "`quoting: csv` removes them" in run(*command(path)).log
    assert read(path)[0] == ('"Yes"', '"Ja"')
    assert read(path, "--quoting", "csv")[0] == ("Yes", "Ja")


def test_a_legacy_encoding_and_skipped_lines(tmp_path):
    path = save(tmp_path / "a.tsv", as_text(["note", "이것\tthis"]).encode("cp949"))
    assert read(path, "--encoding", "cp949", "--skip-lines", 1) == [("이것", "this")]


@pytest.mark.parametrize(
    ("name", "lines", "options", "expected"),
    [
        ("a.tsv", ["a\tb", "c"], [], "line 2: expected 2 columns"),
        ("a.txt", ["a ||| b", "c ||| d ||| e"], [], "line 2: found 3 columns, but line 1 has 2"),
        ("a.csv", ["a,b", '"c,d', "e,f"], [], "line 2: a quote is unclosed"),
        ("a.txt", ["a b"], [], "line 1: cannot tell what separates the columns"),
        ("a.tsv", ["ko\tzh", "a\tb"], ["--columns", "ko", "ja"], "(found: ko, zh)"),
        ("a.tsv", ["ko\tja\tja"], ["--columns", "ko", "ja"], "two columns are named ja"),
        ("a.tsv", ["a\tb"], ["--columns", 0, 1], "numbered from 1"),
        ("a.tsv", [], [], "there are no pairs"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, name, lines, options, expected):
    message = refusal(*command(save(tmp_path / name, lines), *options))
    assert message.startswith(str(tmp_path / name)) and expected in message


CELLS = st.text(st.sampled_from("가図a1 ,;\"'\t\n|\\"), min_size=1, max_size=6).filter(str.strip)


@given(
    table=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_saves_is_read_back(tmp_path_factory, table, separator, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(table)
    path = save(tmp_path_factory.getbasetemp() / "table.csv", text.getvalue())
    expected = [tuple(map(normalize, row)) for row in table]
    assert list(read_delimited(path, ["1", "2"], separator, "csv")) == expected


@given(st.lists(st.tuples(*[CELLS.map(normalize).filter(lambda cell: "|||" not in cell)] * 2), max_size=5))
def test_any_text_between_triple_bars_is_read_back(tmp_path_factory, table):
    path = save(tmp_path_factory.getbasetemp() / "table.txt", rows(" ||| ", table))
    assert list(read_delimited(path, ["1", "2"])) == table
