from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.meta.settings import Settings
from mtdisparity.meta.tags import Tagger, tag_names, within_edits

SOURCE = "Then Miller paid 1,500 to %(name)s for the broken window yesterday"
GOOD = "Dann zahlte Miller gestern 1.500 an %(name)s für das kaputte Fenster"


def tags(output, gain, source=SOURCE, reference=GOOD):
    outputs = {"a": [output], "b": [reference]}
    tokens = {name: [lines[0].split()] for name, lines in outputs.items()}
    tagger = Tagger([source], [[reference]], outputs, tokens, Settings())
    (found,) = tagger.tag("a", "b", np.array([abs(gain) >= 10]))
    assert tagger.tag("b", "a", np.array([abs(gain) >= 10])) == [found]
    return tag_names(found)


@pytest.mark.parametrize(
    ("output", "gain", "expected"),
    [
        (GOOD.replace("zahlte", "bezahlte"), -20, "small-edit"),
        (GOOD.replace("zahlte", "bezahlte"), -2, ""),
        (" ".join(GOOD.split()[::-1]), -60, ""),
        (GOOD.replace("1.500", "150"), -2, "number"),
        (GOOD.replace("1.500", "１，５００"), -2, ""),
        (GOOD.replace("Miller", "Müller"), -2, "name"),
        (GOOD.replace("%(name)s", "% (Name) s"), -2, "placeholder"),
        (GOOD.replace("kaputte", "broken"), -2, "untranslated"),
        ("Miller 1.500 %(name)s", -2, "omission"),
        (GOOD.replace(" für das kaputte Fenster", "").replace("Dann ", ""), -2, "omission"),
        (GOOD.replace("gestern ", "").replace("kaputte ", ""), -2, ""),
    ],
)
def test_each_explanation_has_its_tag(output, gain, expected):
    assert tags(output, gain) == expected


def test_korean_left_in_japanese_is_untranslated():
    assert (
        tags("볼륨を削除できません", 1, "볼륨을 삭제할 수 없습니다", "ボリュームを削除できません")
        == "untranslated"
    )


@cache
def distance(a, b):
    if not a or not b:
        return len(a) + len(b)
    return min(distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0]))


@given(st.text("abcde", max_size=7), st.text("abcde", max_size=7))
def test_within_edits_agrees_with_levenshtein(first, second):
    for limit in range(6):
        assert within_edits(first, second, limit) == (distance(first, second) <= limit)
