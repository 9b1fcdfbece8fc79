"""XLIFF, PO and TMX as outputs and references."""

import json

import pytest
from text_lab import SAVED_AS, refusal, run, save

import mtdisparity
from mtdisparity.errors import InputError
from mtdisparity.metrics.reading import read_texts

SOURCES = ["Open the old file now.", "Close every window first.", "Print the whole page again."]
GERMAN = ["Öffne jetzt die alte Datei.", "Schließe zuerst jedes Fenster.", "Drucke die ganze Seite erneut."]
UNITS = list(zip("abc", SOURCES, GERMAN, strict=True))


def po(units):
    return "".join(f'#: {name}.py\nmsgid "{source}"\nmsgstr "{text}"\n\n' for name, source, text in units)


def xliff1(units):
    body = "".join(
        f'<trans-unit id="{name}"><source>{source}</source><target>{text}</target>'
        "<alt-trans><target>no</target></alt-trans></trans-unit>\n"
        for name, source, text in units
    )
    hidden = '<group translate="no"><trans-unit id="z"><source>no</source></trans-unit></group>'
    root = '<?xml version="1.0"?>\n<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">'
    return f'{root}<file original="{units[0][0]}"><body>{hidden}<group>{body}</group></body></file></xliff>'


def xliff2(units):
    body = "".join(
        f'<unit id="{name}"><segment><source>{source}</source><target>{text}</target></segment>'
        "<ignorable><source>no</source></ignorable></unit>\n"
        for name, source, text in units
    )
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0"><file id="f">{body}</file></xliff>'


def tmx(units, more=""):
    body = "".join(
        f'<tu><tuv xml:lang="de-DE"><seg>{text}</seg></tuv>'
        f'<tuv xml:lang="EN"><seg>{source}</seg></tuv>{more}</tu>'
        for _, source, text in units
    )
    return f'<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><header srclang="en"/><body>{body}</body></tmx>'


FORMATS = [po, xliff1, xliff2, tmx]


@pytest.fixture
def read(tmp_path):
    def texts(output, reference, **options):
        return read_texts({"o": save(tmp_path / "o", output)}, [save(tmp_path / "r", reference)], **options)

    return texts


@pytest.mark.parametrize("output", FORMATS)
@pytest.mark.parametrize("reference", FORMATS)
def test_units_are_joined_and_give_the_source(read, output, reference):
    texts = read(output(UNITS[::-1]), reference(UNITS))
    assert (texts.outputs["o"], texts.references, texts.source) == (GERMAN, [GERMAN], SOURCES)
    assert not texts.outputs["o"].warnings


@pytest.mark.parametrize("form", SAVED_AS)
@pytest.mark.parametrize("write", FORMATS)
def test_a_file_as_people_save_it(read, form, write):
    assert read(SAVED_AS[form](write(UNITS)), GERMAN).outputs["o"] == GERMAN


def test_the_ids_tell_apart_units_of_one_source(read):
    units = [("verb", "Open", "Öffnen"), ("state", "Open", "Offen")]
    assert read(xliff1(units[::-1]), xliff2(units)).outputs["o"] == ["Öffnen", "Offen"]


def test_ids_that_only_number_each_file_give_way_to_the_sources(read):
    renumbered = list(zip("abc", SOURCES[::-1], GERMAN[::-1], strict=True))
    assert read(xliff1(renumbered), xliff1(UNITS)).outputs["o"] == GERMAN


def test_missing_extra_and_untranslated_units_are_counted(tmp_path):
    output = save(tmp_path / "o.po", po([UNITS[0], UNITS[2], ("d", "More", "Mehr")]))
    reference = save(tmp_path / "r.po", po(UNITS[:2]) + "#, fuzzy\n" + po(UNITS[2:]))
    with pytest.warns(UserWarning) as caught:
        scores = mtdisparity.score_segments({"o": output}, reference, metrics=["chrf"])
    assert scores["chrf"].tolist() == [100, 0]
    for finding in ("o has no text for 1 of 2", "o has 1 unit(s) that", "fuzzy one, for 1 of 3 units"):
        assert any(finding in str(warning.message) for warning in caught)


def test_each_form_of_a_plural_is_a_segment_and_a_fuzzy_output_counts(read):
    plural = 'msgid "a file"\nmsgid_plural "%d files"\nmsgstr[0] "eine Datei"\nmsgstr[1] "%d Dateien"\n'
    texts = read(f"#, fuzzy\n{plural}", plural)
    assert (texts.source, texts.outputs["o"]) == (["a file", "%d files"], ["eine Datei", "%d Dateien"])


@pytest.mark.parametrize(
    ("write", "written", "expected"),
    [
        (xliff1, 'a <x id="N"/> <g id="2">b <mrk mtype="term">c</mrk></g>', "a {N} <g2>b c</g2>"),
        (xliff1, '<ph id="1">%s</ph> <bx id="2" rid="7"/>b<ex id="3" rid="7"/>', "%s <g7>b</g7>"),
        (
            xliff2,
            '<pc id="1">a</pc> <ph id="2"/> <sc id="3"/>b<ec startRef="3"/>',
            "<g1>a</g1> {2} <g3>b</g3>",
        ),
        (tmx, '<bpt i="1">&lt;b></bpt>a<ept i="1">&lt;/b></ept> <ph>{0}</ph>', "<b>a</b> {0}"),
        (tmx, r'<bpt i="1">{\b </bpt>a<ept i="1">}</ept> <hi>b</hi><ph x="2"/>', "<g1>a</g1> b{2}"),
    ],
)
def test_inline_codes_stay_as_tags_and_placeholders(read, write, written, expected):
    texts = read(*[write([("a", written, written)])] * 2)
    assert texts.source == texts.outputs["o"] == [expected]


@pytest.mark.parametrize(
    ("write", "code"), [(xliff1, '<x id="1"/>'), (xliff2, '<ph id="1"/>'), (tmx, "<ph>{0}</ph>"), (po, "%s")]
)
def test_a_lost_code_is_found_with_no_source_or_reference_given(tmp_path, write, code):
    units = [(name, f"{source} {code}", f"{text} {code}") for name, source, text in UNITS]
    old, new = (
        save(tmp_path / "old", write(units)),
        save(tmp_path / "new", write([*units[:2], (*units[2][:2], GERMAN[2])])),
    )
    glossary = save(tmp_path / "terms.csv", ["file,Datei"])
    checks = json.loads(run("compare", "--hypothesis", old, new, "--glossary", glossary, "--json").output)[
        "checks"
    ]
    assert [(row["system"], row["check"]) for row in checks if row["segments"]] == [("new", "placeholder")]


def test_a_memory_of_three_languages_needs_one_named(read, tmp_path):
    memory = tmx(UNITS, '<tuv xml:lang="fr"><seg>oui</seg></tuv>')
    with pytest.raises(InputError, match="its languages are de-de, en, fr; name"):
        read(GERMAN, memory)
    assert read(GERMAN, memory, language="German").references == [GERMAN]
    assert read_texts({"o": f"{tmp_path / 'r'}:fr"}, [GERMAN]).outputs["o"] == ["oui"] * 3


def test_one_file_can_be_source_and_reference(tmp_path):
    path = save(tmp_path / "a.xlf", xliff2(UNITS))
    texts = read_texts({"copy": f"{path}:source"}, [path], path)
    assert (texts.outputs["copy"], texts.references, texts.source) == (SOURCES, [GERMAN], SOURCES)


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (xliff1([(name, name, text) for name, _, text in UNITS]), "only 0 of its 3 units"),
        (xliff1(UNITS)[:-20], "line 5: not well-formed XML"),
        ("<xliff><file/></xliff>", "no unit to translate"),
    ],
    ids=["other texts", "cut", "empty"],
)
def test_a_file_that_does_not_fit_is_refused(read, output, message):
    with pytest.raises(InputError, match=message):
        read(output, xliff1(UNITS))


def test_xliff_as_a_corpus(tmp_path):
    path, outputs = save(tmp_path / "a.xlf", xliff1(UNITS)), [tmp_path / "en", tmp_path / "de"]
    rest = ["--source-language", "en", "--target-language", "de", "--output", *outputs]
    assert "XLIFF, not TMX" in refusal("corpus", "--format", "tmx", "--input", path, *rest)
    run("corpus", "--format", "segments", "--input", path, path, *rest)
    assert [output.read_text("utf-8").splitlines() for output in outputs] == [SOURCES, GERMAN]
