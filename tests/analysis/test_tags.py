from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.analysis.settings import Settings
from mtdisparity.analysis.tags import Tag, Tagger, tag_names
from mtdisparity.checks.base import Given
from mtdisparity.checks.registry import run_checks
from mtdisparity.metrics.base import Texts

SOURCE = "Then Miller paid 1,500 to %(name)s for the broken window yesterday"
GOOD = "Dann zahlte Miller gestern 1.500 an %(name)s für das kaputte Fenster"


def tags(output, gain, source=SOURCE, reference=GOOD):
    texts = Texts({"a": [output], "b": [reference]}, [[reference]], [source])
    tagger = Tagger(texts, run_checks(Given(texts)), Settings())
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
        (GOOD.replace("für das kaputte Fenster", "for the broken window yesterday"), -2, "untranslated"),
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


WORDS = st.lists(st.sampled_from(["a", "b", "ab", "ba", "c"]), max_size=7).map(tuple)


@given(WORDS, WORDS)
def test_a_small_edit_is_one_of_a_few_whole_words(first, second):
    texts = Texts({"a": [" ".join(first)], "b": [" ".join(second)]}, [["y"]], ["x"])
    for limit in range(6):
        tagger = Tagger(texts, {"a": {}, "b": {}}, Settings(small_edit=limit))
        (found,) = tagger.tag("a", "b", np.array([True]))
        assert (found == Tag.SMALL_EDIT) == (distance(first, second) <= limit)
