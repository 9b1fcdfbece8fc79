"""Errors as a localization engineer meets them, each beside sound translations that look much like it."""

import pytest

from mtdisparity.checks.base import Given
from mtdisparity.checks.registry import run_checks
from mtdisparity.errors import InputError
from mtdisparity.metrics.base import Texts
from mtdisparity.study.glossaries import read_glossary

FILES = "{n, plural, one {# file} other {# files}} of {user}"
GENDER = "{g, select, male {He} female {She} other {They}} left"
LINK = 'Read <a href="/terms" title="Terms">the terms</a>.'
SOURCE = "The committee will meet again on Friday to discuss the budget for next year."
GERMAN = "Der Ausschuss tagt am Freitag erneut, um den Haushalt für das nächste Jahr zu beraten."


def findings(source, output, language="de", reference=None, glossary=()):
    texts = Texts(
        {"new": [output]}, [[reference]] if reference else [], [source] if source else (), "none", glossary
    )
    return {name: found for name, found in run_checks(Given(texts, "", language))["new"].items() if found}


@pytest.mark.parametrize(
    ("source", "sound", "broken"),
    [
        ("Hello, %s!", "Hallo, %s!", ["Hallo, % s!", "Hallo!", "Hallo, %d!", "Hallo, %s %s!", "Hallo, ％s!"]),
        ("%s has %d files", "%2$d Dateien hat %1$s", ["%d Dateien hat %s", "%1$s hat %1$d Dateien"]),
        ("%(name)s left", "%(name)s ging", ["%(Name)s ging", "%(name) ging"]),
        ("%@ paid %.2f, %lld times", "%@ zahlte %.2f, %lld mal", ["%@ zahlte %,2f, %lld mal"]),
        ("Copy %1 to %2", "Nach %2 kopiere %1", ["Kopiere %1 nach %1"]),
        ("Hi {name}, {0:N2}", "Hi {name}: {0:N2}", ["Hi {Name}, {0:N2}", "Hi {name, {0:N2}", "Hi {name}"]),
        ("Hi {{ user.name }}", "Hallo {{user.name}}", ["Hallo {user.name}", "Hallo {{ Nutzer.name }}"]),
        (
            "See ${path} or $HOME",
            "Sieh ${path} oder $HOME",
            ["Sieh {path} oder $HOME", "Sieh ${path} oder $HEIM"],
        ),
        ("Save the file", "Datei speichern", ["Datei {0} speichern", "<b>Datei</b> speichern"]),
        ("100% sure, 5% off", "100%ig sicher, 5 % ab", []),
        (
            FILES,
            "{n, plural, one {# plik} few {# pliki} many {# plików} other {# pliku}} {user}",
            [
                FILES.replace(*change)
                for change in [("plural", "Plural"), ("other", "andere"), ("#", ""), ("}} ", "} ")]
            ],
        ),
        (
            GENDER,
            "{g, select, male {Er} female {Sie} other {Man}} ging",
            [GENDER.replace("female", "weiblich")],
        ),
        (
            LINK,
            "Lies <a title='AGB' href='/terms'>die AGB</a>.",
            [LINK.replace("/terms", "/agb"), LINK.replace("</a>", ""), LINK.replace("</a>", "</ a>")],
        ),
        (
            "<b>On</b><br/>now",
            "<b>An</b><br />jetzt",
            ["</b>An<b><br/>jetzt", "&lt;b&gt;An&lt;/b&gt;<br/>jetzt"],
        ),
        ("Go to https://x.org/help.", "Zu (https://x.org/help)!", ["Zu https://x.org/hilfe."]),
        ("Ask help@x.org, @sam", "Frag @sam, help@x.org", ["Frag hilfe@x.org, @sam", "Frag help@x.org, Sam"]),
    ],
)
def test_a_placeholder_must_stay_as_it_is(source, sound, broken):
    assert findings(source, sound) == {}
    for output in broken:
        assert "placeholder" in findings(source, output), output
        assert "placeholder" in findings("", output, reference=sound), output


@pytest.mark.parametrize(
    ("source", "language", "sound", "broken"),
    [
        ("Take 2.5 mg", "de", ["Nimm 2,5 mg", "Nimm 2,50 mg"], ["Nimm 25 mg", "Nimm 5,2 mg", "Nimm mg"]),
        ("It costs 1,234.50", "fr", ["Il coûte 1 234,50", "Il coûte 1'234.5"], ["Il coûte 123 450"]),
        ("We sold 1,500", "de", ["Verkauft: 1.500", "Verkauft: 1500"], ["Verkauft: 1,5", "Verkauft: 15.000"]),
        ("Wait 3 days", "de", ["Warte drei Tage"], ["Warte vier Tage", "Warte 8 Tage", "Warte 3,5 Tage"]),
        ("Wait 30 days", "de", ["Warte dreißig Tage", "Warte dreissig Tage"], ["Warte vierzig Tage"]),
        ("2 days left", "tr", ["İki gün kaldı"], ["Üç gün kaldı"]),
        ("In 25 cities", "ru", ["В двадцати пяти городах"], ["В двадцати городах"]),
        ("All 25 rooms", "ar", ["كل ٢٥ غرفة"], ["كل ٥٢ غرفة"]),
        ("Pay 150,000", "hi", ["१,५०,००० दें", "1.5 लाख दें"], ["15 लाख दें"]),
        (
            "1.5 million users",
            "ja",
            ["150万人の利用者", "１５０万人の利用者"],
            ["15万人の利用者", "1.5万人の利用者"],
        ),
        ("35,000 yen", "ja", ["3万5000円です", "3万5千円です", "三万五千円です"], ["3万500円です"]),
        ("5 million euros", "de", ["5 Mio. Euro", "5.000.000 Euro"], ["50 Millionen Euro"]),
        ("Open at 3:30 pm", "de", ["Ab 15:30 Uhr", "Ab 15.30 Uhr"], ["Ab 16:30 Uhr", "Ab 15:20 Uhr"]),
        ("Due 03/12/2024", "de", ["Bis 12.03.2024", "Bis 12. März 2024"], ["Bis 12.03.2025"]),
        ("3월 5일까지", "en", ["By March 5"], ["By March 6"]),
        ("Drive 10 miles", "de", ["Fahre 16 km"], ["Fahre 100 Meilen"]),
        ("Store at -18 °C", "de", ["Bei −18 °C lagern", "Bei minus 18 °C lagern"], ["Bei 18 °C lagern"]),
        ("Version 2.1.3", "de", ["Fassung 2.1.3"], ["Fassung 2.3.1"]),
        ("Louis the 14th", "de", ["Ludwig XIV."], ["Ludwig XVI."]),
    ],
)
def test_a_number_may_change_its_form_but_not_its_value(source, language, sound, broken):
    for output in sound:
        assert findings(source, output, language) == {}, output
    for output in broken:
        assert list(findings(source, output, language)) == ["number"], output
        assert list(findings(source, output, language, sound[0])) == ["number"] or not any(
            map(str.isdigit, sound[0])
        ), output


def test_a_finding_says_what_changed_and_where():
    [changed] = findings("Take 2.5 mg", "Nimm 25 mg")["number"]
    [lost] = findings("Hello, %s!", "Hallo!")["placeholder"]
    assert changed == (0, "“2.5” became “25”", 5, 7, "target")
    assert lost == (0, "“%s” is lost", 7, 9, "source")


def test_what_the_reference_does_too_is_no_error():
    assert findings("The FTSE 250 firm, @sam", "Die Firma, Sam", reference="Das Unternehmen, Sam") == {}


@pytest.mark.parametrize(
    ("term", "target", "source", "sound", "broken"),
    [
        (
            "account",
            "Konto",
            "Close both accounts",
            ["Beide Konten zu", "Nutzerkonto zu"],
            ["Die Kontrolle zu"],
        ),
        ("book", "Buch", "Two books", ["Zwei Bücher"], ["Zwei Bände"]),
        ("account", "účet", "From the account", ["Z účtu"], ["Z konta"]),
        (
            "hard disk",
            "жёсткий диск",
            "On the hard disk",
            ["На жестком диске"],
            ["На винчестере", "На этом диске"],
        ),
        ("volume", "ボリューム", "Delete the volume", ["ボリュームを削除"], ["音量を削除"]),
        ("볼륨", "volume", "볼륨을 삭제", ["Delete volumes"], ["Delete the disk"]),
        ("port", "Anschluss", "Report to the portal", ["Melde es dem Portal"], []),
        ("name", "Bezeichnung", "Hi {name}", ["Hallo {name}"], []),
    ],
)
def test_a_term_may_be_inflected(term, target, source, sound, broken):
    for output in sound + broken:
        found = findings(source, output, "", glossary=[(term, target)])
        assert list(found) == ["term"] * (output in broken), output


def test_a_longer_term_and_a_second_translation_count():
    glossary = [("key", "Schlüssel"), ("key", "Taste"), ("key figure", "Kennzahl")]
    assert findings("A key figure", "Eine Kennzahl", glossary=glossary) == {}
    assert findings("Press a key", "Drücke eine Taste", glossary=glossary) == {}


@pytest.mark.parametrize(
    "content",
    [
        b"account\tKonto\nhard disk\tFestplatte\n",
        b"\xef\xbb\xbfSource term;Target term;Note\r\naccount;Konto;\r\n;;\r\nhard  disk;Festplatte\r\nnew;;",
        b"de,en\nKonto,account\nFestplatte,hard disk\n",
        b"en,fr,de\naccount,compte,Konto\nhard disk,disque dur,Festplatte\n",
        "term,translation\naccount,Konto\nhard disk,Festplatte\n".encode("utf-16"),
    ],
)
def test_a_glossary_is_read_as_people_save_it(tmp_path, content):
    (path := tmp_path / "terms.csv").write_bytes(content)
    assert read_glossary(path, target_language="de") == (("account", "Konto"), ("hard disk", "Festplatte"))


@pytest.mark.parametrize(
    ("content", "cause"), [("a\nb\n", "no terms"), ("en,fr,de\na,b,c\n", "several languages")]
)
def test_a_glossary_that_is_unclear_is_refused(tmp_path, content, cause):
    (path := tmp_path / "terms.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_glossary(path)


@pytest.mark.parametrize("reference", [None, GERMAN])
@pytest.mark.parametrize(
    ("output", "check"),
    [
        ("I'm sorry, but I can't assist with that request.", "refusal"),
        ("Es tut mir leid, ich kann diesen Text nicht übersetzen.", "refusal"),
        ("As an AI language model, I do not discuss budgets.", "refusal"),
        (f"Here is the translation: {GERMAN}", "commentary"),
        (f"Gerne! Hier ist die Übersetzung: {GERMAN}", "commentary"),
        (f"{GERMAN} Let me know if you need anything else!", "commentary"),
        (f"{GERMAN} (Note: Haushalt also means household.)", "commentary"),
        (f"{GERMAN} (Wörtlich übersetzt aus dem Englischen.)", "commentary"),
        ("Der Ausschuss tagt am Freitag erneut, to discuss the budget for next year.", "untranslated"),
        (
            "De commissie komt vrijdag opnieuw bijeen om de nieuwe begroting te bespreken.",
            "wrong_language",
        ),
        (f"{GERMAN}<|im_end|>", "leftover"),
        (f"&quot;{GERMAN}&quot;", "leftover"),
        (f"{GERMAN} Schön.".encode().decode("cp1252"), "leftover"),
    ],
)
def test_how_language_models_fail(output, check, reference):
    assert list(findings(SOURCE, output, reference=reference)) == [check]


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("Sorry, I can't help you with that.", "Tut mir leid, ich kann dir dabei nicht helfen."),
        ("Translation: the art of loss", "Übersetzung: die Kunst des Verlusts"),
        ("Save it first. Note: this is slow.", "Zuerst speichern. Hinweis: Das dauert."),
        ('He sang "we are never getting back together".', "Er sang „we are never getting back together“."),
    ],
)
def test_a_segment_may_itself_say_such_things(source, output):
    assert findings(source, output) == {}


def test_korean_words_that_a_decoder_ran_together_are_untranslated():
    found = findings("변경하는 과정에서 무엇인가", "パスワードが変更される과정무엇がおかしい。", "ja")
    assert [one.reason for one in found["untranslated"]] == ["“과정무엇” is not translated"]


def test_a_close_language_and_the_other_chinese_are_wrong():
    russian = "Комитет снова соберётся в пятницу, чтобы обсудить бюджет на следующий год."
    assert list(findings(SOURCE, russian, "uk")) == ["wrong_language"]
    assert list(findings("The library opens early.", "这个图书馆开门很早。", "zh-TW")) == ["wrong_script"]
    assert findings("The library opens early.", "這個圖書館開門很早。", "zh-TW") == {}
