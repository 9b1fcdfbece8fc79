import io
import shutil
import subprocess
import zipfile
from datetime import datetime

import pytest
from babel.messages import Catalog, mofile, pofile
from hypothesis import given
from hypothesis import strategies as st
from text_lab import JAPANESE, KOREAN, SAVED_AS, load, refusal, run, save

from mtdisparity.io.lines import normalize
from mtdisparity.smt.corpus.gettext import read_gettext

PAIRS = list(zip(KOREAN, JAPANESE, strict=True))


def catalog(translations, header="Content-Type: text/plain; charset=UTF-8", more=""):
    entries = "".join(f'\nmsgid "id {n}"\nmsgstr "{text}"\n' for n, text in enumerate(translations))
    return f'msgid ""\nmsgstr ""\n"{header}\\n"\n{entries}\n{more}'


def written_by_babel(write, translations):
    messages, stream = Catalog(), io.BytesIO()
    for number, text in enumerate(translations):
        messages.add(f"id {number}", text)
    write(stream, messages)
    return stream.getvalue()


def command(folder, *inputs, source="ko"):
    options = ("--input", *inputs, "--output", folder / "side1", folder / "side2")
    return ("corpus", "--format", "gettext", "--source-language", source, "--target-language", "ja", *options)


def read(folder, *inputs, source="ko"):
    run(*command(folder, *inputs, source=source))
    return list(zip(load(folder / "side1"), load(folder / "side2"), strict=True))


def read_with_japanese(folder, content, name="ko.po"):
    return read(folder, save(folder / name, content), save(folder / "ja.po", catalog(JAPANESE)))


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_ordinary_file_reads_as_a_clean_one(tmp_path, form):
    assert read_with_japanese(tmp_path, SAVED_AS[form](catalog(KOREAN))) == PAIRS


def test_a_compiled_catalog_and_a_declared_charset(tmp_path):
    assert read_with_japanese(tmp_path, written_by_babel(mofile.write_mo, KOREAN), "ko.mo") == PAIRS
    legacy = catalog(KOREAN, "Content-Type: text/plain; charset=EUC-KR").encode("euc-kr")
    assert read_with_japanese(tmp_path, legacy) == PAIRS


def test_a_compiled_catalog_with_a_context_a_plural_and_an_odd_date(tmp_path):
    messages, stream = Catalog(revision_date=datetime(2003, 8, 25)), io.BytesIO()
    messages.add("May", "五月", context="month")
    messages.add(("file", "files"), ("書類", "書類達"))
    mofile.write_mo(stream, messages)
    content = stream.getvalue().replace(b"2003-08-25", b"2003--8-25")
    pairs = read(tmp_path, save(tmp_path / "ja.mo", content), source="en")
    assert dict(pairs) == {"file": "書類", "May": "五月"}


@pytest.mark.parametrize(
    "header",
    [
        "PO-Revision-Date: last May",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
        "Content-Type: text/plain; charset=CHARSET",
    ],
)
def test_a_careless_header_does_not_matter(tmp_path, header):
    assert read_with_japanese(tmp_path, catalog(KOREAN, header)) == PAIRS


def test_entries_join_on_domain_context_and_id_in_a_wheel_and_in_a_folder(tmp_path):
    def entries(month, verb, one, other):
        return (
            f'msgctxt "month"\nmsgid "May"\nmsgstr "{month}"\n\nmsgid "May"\nmsgstr ""\n"{verb}\\n"\n"!"\n\n'
            f'msgid "file"\nmsgid_plural "files"\nmsgstr[0] "{one}"\nmsgstr[1] "{other}"\nmsgstr[2] "x"\n'
        )

    files = {
        "app/locale/ko_KR/LC_MESSAGES/a.po": catalog(["가"], more=entries("오월", "좋다", "파일", "파일들")),
        "app/locale/ja/LC_MESSAGES/a.po": catalog(["あ"], more=entries("五月", "よい", "書類", "書類達")),
        "app/locale/ko_KR/LC_MESSAGES/b.po": catalog(["나"]),
        "app/locale/ja/LC_MESSAGES/b.po": catalog(["い"]),
        "app/locale/ko_KR/LC_MESSAGES/alone.po": catalog(["다"]),
        "app/locale/de/LC_MESSAGES/a.po": "never read",
    }
    with zipfile.ZipFile(tmp_path / "app.whl", "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
            save(tmp_path / name, content)
    expected = [("가", "あ"), ("오월", "五月"), ("좋다 !", "よい !"), ("파일", "書類"), ("나", "い")]
    assert read(tmp_path, tmp_path / "app.whl") == read(tmp_path, tmp_path / "app") == expected


def test_fuzzy_obsolete_and_untranslated_entries_are_left_out(tmp_path):
    more = '#, python-format, fuzzy\nmsgid "id 1"\nmsgstr "흐림"\n\n#~ msgid "id 2"\n#~ msgstr "옛말"\n\n'
    more += 'msgid "id 3"\nmsgstr ""\n\nmsgid "id 4"\nmsgstr "id 4"\n'
    inputs = (
        save(tmp_path / "ko.po", catalog(["가"], more=more)),
        save(tmp_path / "ja.po", catalog("あいうえお")),
    )
    assert read(tmp_path, *inputs) == [("가", "あ")]


def test_the_message_ids_can_be_one_side(tmp_path):
    assert read(tmp_path, save(tmp_path / "ja.po", catalog("あ")), source="en") == [("id 0", "あ")]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("ko.po", catalog(["가"], more='msgid "cut\n'), "ko.po, line 8: cannot read this line"),
        ("ko.po", catalog(["가"], more='msgstr "lost"\n'), "ko.po: Syntax error in po file (line 8)"),
        ("ko.po", catalog(["가"]).encode("cp949"), "ko.po, line 6: the text is not valid utf-8"),
        ("ko.po", catalog([""]), "no message is translated in both ko and ja"),
        ("de.po", catalog(["a"]), "no gettext catalog for ko; the languages found are: de, ja"),
        ("ko.mo", written_by_babel(mofile.write_mo, KOREAN)[:60], "ko.mo: the compiled catalog is damaged"),
        ("a.whl", b"PK\x03\x04cut", "a.whl: the archive is truncated"),
    ],
    ids=["quote", "no msgid", "encoding", "nothing shared", "language", "cut mo", "cut wheel"],
)
def test_a_broken_catalog_is_refused(tmp_path, name, content, expected):
    inputs = save(tmp_path / name, content), save(tmp_path / "ja.po", catalog(JAPANESE))
    assert expected in refusal(*command(tmp_path, *inputs))


@given(
    st.lists(
        st.text(st.sampled_from('äa#"\\n%\n\t '), max_size=100).map("a{}".format), min_size=1, max_size=3
    )
)
def test_whatever_babel_writes_is_read_back(tmp_path_factory, texts):
    path = save(tmp_path_factory.getbasetemp() / "de.po", written_by_babel(pofile.write_po, texts))
    assert [target for _, target in read_gettext([path], "en", "de")] == [normalize(text) for text in texts]


AWKWARD = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;\n"

#, fuzzy
#~ msgid "old"
#~ msgstr "alt"

msgid "Say \"hi\"\tnow\\n \101\x42"
msgstr "Sag \303"
"\244 " "\1" "01"  # a remark

msgid
"keyword alone"
msgstr
"allein"
msgctxt "menu"
msgid "one file"
msgid_plural "%d files"
msgstr[0] "ZERO"
msgstr [1] "ONE"
msgstr[2] "MANY"
"""
AWKWARD_PAIRS = {'Say "hi" now\\n AB': "Sag ä \x0101", "keyword alone": "allein", "one file": "ONE"}


def test_numeric_escapes_lone_keywords_and_remarks_are_read(tmp_path):
    assert dict(read_gettext([save(tmp_path / "de.po", AWKWARD)], "en", "de")) == AWKWARD_PAIRS


@pytest.mark.parametrize(("program", "name"), [("msgcat", "de.po"), ("msgfmt", "de.mo")])
def test_gettexts_own_programs_read_them_alike(tmp_path, program, name):
    if not shutil.which(program):
        pytest.skip(f"gettext's {program} is not installed")
    subprocess.run([program, save(tmp_path / "awkward", AWKWARD), "-o", tmp_path / name], check=True)
    assert dict(read_gettext([tmp_path / name], "en", "de")) == AWKWARD_PAIRS


def test_a_plural_needs_no_header(tmp_path):
    path = save(
        tmp_path / "pl.po", 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"\nmsgstr[1] "d"\nmsgstr[2] "e"'
    )
    assert list(read_gettext([path], "en", "pl")) == [("a", "c")]


def test_two_regions_in_separate_domains_are_refused(tmp_path):
    for name in ("a/zh_CN.po", "a/ja.po", "b/zh_TW.po", "b/ja.po"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        save(tmp_path / name, catalog(JAPANESE))
    assert "zh_CN or zh_TW" in refusal(*command(tmp_path, tmp_path, source="zh"))
