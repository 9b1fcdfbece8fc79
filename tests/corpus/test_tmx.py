from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from text_lab import JAPANESE, KOREAN, SAVED_AS, load, refusal, run, save

from mtdisparity.io.lines import normalize
from mtdisparity.smt.corpus.tmx import read_tmx

PAIRS = list(zip(KOREAN, JAPANESE, strict=True))


def unit(**texts):
    variants = (f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in texts.items())
    return f"<tu>{''.join(variants)}</tu>"


def memory(units, encoding="UTF-8", attributes=""):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
    return f'{head}<tmx version="1.4" {attributes}><header/><body>\n' + "\n".join(units) + "\n</body></tmx>\n"


def command(folder, content, source="ko"):
    options = ("--input", save(folder / "a.tmx", content), "--output", folder / "1", folder / "2")
    return ("corpus", "--format", "tmx", "--source-language", source, "--target-language", "ja", *options)


def read(folder, content, source="ko"):
    run(*command(folder, content, source))
    return list(zip(load(folder / "1"), load(folder / "2"), strict=True))


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_ordinary_file_reads_as_a_clean_one(tmp_path, form):
    assert read(tmp_path, SAVED_AS[form](memory(unit(JA_jp=ja, ko_KR=ko) for ko, ja in PAIRS))) == PAIRS


def test_the_declared_encoding_is_followed(tmp_path):
    content = memory([unit(en="figure", ja="図")], "Shift_JIS").encode("shift_jis")
    assert read(tmp_path, content, "en") == [("figure", "図")]


def test_formatting_codes_are_dropped_and_highlighted_text_is_kept(tmp_path):
    text = '<bpt i="1">&lt;b></bpt>A&amp;B<ept i="1">&lt;/b></ept>\n  <hi>c</hi><![CDATA[ <d>]]>'
    content = memory([unit(ko=text, ja="x")], attributes='xmlns="http://www.lisa.org/tmx14"')
    assert read(tmp_path, content) == [("A&B c <d>", "x")]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('<ph type="lb"/>', "a b"),
        ('<ph x="1">&lt;BR /></ph>', "a b"),
        ("<ph>&lt;w:tab/></ph>", "a b"),
        (r"<ut>{\line }</ut>", "a b"),
        ("<ph>\n</ph>", "a b"),
        ('<ph type="image">&lt;picture src="br"></ph>', "ab"),
    ],
)
def test_a_code_for_a_break_keeps_words_apart(tmp_path, code, expected):
    assert read(tmp_path, memory([unit(ko=f"a{code}b", ja="x")])) == [(expected, "x")]


def test_spellings_of_one_region_are_one_language(tmp_path):
    units = [unit(ko_KR="a", ja="b"), unit(KO_kr="c", ja="d"), unit(ko="e", ja="f")]
    assert len(read(tmp_path, memory(units))) == 3


def test_units_without_both_languages_are_counted(tmp_path):
    content = memory([unit(ko="가", en="a"), unit(ko="나", en="b", ja="い").replace("xml:lang", "lang")])
    assert "1 units read, 1 without both languages" in run(*command(tmp_path, content)).log


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (memory([unit(ko="a", ja="b"), unit(ko="A&B", ja="b")]), "line 5: not well-formed XML"),
        ("\n\n" + memory([unit(ko="A&B", ja="b")]), "line 6: not well-formed XML"),
        (memory([unit(ko="a", ja="b")])[:-10], "not well-formed XML"),
        (memory([unit(de="a", ja="b")]), "its languages are: de, ja"),
        (memory([unit(ko_KR="a", ko_KP="a", ja="b")]), "could be ko_KP or ko_KR"),
        (memory([unit(ko_KR="a", ja="b"), unit(ko_KP="a", ja="b")]), "could be ko_KP or ko_KR"),
        (memory([unit(ko="a", ja="b")]).replace("seg>", "s>"), "in ja, ko have no `seg` element"),
        (memory([unit(ko="<hi>" * 5000 + "</hi>" * 5000, ja="b")]), "past the limit of 100 levels"),
        ("", "not well-formed XML"),
    ],
    ids=[
        "bare ampersand",
        "after empty lines",
        "cut",
        "other languages",
        "two regions",
        "regions apart",
        "no seg",
        "deep",
        "empty",
    ],
)
def test_a_broken_or_ambiguous_file_is_refused(tmp_path, content, expected):
    message = refusal(*command(tmp_path, content))
    assert message.startswith(str(tmp_path / "a.tmx")) and expected in message


TEXTS = st.text(st.sampled_from("가図a😀 <>&;\"'\n\t\f\u2028"), max_size=8)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4))
def test_any_text_is_read_back(tmp_path_factory, pairs):
    content = memory(unit(ko=escape(ko), ja=escape(ja)) for ko, ja in pairs)
    path = save(tmp_path_factory.getbasetemp() / "any.tmx", content)
    assert list(read_tmx(path, "ko", "ja")) == [tuple(map(normalize, pair)) for pair in pairs]


def test_two_regions_in_separate_files_are_refused(tmp_path):
    files = [save(tmp_path / code, memory([unit(**{code: "阀", "ja": "弁"})])) for code in ("zh-CN", "zh-TW")]
    assert "zh-CN or zh-TW" in refusal(*command(tmp_path, "", "zh"), "--input", *files)
