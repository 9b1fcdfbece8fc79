import random
from itertools import pairwise

import numpy as np
import pytest
from engine_lab import read_table, sentences
from naive.phrases import tables
from text_lab import load, refusal, run, save

from mtdisparity.smt.phrases.corpus import Side
from mtdisparity.smt.phrases.sorting import sort_phrases
from mtdisparity.smt.phrases.table import PhraseTable

pytestmark = pytest.mark.slow


def random_corpus(seed, count=25):
    generator, corpus = random.Random(seed), []
    for _ in range(count):
        source, target = (
            sentences(generator, words, 1, 6)[0].split() for words in ("aab", ["X", "Y", "NULL"])
        )
        links = {
            (generator.randrange(len(source)), generator.randrange(len(target)))
            for _ in range(generator.randint(0, 5))
        }
        corpus.append((source, target, sorted(links)))
    return corpus


def arguments(folder, sources, targets, links, ending=""):
    return [
        *("phrases", "--source", save(folder / "source", sources)),
        *("--target", save(folder / "target", targets), "--alignment", save(folder / "links", links)),
        *("--phrase-table", folder / f"table{ending}", "--reordering-table", folder / f"order{ending}"),
    ]


def as_lines(corpus):
    rows = [(source, target, [f"{s}-{t}" for s, t in links]) for source, target, links in corpus]
    return [list(map(" ".join, column)) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("seed", range(8))
def test_tables_equal_those_from_trying_every_pair_of_spans(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("mtdisparity.smt.phrases.grouping.SHARD_OCCURRENCES", 40)
    monkeypatch.setattr("mtdisparity.smt.piles.WORDS_PER_PILE", 20)
    corpus, longest = random_corpus(seed), (7, 3)[seed % 2]
    run(*arguments(tmp_path, *as_lines(corpus)), "--max-phrase-length", longest)
    table, order, expected = (
        read_table(tmp_path / "table"),
        read_table(tmp_path / "order"),
        tables(corpus, longest),
    )
    assert table.keys() == order.keys() == expected.keys()
    for pair, (choices, reordering) in expected.items():
        assert any(table[pair] == pytest.approx(scores, rel=1e-4) for scores in choices), pair
        assert order[pair] == pytest.approx(reordering, rel=1e-5)


def test_lines_are_in_moses_format_and_byte_order(tmp_path):
    run(*arguments(tmp_path, ["a 가"], ["Y X"], ["0-1 1-0"]))
    lines = load(tmp_path / "table")
    assert lines == sorted(lines, key=str.encode)
    # Three pairs were seen once and none twice, so Good-Turing leaves 2 x 0.1 / 3.1 of a count.
    assert "a 가 ||| Y X ||| 0.0645161 1 0.0645161 1 ||| 1-0 0-1 ||| 1 1 1 ||| |||" in lines


@pytest.mark.parametrize("seed", range(3))
def test_a_direct_binary_table_is_the_binarized_text(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("mtdisparity.smt.phrases.grouping.SHARD_OCCURRENCES", 40)
    monkeypatch.setattr("mtdisparity.smt.phrases.table_builder.OCCURRENCES_PER_PILE", 200)
    run(*arguments(tmp_path, *as_lines(random_corpus(seed, 100))), "--output", tmp_path / "direct")
    PhraseTable(tmp_path / "table", tmp_path / "order").save(tmp_path / "parsed")
    assert (tmp_path / "direct").read_bytes() == (tmp_path / "parsed").read_bytes()


@pytest.mark.parametrize("vocabulary", [3, 300, 70_000])
def test_phrases_are_sorted_as_their_words_with_a_separator(vocabulary):
    generator, separator = np.random.default_rng(0), vocabulary // 2
    words = generator.choice(np.delete(np.arange(vocabulary), separator), 9)[generator.integers(9, size=999)]
    starts, lengths = generator.integers(990, size=2000), generator.integers(1, 6, 2000, np.uint8)
    side = Side(words.astype(np.int32), None, None, separator, None)
    order, differs = sort_phrases(side, starts, lengths)
    found = [(*words[starts[row] : starts[row] + lengths[row]], separator) for row in order]
    assert sorted(order) == list(range(2000)) and found == sorted(found)
    assert differs.tolist() == [True, *(one != other for one, other in pairwise(found))]


@pytest.mark.parametrize(
    ("outputs", "cause"),
    [
        ([], "give --output"),
        (["--output", "bin", "--phrase-table", "table"], "or all three"),
        (["--output", "table", "--phrase-table", "table", "--reordering-table", "order"], "two outputs"),
    ],
)
def test_outputs_that_make_no_sense_are_refused(tmp_path, monkeypatch, outputs, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(*arguments(tmp_path, ["a"], ["X"], ["0-0"])[:-4], *outputs)


@pytest.mark.parametrize("lines", [[], [""]])
def test_a_corpus_without_words_is_refused(tmp_path, lines):
    assert "no phrase pair" in refusal(*arguments(tmp_path, lines, lines, lines))


def test_links_may_come_in_any_order_or_twice(tmp_path):
    run(*arguments(tmp_path, ["a b", "", "b"], ["X Y", "X", "Y"], ["0-0 1-1", "", "0-0"], "1"))
    run(*arguments(tmp_path, ["a b", "", "b"], ["X Y", "X", "Y"], b"1-1\t0-0 1-1 \r\n\r\n0-0", "2"))
    assert load(tmp_path / "table1") == load(tmp_path / "table2")


@pytest.mark.parametrize(
    ("sources", "links", "cause"),
    [
        (["a b", "b"], ["0-0", "1-0"], "links, line 2: expected links"),
        (["a b", "b"], ["0-0 1:1", "0-0"], "links, line 1: expected links"),
        (["a b", "b"], ["0-0", f"0-{10**30}"], "links, line 2: expected links"),
        (["a b", "b"], ["0-0"], "links has 1"),
        (["a b", "b"], ["5-5", "0-0", "0-0"], "links has 3"),
        (["a b", "b"], ["", ""], "no phrase pair"),
        (["a b", "|||"], ["0-0", "0-0"], "source, line 2: the word ||| is reserved"),
    ],
)
def test_bad_input_is_refused(tmp_path, sources, links, cause):
    assert cause in refusal(*arguments(tmp_path, sources, ["X Y", "Y"], links))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["links", "source", "target"]
