import gzip
import unicodedata
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.errors import InputError
from mtdisparity.io.lines import normalize
from mtdisparity.judgments.votes import Vote, read_votes, text_hash, write_votes

CLEAN = "segment,system,baseline,judge,vote\n1,new,old,민지,1\n2,new,old,민지,-1\n3,new,old,bo,0\n"
VOTES = [Vote(1, "new", "old", "민지", 1), Vote(2, "new", "old", "민지", -1), Vote(3, "new", "old", "bo", 0)]
HEADER, BODY = CLEAN.split("\n", 1)


def read(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "votes.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_votes(path, encoding)


ORDINARY = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "headers": " Segment , SYSTEM,Baseline ,Judge,VOTE\n" + BODY,
    "column order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
    "title": "Votes of June,,,,\n\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "header again": CLEAN + HEADER,
    "plus and true minus": CLEAN.replace(",1\n", ",+1\n").replace("-1", "−1"),
    "decimal point": CLEAN.replace("1\n", "1.0\n").replace("\n2,", "\n2.0,"),
    "decimal comma": CLEAN.replace(",", ";").replace("1\n", "1,0\n"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip(),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "notes": HEADER + ",note\n" + BODY.replace("\n", ',"a, b\nc"\n'),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_file_reads_as_the_clean_one(form, tmp_path):
    assert read(tmp_path, ORDINARY[form]) == VOTES


def test_xlsx_reads_as_the_clean_file(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read the other sheet"])
    sheet = book.create_sheet()
    for row in (["Votes"], [], HEADER.title().split(","), *(vote[:5] for vote in VOTES)):
        sheet.append(row)
    book.save(tmp_path / "votes.xlsx")
    assert read_votes(tmp_path / "votes.xlsx") == VOTES


def test_a_quote_after_another_formats_delimiter_is_text(tmp_path):
    votes = [Vote(1, "a;b", "c", "j", 0), Vote(1, "a;b", "c", ';"', 0)]
    write_votes(tmp_path / "votes.csv", votes)
    assert read_votes(tmp_path / "votes.csv") == votes


def test_a_legacy_encoding_is_read_only_when_named(tmp_path):
    assert read(tmp_path, CLEAN.encode("cp949"), "cp949") == VOTES
    with pytest.raises(InputError, match=r"line 2: .*set `encoding`"):
        read(tmp_path, CLEAN.encode("cp949"))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("4,new,old,bo,2", "the vote '2' is not -1, 0 or 1"),
        ("4,new,old,bo,0.5", "the vote '0.5'"),
        ("4,new,old,bo,nan", "the vote 'nan'"),
        ("4,new,old,bo", "the vote is empty"),
        ("0,new,old,bo,1", "the segment '0' is not a line number"),
        ("1.000,new,old,bo,1", "the segment '1.000'"),
        ("4,new,new,bo,1", "'new' is compared with itself"),
        ("4,new,old,,1", "the judge is empty"),
        ("4,new,old,Kim, Bo,1", "the row has 6 cells"),
        ('4,new,old,"bo,1', "a quotation mark is never closed"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(row, message, tmp_path):
    with pytest.raises(InputError, match=f"votes.csv, line 5: {message}"):
        read(tmp_path, f"{CLEAN}{row}\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header row"),
        (CLEAN.replace("judge", "rater"), r"no header row has the column\(s\) judge;"),
        (f"{HEADER},Vote\n", "the column 'vote' appears twice"),
        (f"{HEADER},format_version\n1,a,b,j,1,2\n", "upgrade mtdisparity"),
        (f"{HEADER},judge_kind\n1,a,b,j,1,llm\n", "write human or model"),
        (b"PK\x03\x04broken", "not a readable .xlsx"),
    ],
)
def test_a_bad_file_is_refused(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


NAMES = st.text("ab=+-@'\",;|\t\n 가1", min_size=1, max_size=6).filter(lambda name: name == normalize(name))
ANY_VOTE = st.builds(
    Vote,
    st.integers(1, 10**6),
    NAMES,
    NAMES,
    NAMES,
    st.integers(-1, 1),
    st.just(""),
    st.sampled_from(["human", "model"]),
)


@given(votes=st.lists(ANY_VOTE.filter(lambda vote: vote.system != vote.baseline), max_size=5))
def test_written_votes_read_back(votes, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    write_votes(path, votes)
    assert read_votes(path) == votes


@given(
    place=st.integers(0, len(CLEAN)),
    junk=st.binary(max_size=6) | st.text('",;\n\r\0', max_size=4).map(str.encode),
)
def test_damage_gives_valid_votes_or_one_message(place, junk, tmp_path_factory):
    content = CLEAN.encode()
    with suppress(InputError):
        votes = read(tmp_path_factory.getbasetemp(), content[:place] + junk + content[place:])
        assert len(votes) >= len(VOTES) - 1
        assert all(vote.vote in (-1, 0, 1) and vote.segment > 0 for vote in votes)


def test_the_hash_follows_the_texts_and_their_order_but_not_their_spelling_in_bytes():
    assert text_hash("가", "a  b", "c") == text_hash(unicodedata.normalize("NFD", "가"), "a b ", "c")
    assert len({text_hash("s", "a", "b"), text_hash("s", "b", "a"), text_hash("t", "a", "b")}) == 3
