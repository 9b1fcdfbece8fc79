import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER

from mtdisparity.io.lines import normalize
from mtdisparity.metrics import SMOOTHINGS, blocks
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.bleu import pairwise_bleu
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score
from mtdisparity.text.mteval import segment_13a, segment_chinese

WORDS = ["a", "b", "A", "ab", "cd,", "(b)", "'", "図", "😀", "3.5", "İ"]
LINES = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)
ROWS = st.integers(3, 5).flatmap(lambda texts: st.lists(st.tuples(*[LINES] * texts), min_size=1, max_size=3))
PIECES = [*"..,,--19 aé٣図，'\"&;<>/[\\]^_`{|}~!#$%()*+:=?@", "&amp;", "quot;", "lt;", "&gt;", "<skipped>"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4))
@example(
    ["a..1", "1..1", "1...1", ".5", "1.", "1,5.", "1--2", "&amp;quot; &amp;lt;", "1<skipped>.5", "a,.,.1"]
)
def test_13a_and_zh_equal_sacrebleus(lines):
    lines = list(map(normalize, lines))
    assert segment_13a(lines) == list(map(BLEU().tokenizer, lines))
    assert segment_chinese(lines) == list(map(BLEU(tokenize="zh").tokenizer, lines))


def test_zh_splits_off_the_characters_that_sacrebleu_does():
    starts = [*range(0, 0x10000, 128), 0x1F600, 0x20000, 0x2F800]
    lines = [normalize("a".join(map(chr, range(start, start + 128)))) for start in starts]
    assert segment_chinese(lines) == list(map(BLEU(tokenize="zh").tokenizer, lines))


def assert_same_scores(entry, rows, corpus_scorer, segment_scorer=None):
    """Each row has two outputs, and then the references. sacreBLEU takes None for a missing one."""
    first, second, *references = map(list, zip(*rows, strict=True))
    if not any(map(any, references)):
        return None
    texts = Texts({"first": first, "second": second}, references, segmenter_name="13a")
    [found] = score(texts, load_metrics([entry])).values()
    present = [[line or None for line in row[2:]] if any(row[2:]) else row[2:] for row in rows]
    for system, lines in texts.outputs.items():
        expected = corpus_scorer.corpus_score(lines, list(zip(*present, strict=True)))
        assert found.summary(system)[found.name] == pytest.approx(expected.score)
        theirs = str(corpus_scorer.get_signature()).split("|")
        count, *ours = found.summary(system)["signatures"][found.name].split("|")
        assert ours == theirs[1:] and count in (theirs[0], "nrefs:var")
        by_segment = [
            (segment_scorer or corpus_scorer).sentence_score(line, [r for r in row if r is not None]).score
            for line, row in zip(lines, present, strict=True)
        ]
        assert found.segments[system] == pytest.approx(by_segment)
    return found.summary("second"), expected


@given(ROWS, st.sampled_from(SMOOTHINGS), st.booleans())
def test_bleu_equals_sacrebleus(rows, smoothing, lowercase):
    entry = {"name": "bleu", "smoothing": smoothing, "lowercase": lowercase}
    by_segment = BLEU(lowercase, smooth_method=smoothing, effective_order=True)
    if compared := assert_same_scores(entry, rows, BLEU(lowercase, smooth_method="none"), by_segment):
        ours, theirs = compared
        keys = ("matches", "totals", "reference_length", "bp", "precisions")
        assert [ours[key] for key in keys] == [
            theirs.counts,
            theirs.totals,
            theirs.ref_len,
            theirs.bp,
            theirs.precisions,
        ]
        assert (
            ours["signatures"]["segment_bleu"].split("|")[1:]
            == str(by_segment.get_signature()).split("|")[1:]
        )


@given(ROWS, st.sampled_from([("chrf", 0), ("chrf++", 2)]), st.booleans())
def test_chrf_equals_sacrebleus(rows, kind, lowercase):
    name, word_order = kind
    assert_same_scores(
        {"name": name, "lowercase": lowercase}, rows, CHRF(word_order=word_order, lowercase=lowercase)
    )


@given(ROWS, st.sets(st.sampled_from(["case_sensitive", "normalized", "no_punct", "asian_support"])))
def test_ter_equals_sacrebleus(rows, chosen):
    options = dict.fromkeys(chosen, True)
    assert_same_scores({"name": "ter", **options}, rows, TER(**options))


@pytest.mark.parametrize(
    ("length", "reference_length", "words"), [(30, 26, 3), (70, 60, 40), (2, 130, 9), (90, 9, 9)]
)
def test_ter_equals_sacrebleus_at_the_limits_of_its_search(length, reference_length, words):
    random = np.random.default_rng(length)
    output, reference = (
        " ".join(map(str, random.integers(words, size=n))) for n in (length, reference_length)
    )
    [found] = score(Texts({"mine": [output]}, [[reference]]), load_metrics(["ter"])).values()
    assert found.counts["mine"][0, 0] == TER().sentence_score(output, [reference]).num_edits


def test_ter_equals_sacrebleus_on_possessives_and_on_a_long_text_with_moves():
    lines = ["The red car is the neighbour's.", "We ate at Luigi's, then went home."]
    [found] = score(
        Texts({"mine": lines}, [lines]), load_metrics([{"name": "ter", "normalized": True}])
    ).values()
    assert found.corpus("mine") == pytest.approx(TER(normalized=True).corpus_score(lines, [lines]).score)
    words = [f"w{n}" for n in range(150)]
    moved = " ".join(
        [*words[:10], *words[13:58], *words[10:13], "x", *words[58:120], *words[140:], *words[123:140]]
    )
    [found] = score(Texts({"mine": [moved]}, [[" ".join(words)]]), load_metrics(["ter"])).values()
    assert found.counts["mine"][0, 0] == TER().sentence_score(moved, [" ".join(words)]).num_edits


def random_lines(seed, count, longest=12):
    random = np.random.default_rng(seed)
    return [" ".join(random.choice(list("abc"), random.integers(longest))) for _ in range(count)]


def test_bleu_between_every_two_texts_equals_sacrebleus_across_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "SYMBOLS_PER_BLOCK", 500)
    texts = [random_lines(seed, 265, 9 + seed) for seed in range(3)]
    expected = [[BLEU(smooth_method="none").corpus_score(a, [b]).score for b in texts] for a in texts]
    assert pairwise_bleu(blocks.blocks_of(texts, blocks.as_words)) == pytest.approx(np.array(expected))
