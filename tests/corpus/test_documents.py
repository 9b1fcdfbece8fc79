import pandas as pd
import pytest

from mtdisparity.errors import InputError
from mtdisparity.io.documents import Documents, read_documents


def read(tmp_path, text, **options):
    (tmp_path / "docs.tsv").write_text(text, encoding="utf-8", newline="")
    return read_documents(tmp_path / "docs.tsv", 2, **options)


@pytest.mark.parametrize(
    ("text", "skip_lines"),
    [
        ("news\td1\ntalk\td2\n", 0),
        ("\ufeffnews \td1\r\ntalk\td2\r\n\r\n", 0),
        ("Document\tDomain\nd1\tnews\nd2\ttalk", 0),
        ("domain,doc id\nnews,d1\ntalk,d2", 0),
        ("news;d1\ntalk;d2", 0),
        ("My documents\n\ndomain\tdocument\nnews\td1\ntalk\td2", 0),
        ("My documents\nnews\td1\ntalk\td2", 0),
        ("news d1\ntalk   d2", 0),
        ("domain document\nnews d1\ntalk d2", 0),
        ("1\tnews\td1\n2\ttalk\td2", 0),
        ("101\tnews\td1\n102\ttalk\td2", 0),
        ("1 news d1\n2 talk d2", 0),
        ("Category\tFile\nnews\td1\ntalk\td2", 0),
        ("1\ttalk\td2\n0\tnews\td1", 0),
        ("segment,doc_id,genre,note\n2,d2,talk,\n1,d1,news,x", 0),
        ('{"domain": "news", "doc_id": "d1"}\n{"domain": "talk", "doc_id": "d2"}', 0),
        ("canary\tcanary\nnews\td1\ntalk\td2\n", 1),
    ],
)
def test_a_documents_file_as_people_save_it(tmp_path, text, skip_lines):
    assert read(tmp_path, text, skip_lines=skip_lines) == (["news", "talk"], ["d1", "d2"])


def test_the_stored_form_reads_back(tmp_path):
    for documents in (
        Documents(["", ""], ['"a", b', "=1+1"]),
        Documents(["news", "social media"], ["", ""]),
        Documents(["1", "2"], ["1", "1"]),
        Documents(["domain", "x"], ["document", "y;z"]),
    ):
        assert read(tmp_path, "\n".join(documents.lines()), is_stored=True) == documents


@pytest.mark.parametrize(
    "names", [["d1", "d2"], ["Manual, part 1", "Manual, part 2"], ["Chapter 1", "Chapter 2"], ["doc", "doc"]]
)
def test_a_single_column_is_the_documents(tmp_path, names, caplog):
    with caplog.at_level("INFO"):
        assert read(tmp_path, "\n".join(names)) == (["", ""], names)
    assert "--domains" in caplog.text


@pytest.mark.parametrize("text", ["a b\nc, d", "Domain\na b\nc, d", "a b\tx\nc, d\ty"])
def test_domains_need_no_documents(tmp_path, text):
    (tmp_path / "domains").write_text(text, encoding="utf-8")
    assert read_documents(None, 2, domains=tmp_path / "domains") == (["a b", "c, d"], ["", ""])


def test_either_may_be_in_memory(tmp_path):
    assert read_documents(pd.Series([7, 7], [5, 3]), 2, domains=("a", "b")) == (["a", "b"], ["7", "7"])
    assert read(tmp_path, "news\td1\ntalk\td2", domains=["a", "b"]) == (["a", "b"], ["d1", "d2"])
    assert read_documents(None, 2) is None
    for given, message in (
        (["a"], "1 documents, but 2 segments"),
        (["a", None], "segment 2 has no document"),
    ):
        with pytest.raises(InputError, match=message):
            read_documents(given, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n" * 3, "3 lines, but the test set has 2"),
        ("domain\tdocument\nnews\td1\n", "1 lines, but the test set has 2"),
        ("d1\t1\nd2\t1\n", "unclear which holds the documents"),
        ("d1\t1\nd1\t2\n", "unclear which holds the documents"),
        ("domain\tdocument\nnews\t\ntalk\t\n", "line 2: the document is missing"),
        ("news\td1\ntalk\n", "line 2: the document is missing"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
