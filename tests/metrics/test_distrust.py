"""Warnings that void a score: which they are, and whose scores they void."""

import random

import numpy as np
import pandas as pd
import pytest

from mtdisparity.errors import Distrust
from mtdisparity.io.lines import read_lines
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.checks import text_warnings
from mtdisparity.metrics.directions import direction_warnings
from mtdisparity.metrics.misalignment import find_misalignment, sketch
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.metrics.scoring import score

ALPHABETS = {
    "Latin": (0x61, 26, 5),
    "Cyrillic": (0x430, 32, 5),
    "Thai": (0xE01, 40, 4),
    "Han": (0x4E00, 900, 2),
}


def texts_in(script, size, seed=0):
    """A reference of made-up words, and an output in which two words of five are wrong."""
    first, letters, length = ALPHABETS[script]
    generator = random.Random(seed)
    words = ["".join(chr(first + generator.randrange(letters)) for _ in range(length)) for _ in range(500)]
    lines = [generator.choices(words, k=generator.randint(6, 20)) for _ in range(size)]
    wrong = [
        [generator.choice(words) if generator.random() < 0.4 else word for word in line] for line in lines
    ]
    return ([(" " if length == 5 else "").join(line) for line in text] for text in (lines, wrong))


def warnings_of(output, reference, segmenter="13a"):
    texts = Texts({"sound": reference, "mine": output}, [reference], (), segmenter)
    return text_warnings(texts, load_metrics(["bleu", "chrf"]))


@pytest.mark.parametrize("script", ALPHABETS)
@pytest.mark.parametrize("size", [12, 1500])
def test_lines_out_of_order_void_that_systems_scores(script, size):
    reference, output = texts_in(script, size)
    place = size // 2
    assert warnings_of(output, reference, "char") == []
    spoiled = {
        "from line": [
            sorted(output, key=len),
            random.Random(1).sample(output, size),
            [*output[9:], *output[:9]],
        ],
        f"from line {place + 1} on, which fits line {place + 2}": [
            [*output[:place], *output[place + 1 :], ""]
        ],
        f"from line {place + 2} on, which fits line {place + 1}": [[*output[:place], "", *output[place:-1]]],
    }
    for expected, outputs in spoiled.items():
        for lines in outputs:
            [warning] = warnings_of(lines, reference, "char")
            assert expected in warning
            assert (warning.systems, warning.reason) == (("mine",), "the lines of mine are out of order")


def test_a_brief_stretch_is_named_and_voids_nothing():
    reference, output = texts_in("Latin", 500)
    [warning] = warnings_of([*output[:99], *output[100:108], "", *output[108:]], reference)
    assert "from line 100 on" in warning
    assert not isinstance(warning, Distrust)


def test_a_poor_output_is_not_misaligned():
    (reference, _), (unrelated, _) = texts_in("Latin", 2000), texts_in("Latin", 2000, seed=1)
    numbered = [f"The pump {n} has run since Monday." for n in range(2000)]
    assert warnings_of(unrelated, reference) == warnings_of(reference[:1] * 2000, reference) == []
    assert warnings_of([line.replace("run", "worked") for line in numbered], numbered) == []


@pytest.mark.slow
def test_no_system_of_wmt24_is_misaligned_until_a_line_is_dropped(shared_data):
    for folder in (shared_data / "wmt24/txt/system-outputs").iterdir():
        reference = sketch(read_lines(shared_data / f"wmt24/txt/references/{folder.name}.refA.txt"))
        for lines in map(read_lines, folder.iterdir()):
            assert find_misalignment(sketch(lines), reference) is None
            assert 500 <= find_misalignment(sketch([*lines[:499], *lines[500:], ""]), reference).line < 520


def test_a_file_that_mixes_languages_points_to_sets():
    (latin, _), (cyrillic, _), (chinese, _) = (
        texts_in(script, 30) for script in ("Latin", "Cyrillic", "Han")
    )
    mixed = [*latin, *cyrillic, *chinese]
    for segmenter in ("13a", "zh"):
        [warning] = warnings_of(mixed, mixed, segmenter)
        assert ("--sets" in warning, warning.metrics) == (True, ("bleu",))
    assert warnings_of(mixed, mixed, "char") == warnings_of(mixed[:60], mixed[:60]) == []
    taking_turns = [line for pair in zip(latin, chinese, strict=True) for line in pair] * 10
    assert "--sets" in warnings_of(taking_turns, taking_turns)[0]
    with_addresses = [*chinese, *(f"https://example.org/{n} @user{n}" for n in range(9))]
    assert warnings_of(with_addresses, with_addresses, "zh") == []


def test_ters_asian_support_does_not_split_thai():
    reference, output = texts_in("Thai", 2)
    metrics = load_metrics([{"name": "ter", "normalized": True, "asian_support": True}])
    [warning] = metrics[0].warnings(Texts({"mine": output}, [reference]))
    assert warning.metrics == ("ter",)


def test_a_reversed_direction_is_told_from_a_metric_that_disagrees():
    reference, output = texts_in("Latin", 100)
    texts = Texts({"old": output, "new": reference}, [reference])
    chrf = score(texts, load_metrics(["chrf"]))
    noisy = pd.DataFrame(chrf["chrf"].segments) + np.random.default_rng(0).normal(0, 10, (100, 2))

    def doubts(frame, **options):
        return direction_warnings(
            chrf | score(texts, load_metrics([{"name": "m", "path": frame, **options}]))
        )

    assert doubts(noisy) == doubts(-noisy, lower_is_better=True) == doubts(noisy + np.array([90, 0])) == []
    [warning] = doubts(-noisy)
    assert ("`lower_is_better: true`" in warning, warning.metrics) == (True, ("m",))
    [warning] = doubts(pd.DataFrame({"old": [5] * 100, "new": [1] * 100}))
    assert not isinstance(warning, Distrust)
