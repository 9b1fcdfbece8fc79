import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtdisparity.checks.phrases import UNABLE
from mtdisparity.metrics.spelling import KINDS
from mtdisparity.metrics.spelling.marks import Marks
from mtdisparity.text import searching
from mtdisparity.text.searching import rows_with

PATTERNS = {kind.name: kind.sign for kind in KINDS if isinstance(kind, Marks)} | {"unable": UNABLE}


@given(
    st.lists(st.text("abж😀 ", max_size=6)), st.lists(st.text("abж😀", min_size=1, max_size=3), max_size=3)
)
def test_rows_are_those_that_a_search_of_each_line_finds(lines, marks):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searching, "LINES_AT_ONCE", 3)
        assert rows_with(lines, marks) == [n for n, line in enumerate(lines) if any(m in line for m in marks)]


@pytest.mark.parametrize("name", PATTERNS)
@given(data=st.data())
def test_the_marks_of_a_pattern_hide_none_of_its_matches(name, data):
    line = data.draw(st.from_regex(PATTERNS[name].pattern))
    assert PATTERNS[name].rows(["", line]) == [1]
