import pytest

from mtdisparity.corpus.documents import Documents, read_documents
from mtdisparity.errors import InputError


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
        ("canary\tcanary\nnews\td1\ntalk\td2\n", 1),
    ],
)
def test_a_documents_file_as_people_save_it(tmp_path, text, skip_lines):
    assert read(tmp_path, text, skip_lines=skip_lines) == (["news", "talk"], ["d1", "d2"])


def test_the_stored_form_reads_back(tmp_path):
    for documents in (
        Documents(["", ""], ['"a", b', "=1+1"]),
        Documents(["domain", "x"], ["document", "y;z"]),
    ):
        assert read(tmp_path, "\n".join(documents.lines())) == documents


def test_a_single_column_is_the_documents(tmp_path):
    assert read(tmp_path, "d1\nd2\n") == (["", ""], ["d1", "d2"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\n" * 3, "3 lines, but the test set has 2"),
        ("news\td1\ntalk\n", "line 2: the document is missing"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
