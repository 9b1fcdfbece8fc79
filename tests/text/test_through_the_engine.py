"""Awkward text on its whole way: tokenized, trained on, decoded and detokenized."""

import pytest
from text_lab import run, save

SOURCE = ["x ||| y", "", "[x] & y", "<s> x"]
TARGET = ["a ||| b", "unpaired", "[a] & b", "<s> a"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The moses.ini of a corpus of three pairs, and what estimating its language model logged."""
    folder = tmp_path_factory.mktemp("engine")
    names = ("source", "target", "links", "phrases", "reordering", "arpa", "moses.ini")
    source, target, links, phrases, reordering, arpa, ini = (folder / name for name in names)
    texts = [save(folder / "raw.source", SOURCE), save(folder / "raw.target", TARGET)]
    tokenized = [folder / "tokenized.source", folder / "tokenized.target"]
    run("tokenize", "--tokenizer", "none", "--input", *texts, "--output", *tokenized)
    run("drop-empty", "--input", *tokenized, "--output", source, target)
    save(links, ["0-0 1-1 2-2", "0-0 1-1 2-2", "0-0 1-1"])
    tables = ("--phrase-table", phrases, "--reordering-table", reordering)
    run("phrases", "--source", source, "--target", target, "--alignment", links, *tables)
    log = run("lm", "--order", 3, "--text", target, "--arpa", arpa).log
    run("ini", *tables, "--lm", arpa, "--distortion-limit", 0, "--output", ini)
    return ini, log


@pytest.mark.parametrize(
    ("line", "translation"),
    [
        ("x ||| y", "a ||| b"),
        ("<s> x [x] &", "<s> a [a] &"),
        ("a|b [図1] A&B &amp; <unk> </s> 😀", "a|b [図1] A&B &amp; <unk> </s> 😀"),
        ("", ""),
        (" ".join(["x y 모름"] * 100), " ".join(["a b 모름"] * 100)),
    ],
    ids=["bars", "learned symbols", "only unknown words", "empty", "300 tokens"],
)
def test_a_line_is_translated_in_its_place(trained, line, translation):
    tokens = run("tokenize", "--tokenizer", "none", stdin=["x", line, "y"]).lines
    decoded = run("decode", "--ini", trained[0], stdin=tokens).lines
    assert run("detokenize", "--tokenizer", "none", stdin=decoded).lines == ["a", translation, "b"]


def test_three_lines_get_fallback_discounts_with_a_warning(trained):
    assert "warning" in trained[1] and "discounts" in trained[1]
