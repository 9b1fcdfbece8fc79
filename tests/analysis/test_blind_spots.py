from random import Random

import pytest
import sacrebleu
from causes_lab import LengthGap, analyze, reworded, said, sentences
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.analysis.causes.changes import CHANGES, Line
from mtdisparity.io.lines import read_lines

REFERENCE = [f"{line[:31]}, {line[32:]} 12 “x”" for line in sentences(40)]
OUTPUT = reworded(REFERENCE, 0.2, seed=1)


class Costly(LengthGap):
    costly = True


class Stored(LengthGap):
    reads = ()


def changed(change, text, reference="", spaced=True, seed=1):
    return CHANGES[change].apply(Line(text, text.split(), [reference.split()], spaced), Random(seed))


@given(*[st.lists(st.sampled_from("abcde"), min_size=1, max_size=14).map(" ".join)] * 2, st.integers(0, 9))
def test_scrambling_keeps_every_word_and_loses_no_match(output, reference, seed):
    scrambled = changed("scramble", output, reference, seed=seed)
    before, after = (sacrebleu.sentence_bleu(text, [reference]).counts for text in (output, scrambled))
    assert sorted(scrambled.split()) == sorted(output.split())
    assert all(map(int.__le__, before, after))


@pytest.mark.parametrize(
    ("change", "text", "spaced", "expected"),
    [
        ("clause", "If it rains, we stay.", True, {"If it rains,", "we stay."}),
        ("clause", "雨なら、家にいる。", False, {"雨なら、", "家にいる。"}),
        ("clause", "Well, it costs 1,500 euros in all the shops.", True, None),
        ("number", "ما ٣ كتب", True, {f"ما {digit} كتب" for digit in "١٢٤٥٦٧٨٩"}),
        ("number", "Use IPv6 for %1$s", True, None),
        ("width", "%(id)sは3個（１）", False, {"%(id)sは３個(1)"}),
        ("width", "3 (three)", True, None),
        ("quotes", "„Geht’s?“", True, {'"Geht\'s?"'}),
        ("quotes", "\"It's 'so'\"", True, {"“It’s ‘so’”"}),
        ("spacing", "Quoi ? Non! À 10:30", True, {"Quoi? Non ! À 10:30"}),
        ("spacing", "このVM は", False, {"この VMは"}),
    ],
)
def test_a_change_does_what_it_says_or_nothing(change, text, spaced, expected):
    assert changed(change, text, spaced=spaced) in (expected or {text})


def test_a_cost_is_the_difference_between_two_corpus_scores():
    found = analyze({"base": OUTPUT}, [REFERENCE], metrics=["chrf"]).blind_spots.set_index("change")
    straight = [line.replace("“", '"').replace("”", '"') for line in OUTPUT]
    before, after = (sacrebleu.corpus_chrf(lines, [REFERENCE]).score for lines in (OUTPUT, straight))
    quotes = found.loc["quotes"]
    assert list(quotes[["before", "after", "cost"]]) == pytest.approx(
        [before, after, before - after], abs=1e-6
    )
    assert quotes["changed"] == sum(map(str.__ne__, OUTPUT, straight))
    assert quotes["example_after"] == straight[quotes["example_segment"] - 1] != quotes["example_before"]


def test_bleu_misses_scrambling_and_ribes_does_not():
    analysis = analyze({"base": OUTPUT}, [REFERENCE], metrics=["bleu", "ribes"])
    cost = analysis.blind_spots.set_index(["change", "metric"])["cost"]
    assert cost["scramble", "bleu"] <= 0 < 10 < cost["scramble", "ribes"]
    (sentence,) = said(analysis, "blind_spots")
    assert sentence.startswith("BLEU has a blind spot: shuffling the pieces between matches")
    assert not said(analyze({"base": OUTPUT}, [REFERENCE], metrics=["ribes"]), "blind_spots")


def test_a_random_shuffle_is_no_blind_spot(shared_data):
    folder, random = shared_data / "wmt24-en-uk/txt", Random(1)
    output = read_lines(folder / "system-outputs/en-uk/Unbabel-Tower70B.txt")[1:]
    reference = read_lines(folder / "references/en-uk.refA.txt")[1:]
    shuffled = [" ".join(random.sample(words, len(words))) for words in map(str.split, output)]
    analysis = analyze({"as it is": output, "shuffled": shuffled}, [reference])
    assert analysis.systems["score"].round(1).tolist() == [25.4, 4.7]
    assert analysis.blind_spots.set_index("change").loc["scramble", "cost"] <= 0


def test_a_gain_from_typography_alone_is_called_that():
    straight = [line.replace("“", '"').replace("”", '"') for line in OUTPUT]
    analysis = analyze({"base": straight, "curly": OUTPUT}, [REFERENCE], metrics=["chrf"])
    assert any("Curly's gain" in text and "quotes" in text for text in said(analysis, "blind_spots"))


def test_costly_metrics_run_again_only_on_request_and_imported_ones_never():
    metrics = [LengthGap("gap"), Costly("costly"), Stored("stored")]
    for request, expected in ((False, {"gap"}), (True, {"gap", "costly"})):
        found = analyze({"base": OUTPUT}, [REFERENCE], metrics=metrics, rescore_costly=request).blind_spots
        assert set(found["metric"]) == expected
        assert (found.loc[found["change"] == "clause", "cost"] > 0.2).all()
