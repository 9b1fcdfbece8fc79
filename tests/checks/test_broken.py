import re

import pytest
from causes_lab import analyze, said, sentences
from hypothesis import given, settings
from hypothesis import strategies as st

from mtdisparity.checks.base import Given
from mtdisparity.checks.looping import loop_length
from mtdisparity.checks.registry import BROKEN, run_checks
from mtdisparity.io.lines import read_lines
from mtdisparity.metrics.base import Texts

SOURCE = "The committee will meet again on Friday to discuss the budget."
GERMAN = "Der Ausschuss tagt am Freitag erneut, um den Haushalt zu beraten."
JAPANESE = "委員会は金曜日に再び集まり、予算について話し合う。"
UKRAINIAN = "Комітет знову збереться в п'ятницю, щоб обговорити бюджет."
HINDI = "समिति बजट पर चर्चा के लिए शुक्रवार को फिर बैठक करेगी।"
REFUSAL = "I am sorry, but I cannot translate this."


def faults(output, reference=GERMAN, source=SOURCE):
    (found,) = run_checks(Given(Texts({"system": [output]}, [[reference]], [source]))).values()
    return [name for name in found if found[name] and name in BROKEN]


@pytest.mark.parametrize(
    ("output", "reference", "expected"),
    [
        (GERMAN.replace("tagt", "trifft sich"), GERMAN, []),
        ("", GERMAN, ["empty"]),
        ("", "", []),
        (" ".join(sentences(5)), GERMAN, ["too_long"]),
        ("Ja, das stimmt wohl.", "Ja.", []),
        ("Der Ausschuss", GERMAN, ["too_short"]),
        ("Der Ausschuss tagt" + " am Freitag" * 4, GERMAN, ["looping"]),
        ("委員会は" + "金曜日に" * 40, JAPANESE, ["too_long", "looping"]),
        ("ha" * 20, "ha" * 15, []),
        (SOURCE, GERMAN, ["copied"]),
        (SOURCE, JAPANESE, ["copied"]),
        (SOURCE, SOURCE, []),
        *((GERMAN, reference, ["wrong_script"]) for reference in (JAPANESE, UKRAINIAN, HINDI)),
        (UKRAINIAN.replace("бюджет", "NASA"), GERMAN, ["wrong_script"]),
        ("Microsoft Windowsを金曜日に更新する。", JAPANESE, []),
        ("東京都知事選挙開票速報発表", JAPANESE, []),
    ],
)
def test_each_fault_is_found_and_sound_output_is_spared(output, reference, expected):
    assert faults(output, reference) == expected


@settings(max_examples=300)
@given(
    *[st.text("ab c", max_size=30)] * 2,
    st.text("ab c", min_size=1, max_size=8),
    st.integers(1, 12),
    st.integers(5, 40),
)
def test_a_loop_is_found_where_a_regular_expression_finds_one(before, after, piece, times, at_least):
    line = before + piece * times + after
    loops = re.finditer(r"(?=((.+?)\2{3,}))", f"{line} ")
    longest = max((len(loop[1]) for loop in loops), default=0)
    assert bool(loop_length(line, at_least)) == (longest >= at_least)


def repeated(outputs, references=(), source=()):
    (found,) = run_checks(Given(Texts({"system": outputs}, references, source))).values()
    return [one.row for one in found["repeated"]]


@pytest.mark.parametrize("line", [REFUSAL, "None", "翻訳できません。", "Error 429: retry in {} seconds."])
def test_one_line_for_three_different_segments_is_broken(line):
    sound = sentences(8)
    outputs = [line.format(row) if row in (1, 4, 6) else text for row, text in enumerate(sound)]
    assert repeated(outputs, [sound]) == repeated(outputs, source=sentences(8, seed=1)) == [1, 4, 6]
    assert repeated(outputs[:6], [sound[:6]]) == []


def test_a_decoder_that_is_stuck_on_a_line_is_right_only_the_first_time():
    sound = sentences(5)
    assert repeated([sound[0], *[sound[1]] * 4], [sound]) == [2, 3, 4]


def test_segments_that_say_the_same_may_share_a_translation():
    thanks = ["Many thanks to you all.", "Many thanks to you all!", "Many thanks to all of you."]
    assert repeated(thanks[:1] * 3, [thanks]) == []
    assert repeated(["Yes."] * 3, [["Yeah.", "Sure.", "Right."]]) == []
    assert repeated([GERMAN] * 3, [sentences(3)], [SOURCE] * 3) == []
    pages = [f"Seite {number} von 9" for number in range(3)]
    assert repeated(pages, source=[f"Page {number} of nine" for number in range(3)]) == []


@pytest.mark.parametrize("pair", ["cs-uk", "en-ja", "en-zh"])
def test_no_output_or_reference_of_wmt24_counts_as_repeated(shared_data, pair):
    folder = shared_data / "wmt24/txt"
    source, reference = (
        read_lines(folder / name) for name in (f"sources/{pair}.txt", f"references/{pair}.refA.txt")
    )
    assert repeated(reference, source=source) == []
    for path in sorted(folder.glob(f"system-outputs/{pair}/*.txt"))[:4]:
        assert repeated(read_lines(path), [reference]) == []


def test_an_address_may_be_copied():
    assert (
        faults("https://example.org/a/long/path", "Link: example.org", "https://example.org/a/long/path")
        == []
    )


@pytest.mark.parametrize("source", [(), sentences(4, seed=1)])
def test_without_references_the_source_or_the_other_systems_give_the_length(source):
    sound = sentences(4)
    outputs = {"a": sound, "b": sound, "c": ["", " ".join(sentences(6)), "kab", sound[3]]}
    found = analyze(outputs, [], source, metrics=()).checks.query("segments > 0")
    assert found.to_numpy().tolist() == [
        ["c", "empty", 1, "1"],
        ["c", "too_long", 1, "2"],
        ["c", "too_short", 1, "3"],
    ]


def test_a_sentence_names_what_each_system_breaks_and_the_baseline_does_not():
    sound = sentences(200)
    outputs = {name: [""] * empty + sound[empty:] for name, empty in (("old", 2), ("same", 2), ("many", 19))}
    assert said(analyze(outputs, [sound]), "checks") == [
        "Many breaks 17 segments that the baseline does not (empty). On line 3, the output is empty.",
        "Old has errors in 2 of 200 segments (empty). On line 1, the output is empty.",
    ]


def test_one_english_japanese_system_has_thirty_overlong_outputs(shared_data):
    folder = shared_data / "wmt24-en-ja/txt"
    output = read_lines(folder / "system-outputs/en-ja/Gemini-1.5-Pro.txt")[1:]
    reference = read_lines(folder / "references/en-ja.refA.txt")[1:]
    found = analyze({"system": output}, [reference], metrics=()).checks.set_index("check")
    assert found.at["too_long", "segments"] == 30
