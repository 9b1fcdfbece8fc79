import gzip
import os
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from text_lab import JAPANESE, KOREAN, SAVED_AS, as_text, load, refusal, run, save

from mtdisparity.errors import InputError
from mtdisparity.io.lines import MAX_LINE_LENGTH, ODD_SPACES, count_lines, normalize, read_lines


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_ordinary_file_reads_as_a_clean_one(tmp_path, form):
    content = SAVED_AS[form](as_text(KOREAN + JAPANESE))
    assert run("normalize", "--input", save(tmp_path / "text", content)).lines == KOREAN + JAPANESE
    assert run("normalize", stdin=content).lines == KOREAN + JAPANESE


def test_files_joined_with_cat_lose_every_byte_order_mark():
    assert run("normalize", stdin="a\n".encode("utf-8-sig") * 2).lines == ["a", "a"]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [("cp949", KOREAN), ("euc-kr", KOREAN), ("Shift_JIS", JAPANESE), ("EUC-JP", JAPANESE)],
)
def test_a_legacy_encoding_is_read_only_when_named(tmp_path, encoding, lines):
    path = save(tmp_path / "text", as_text(["ascii", *lines]).encode(encoding))
    assert run("normalize", "--input", path, "--encoding", encoding).lines == ["ascii", *lines]
    message = refusal("normalize", "--input", path, "--output", tmp_path / "out")
    assert message.startswith(f"{path}, line 2: ") and "`encoding`" in message


def test_a_bad_byte_far_into_a_file_has_its_own_line_number(tmp_path):
    path = save(tmp_path / "text", as_text(KOREAN * 20_000).encode() + b"\xff\n")
    assert refusal("normalize", "--input", path).startswith(f"{path}, line 60001: ")


@pytest.mark.parametrize("space", "\u2028\u2029\x85\f\v\r\x1c\u3000\t\xa0")
def test_other_white_space_never_breaks_a_line(space):
    assert run("normalize", stdin=[f"a{space}b", f"{space}c {space} d{space}"]).lines == ["a b", "c d"]


def test_nul_is_white_space_and_counted():
    outcome = run("tokenize", "--tokenizer", "ipadic", stdin=["東京\0大阪\0"])
    assert outcome.lines == ["東京 大阪"]
    assert "NUL characters read as white space: 2" in outcome.log


def test_the_longest_line_is_read_and_a_longer_one_refused():
    assert MAX_LINE_LENGTH >= 20_000
    assert run("normalize", stdin=["가" * MAX_LINE_LENGTH]).lines == ["가" * MAX_LINE_LENGTH]
    message = refusal("tokenize", "--tokenizer", "none", stdin=["a", "가" * (MAX_LINE_LENGTH + 1)])
    assert "line 2" in message and "limit of 100,000 characters" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(as_text(KOREAN).encode())[:-12], "truncated"),
        (b"one\rtwo\rthree\r", "lone CR"),
        ("no byte order mark\n".encode("utf-16-le"), "utf-16-le"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\xb5\x1d!Z", "spreadsheet"),
    ],
    ids=["cut gzip", "CR", "bare UTF-16", "xlsx"],
)
def test_a_file_that_would_be_misread_is_refused(tmp_path, content, cause):
    path = save(tmp_path / "text", content)
    message = refusal("normalize", "--input", path, "--output", tmp_path / "out")
    assert str(path) in message and cause in message
    assert cause in refusal("normalize", stdin=content)


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "unknown `encoding`" in refusal("normalize", "--encoding", encoding, stdin=["a"])


def test_a_missing_file_is_named(tmp_path):
    assert str(tmp_path / "absent") in refusal("normalize", "--input", tmp_path / "absent")


def test_a_copy_of_another_length_is_refused_with_both_counts(tmp_path):
    text, other = save(tmp_path / "text", ["canary", *JAPANESE]), save(tmp_path / "other", KOREAN)
    command = ("normalize", "--input", text, "--same-length-as", other)
    assert run(*command, "--skip-lines", 1).lines == JAPANESE
    assert f"{text} has 4, {other} has 3" in refusal(*command, "--output", tmp_path / "out")


def test_odd_paths_and_pipes_work_in_the_c_locale(tmp_path):
    path = save(tmp_path / "내 문서" / "é 1.txt", JAPANESE)
    command = [sys.executable, "-m", "mtdisparity", "normalize"]
    environment = os.environ | {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for options, piped in ((["--input", path], b""), ([], path.read_bytes())):
        finished = subprocess.run([*command, *options], input=piped, env=environment, capture_output=True)
        assert finished.stdout == path.read_bytes()


@pytest.mark.parametrize("parts", [1, 2, 5])
def test_shards_join_to_the_whole(tmp_path, parts):
    lines = ["", *KOREAN]
    shards = [tmp_path / str(index) for index in range(parts)]
    run("shard", "--input", save(tmp_path / "text", lines), "--output", *shards)
    sizes = [len(load(shard)) for shard in shards]
    assert max(sizes) - min(sizes) <= 1
    run("join", "--input", *shards, "--output", tmp_path / "joined")
    assert load(tmp_path / "joined") == lines


AWKWARD = st.sampled_from([*ODD_SPACES, *" \ufeff가\u1100\u1161か\u3099e\u0301😀"])
LINES = st.lists(st.text(AWKWARD | st.characters(codec="utf-8", exclude_characters="\n"), max_size=12))


@given(lines=LINES, chunk=st.integers(4, 40), encoding=st.sampled_from(["utf-8-sig", "utf-16"]))
def test_reading_in_blocks_equals_normalizing_each_line(tmp_path_factory, lines, chunk, encoding):
    path = save(tmp_path_factory.getbasetemp() / "lines", as_text(["first", *lines]).encode(encoding))
    with mock.patch("mtdisparity.io.encodings.CHUNK_BYTES", chunk):
        assert read_lines(path)[1:] == [normalize(line) for line in lines]
        assert count_lines(path) == len(lines) + 1


@given(st.binary(max_size=40), st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"\x1f\x8b\x08\0"]))
def test_any_bytes_are_read_or_refused_by_name(tmp_path_factory, content, start):
    path = save(tmp_path_factory.getbasetemp() / "bytes", start + content)
    try:
        assert all(line == normalize(line) for line in read_lines(path))
    except InputError as error:
        assert str(error).startswith(str(path))
