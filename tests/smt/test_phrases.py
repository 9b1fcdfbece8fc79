import random

import pytest
from engine_lab import read_table, sentences
from naive.phrases import tables
from text_lab import load, refusal, run, save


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


def test_threads_do_not_change_the_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr("mtdisparity.smt.phrases.grouping.SHARD_OCCURRENCES", 40)
    monkeypatch.setattr("mtdisparity.smt.phrases.extraction.SENTENCES_PER_JOB", 7)
    for threads in (1, 4):
        run(*arguments(tmp_path, *as_lines(random_corpus(0, 100)), f"{threads}.gz"), "--threads", threads)
    for name in ("table", "order"):
        assert (tmp_path / f"{name}1.gz").read_bytes() == (tmp_path / f"{name}4.gz").read_bytes()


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
        (["a b", "b"], ["", ""], "no phrase pair"),
        (["a b", "|||"], ["0-0", "0-0"], "source, line 2: the word ||| is reserved"),
    ],
)
def test_bad_input_is_refused(tmp_path, sources, links, cause):
    assert cause in refusal(*arguments(tmp_path, sources, ["X Y", "Y"], links))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["links", "source", "target"]
