import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive.ribes import ribes

from mtdisparity.io.lines import read_lines
from mtdisparity.metrics import blocks, ribes_links


def segment_ribes(hypotheses, references):
    return ribes_links.segment_ribes(blocks.blocks_of([hypotheses, *references], blocks.as_words), 1)[:, 0]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("a", "a", 100),
        ("a", "a b", 84.0896),
        ("a b", "a", 0),
        ("a b", "", 0),
        ("a b c", "a x c", 90.3602),
        ("a b c d", "c b a d", 50),
        ("a a a", "a a a", 90.3602),
        ("a b a b", "a b a b", 100),
        ("a b c a d", "c a b", 31.1836),
        ("x a y z a w", "x a w", 90.4837),
    ],
)
def test_the_values_of_ntts_scorer(reference, hypothesis, expected):
    assert segment_ribes([hypothesis], [[reference]])[0] == pytest.approx(expected, abs=5e-5)
    assert ribes(hypothesis.split(), reference.split()) == pytest.approx(expected, abs=5e-5)


def test_every_segment_of_a_real_output_scores_as_with_ntts_scorer(shared_data):
    hypotheses, reference, theirs = (
        read_lines(shared_data / "moses-reference" / name) for name in ("mert2.out", "test.ja", "mert2.ribes")
    )
    ours = segment_ribes(hypotheses, [reference]) / 100
    assert ours == pytest.approx([float(line) for line in theirs], abs=5.1e-7)
    assert ours.mean() == pytest.approx(0.863306, abs=5e-7)


WORDS = st.lists(st.sampled_from(["a", "A", "ab", "図"]), max_size=14)


@settings(max_examples=100)
@given(st.lists(st.tuples(WORDS, WORDS, WORDS), min_size=1, max_size=4))
def test_ribes_equals_its_naive_twin_and_takes_the_best_reference(segments):
    hypotheses, *references = ([" ".join(words) for words in side] for side in zip(*segments, strict=True))
    expected = [max(ribes(words, first), ribes(words, second)) for words, first, second in segments]
    assert segment_ribes(hypotheses, references) == pytest.approx(expected)


def test_segments_keep_their_place_across_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "SYMBOLS_PER_BLOCK", 20)
    hypotheses = ["a b", "b a", ""] * 50
    assert segment_ribes(hypotheses, [["a b"] * len(hypotheses)]).tolist() == [100, 0, 0] * 50
