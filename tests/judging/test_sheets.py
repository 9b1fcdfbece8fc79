import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from judging_lab import Site, careful_answer, filled, output, save, texts
from lxml.etree import SerialisationError

from mtdisparity.cli import main
from mtdisparity.judging.database import fingerprint
from mtdisparity.judgments.aggregate import HumanSettings, score_votes
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS, read_votes


def human(lab):
    return list(score_votes(lab.votes(), HumanSettings())["human"])


@pytest.fixture
def rows(lab):
    lab.draw()
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    return filled()


def test_xlsx_sheets_come_back_as_votes(lab):
    lab.draw("--judges", 2, "--damaged-checks", 2)
    lab.run("judge-export", "--output", "sheets")
    paths = sorted(Path("sheets").glob("*.xlsx"))
    for path in paths:
        book = openpyxl.load_workbook(path)
        for _, _, a, b, better in book["Items"].iter_rows(min_row=2):
            better.value = careful_answer(a.value, b.value)
        book.save(path)
    for _ in range(2):
        lab.run("judge-import", *paths)
        assert (len(lab.votes()), human(lab)) == (2 * 15 + 5, [25])


@pytest.mark.parametrize("name", ["judge-1.xlsx", "judge-1.csv"])
def test_a_sheet_saved_by_libreoffice(lab, name):
    """This test's own sheet, with careful answers, as LibreOffice Calc 7.4.7 saved it in each format."""
    source, outputs = texts()
    lab.write(["=1+1", '"인용", she said; 007', "-3", "1/2", *source[4:]], outputs)
    lab.draw("--judges", 1)
    lab.run("judge-export", "--output", "sheets")
    lab.run("judge-import", Path(__file__).parent / "stored/libreoffice" / name)
    assert (len(lab.votes()), human(lab)) == (20, [25])


def test_sheets_are_blind_and_the_same_every_time(lab):
    lab.draw()
    for file_format in ("csv", "xlsx"):
        for folder in ("one", "two"):
            lab.run("judge-export", "--output", folder, "--format", file_format, "--database", f"{folder}.db")
    assert all(path.read_bytes() == Path("two", path.name).read_bytes() for path in Path("one").iterdir())
    with zipfile.ZipFile("one/judge-1.xlsx") as book:
        content = b"".join(map(book.read, book.namelist())) + Path("one/judge-1.csv").read_bytes()
        assert {entry.date_time[0] for entry in book.infolist()} == {1980}
    assert not re.search(b"newcomer|incumbent|dcterms:modified", content)


def test_text_is_never_a_formula(lab):
    risky = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "#N/A", "bell\x07\ufffe\uffff"]
    lab.write(risky, {"old": risky, "new": [f"{text}!" for text in risky]})
    lab.draw()
    lab.run("judge-export", "--output", "sheets")
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    cells = [cell for row in openpyxl.load_workbook("sheets/judge-1.xlsx")["Items"]["B:D"] for cell in row]
    assert {cell.data_type for cell in cells} == {"s"}
    assert set(risky[:5]) < {cell.value for cell in cells}
    assert not any(cell.startswith(tuple("=+-@")) for row in filled() for cell in row)
    lab.run("judge-import", save(filled()))
    assert len(lab.votes()) == 6


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda rows: rows, {"delimiter": ";", "encoding": "utf-16"}),
        (lambda rows: [["My answers"], [], rows[0], *sorted(rows[1:]), []], {"delimiter": "\t"}),
        (lambda rows: [[row[4].title(), row[0].upper()] for row in rows], {}),
        (
            lambda rows: [
                [*row[:4], row[4].replace("A", " ａ").replace("B", "B is better.")] for row in rows
            ],
            {},
        ),
        (lambda rows: [rows[0], *([row[0], "??", "??", "??", row[4]] for row in rows[1:])], {}),
        (lambda rows: rows + rows, {}),
    ],
)
def test_sheets_as_people_save_them(lab, rows, change, options):
    lab.run("judge-import", save(change(rows), **options))
    assert (len(lab.votes()), human(lab)) == (20, [25])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row, other: [*row[:4], "1"], "the answer '1' is not A, B or tie"),
        (lambda row, other: [*row[:4], "A?"], "the answer 'A?' is not A, B or tie"),
        (lambda row, other: ["i123", *row[1:]], "the item 'i123' is on no sheet"),
        (lambda row, other: [row[0], *other[1:]], "the texts are another item's"),
        (lambda row, other: [*row[:2], row[3], row[2], row[4]], "the texts are another item's"),
        (
            lambda row, other: [*other[:4], "tie"],
            "judge-1 answered this item differently in filled.csv, line 2",
        ),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_saved(lab, rows, capsys, change, message):
    rows[9] = change(rows[9], rows[1])
    assert main(["judge-import", save(filled("judge-2"), "good.csv"), save(rows)]) == 1
    assert f"filled.csv, line 10: {message}" in capsys.readouterr().err
    assert lab.votes() == []


def test_an_empty_sheet_is_refused_and_a_partial_one_leaves_the_rest_to_export(lab, rows, capsys):
    assert main(["judge-import", "sheets/judge-1.csv"]) == 1
    assert "no answers found" in capsys.readouterr().err
    lab.run("judge-import", save([*rows[:11], *([*row[:4], ""] for row in rows[11:])]))
    lab.run("judge-export", "--output", "rest", "--format", "csv")
    assert filled(folder="rest")[1:] == rows[11:]


def test_an_export_never_overwrites_answers(lab, rows, capsys):
    content = Path(save(rows, "sheets/judge-1.csv")).read_bytes()
    assert main(["judge-export", "--output", "sheets", "--format", "csv"]) == 1
    assert "may hold answers" in capsys.readouterr().err
    assert Path("sheets/judge-1.csv").read_bytes() == content


def test_a_second_copy_needs_a_name_or_replace(lab, rows, capsys):
    lab.run("judge-import", save(rows))
    ties = save([rows[0], *([*row[:4], "tie"] for row in rows[1:])])
    assert main(["judge-import", ties]) == 1
    assert "--replace" in capsys.readouterr().err
    lab.run("judge-import", ties, "--judge", "second")
    assert (len(lab.votes()), human(lab)) == (35, [25])
    lab.run("judge-import", ties, "--replace")
    assert (len(lab.votes()), human(lab)) == (35, [0])


def test_a_crowd_batch_with_its_own_column_names(lab, rows):
    batch = [[worker, row[0], row[4]] for worker in ("W1", "W2") for row in rows[1:]]
    save([["WorkerId", "Input.item", "Answer.better"], *batch])
    columns = [
        "--item-column",
        "Input.item",
        "--answer-column",
        "Answer.better",
        "--judge-column",
        "WorkerId",
    ]
    lab.run("judge-import", "filled.csv", *columns)
    assert {vote.judge for vote in lab.votes()} == {"W1", "W2", IDENTICAL_OUTPUTS}


def test_a_late_sheet_stays_tied_to_the_texts_that_it_showed(lab, rows, caplog):
    source, outputs = texts()
    lab.write(source, outputs | {"newcomer": [output(number, "new") for number in range(1, 21)]})
    lab.draw()
    lab.run("judge-import", save(rows))
    assert "15 of 15 answer(s) will not count: their texts have changed" in caplog.text
    late = lab.votes()
    lab.write(source, outputs)
    assert late == [vote for vote in lab.votes() if vote.judge != IDENTICAL_OUTPUTS]


def test_model_labelled_votes_are_marked_and_hold_no_text(lab, rows, capsys):
    sheets = [save(filled(f"judge-{number}"), f"pass-{number}.csv") for number in (1, 2, 3)]
    lab.run("judge-import", *sheets, "--kind", "model", "--votes", "model.csv")
    votes = read_votes(Path("model.csv"))
    assert len(votes) == 3 * 15 + 5
    assert {vote.judge_kind for vote in votes} == {"model"}
    assert {vote.judge for vote in votes} == {IDENTICAL_OUTPUTS, *(f"model-judge-{n}" for n in (1, 2, 3))}
    assert not re.search("Sentence|원문", Path("model.csv").read_text("utf-8"))
    assert main(["judge-import", "pass-1.csv", "--judge", "model-judge-1"]) == 1
    assert "is a model judge" in capsys.readouterr().err
    assert main(["judge-import", "pass-1.csv", "--kind", "model", "--judge", "judge-9"]) == 1
    assert "links give to people" in capsys.readouterr().err
    for kind, left in (("model", 2), ("human", 5)):
        lab.run("judge-export", "--output", kind, "--format", "csv", "--kind", kind)
        assert len(list(Path(kind).glob("*.csv"))) == left


def test_sheets_come_home_while_there_are_no_results(lab, rows):
    Path("results").rename("away")
    lab.run("judge-import", save(rows), "--database", "judging/lab.sqlite")
    Path("away").rename("results")
    assert human(lab) == [25]


def test_a_sheet_carries_its_kind(lab, capsys, caplog):
    lab.draw()
    lab.run("judge-export", "--output", "sheets", "--format", "csv", "--kind", "model")
    only_answers = save([[row[0], row[4]] for row in filled()])
    assert main(["judge-import", only_answers, "--kind", "human"]) == 1
    assert "exported with --kind model" in capsys.readouterr().err
    lab.run("judge-import", only_answers)
    assert "15 answer(s) saved as model-judge-1 (model-labelled)" in caplog.text
    assert {vote.judge_kind for vote in lab.votes()} == {"model"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([], ["--judge", "Anna"]),
        (["--judge", "Anna"], []),
        (["--judge", "Anna"], ["--judge", "anna"]),
        (["--kind", "model"], []),
    ],
)
@pytest.mark.parametrize("begun", [1, 8])
def test_one_sheet_does_not_count_under_two_names(lab, rows, capsys, first, second, begun):
    lab.run("judge-import", save(rows[: begun + 1]), *first)
    assert main(["judge-import", save(rows), *second]) == 1
    assert f"{begun} of these {begun} answers are saved under" in capsys.readouterr().err
    lab.run("judge-import", save(rows), *second, "--another-person")
    assert sum(vote.judge != IDENTICAL_OUTPUTS for vote in lab.votes()) == begun + 15


@pytest.mark.parametrize("order", [1, -1])
def test_a_batch_does_not_count_with_and_without_its_workers_names(lab, rows, capsys, order):
    batch = save([[*row, f"W{number % 4}" if number else "worker"] for number, row in enumerate(rows)])
    first, second = ([], ["--judge-column", "worker"])[::order]
    lab.run("judge-import", batch, *first)
    assert main(["judge-import", batch, *second]) == 1
    assert "these 15 answers are saved under" in capsys.readouterr().err


@pytest.mark.parametrize("changed", [1, 5])
def test_a_corrected_sheet_under_another_name_is_refused(lab, rows, capsys, changed):
    lab.run("judge-import", save(rows))
    for row in rows[1 : changed + 1]:
        row[4] = "A" if row[4] == "tie" else "tie"
    assert main(["judge-import", save(rows), "--judge", "Anna"]) == 1
    refusal = capsys.readouterr().err
    assert f"{15 - changed} of these 15 answers are saved under judge-1" in refusal
    assert "--another-person" in refusal
    lab.run("judge-import", save(rows), "--judge", "Anna", "--another-person")


def test_the_workflow_notices_votes_that_turn_out_to_be_a_models(lab, rows):
    lab.run("judge-import", save(rows), "--judge", "gpt")
    as_human = fingerprint(Path("judging/lab.sqlite"))
    lab.run("judge-import", "--undo", 1)
    lab.run("judge-import", save(rows), "--judge", "gpt", "--kind", "model")
    assert fingerprint(Path("judging/lab.sqlite")) != as_human


def test_a_sheet_that_came_back_under_a_name_is_not_asked_again(lab, rows):
    lab.run("judge-import", save(rows), "--judge", "Anna")
    lab.write(*texts(24))
    lab.draw()
    lab.run("judge-export", "--output", "more", "--format", "csv")
    assert [len(filled(f"judge-{number}", "more")[1:]) for number in (1, 2)] == [3, 18]


def test_spellings_of_a_name_are_one_judge(lab, rows, caplog):
    for name in ("Zoë Meier", " Zoe\u0308\u00a0 Meier"):
        lab.run("judge-import", save(rows), "--judge", name)
    assert {vote.judge for vote in lab.votes()} == {"Zoë Meier", IDENTICAL_OUTPUTS}
    assert "0 answer(s) saved as Zoë Meier (HUMAN); 15 were there already" in caplog.text
    lab.run("judge-import", save(filled("judge-2")), "--judge", "ZOË MEIER")
    assert "differ only in letter case" in caplog.text


def test_imports_are_taken_back_latest_first(lab, rows, capsys, caplog):
    lab.run("judge-import", save(rows[:6]))
    partial = lab.votes()
    lab.run(
        "judge-import", save([rows[0], *([*row[:4], "tie"] for row in rows[1:])], "ties.csv"), "--replace"
    )
    assert "15 answer(s) saved as judge-1 (HUMAN), 5 in place of earlier ones" in caplog.text
    assert "--undo 2" in caplog.text
    for number, message in (
        (1, "take that one back first"),
        (9, "2: 15 answer(s) of judge-1, from ties.csv"),
    ):
        assert main(["judge-import", "--undo", str(number)]) == 1
        assert message in capsys.readouterr().err
    lab.run("judge-import", "--undo", 2)
    assert lab.votes() == partial
    lab.run("judge-import", "--undo", 1)
    assert lab.votes() == []


def test_taking_an_import_back_spares_what_the_judge_has_since_answered_on_the_page(lab, rows):
    lab.run("judge-import", save(rows[:6]))
    site = Site(lab.draw())
    site.client.delete(f"{site.link('judge-1')}/votes/{site.state()['last']}")
    site.work(limit=5)
    lab.run("judge-import", "--undo", 1)
    assert site.state()["done"] == 1


def test_an_import_says_whose_answers_are_excluded(lab, rows, caplog):
    lab.draw("--excluded", "judge-1")
    lab.run("judge-import", save(rows))
    assert "the answers of judge-1 will not count" in caplog.text


@pytest.mark.parametrize("text", ["x" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_text_too_long_for_a_cell_is_refused_and_whole_in_csv(lab, capsys, text):
    lab.write(["one"], {"old": [text], "new": ["short"]})
    lab.draw()
    assert main(["judge-export", "--output", "sheets"]) == 1
    assert "segment 1 is longer than the limit of 32,767" in capsys.readouterr().err
    assert not Path("sheets").exists()
    lab.run("judge-export", "--output", "sheets", "--format", "csv")
    assert text in filled()[1]


def test_a_full_scratch_folder_is_named(lab, capsys, monkeypatch):
    def fail(*_):
        raise SerialisationError("IO_ENOSPC")

    lab.draw()
    monkeypatch.setattr(openpyxl.Workbook, "save", fail)
    assert main(["judge-export", "--output", "sheets"]) == 1
    assert "make room, or set TMPDIR" in capsys.readouterr().err


def test_cells_read_in_the_direction_of_their_language(lab):
    lab.write(["A new iPhone"], {"old": ["iPhone جديد"], "new": ["هاتف جديد"]}, target_language="ar")
    lab.draw()
    lab.run("judge-export", "--output", "sheets")
    cells = openpyxl.load_workbook("sheets/judge-1.xlsx")["Items"]["B2:D2"][0]
    layouts = [(cell.alignment.readingOrder, cell.alignment.horizontal) for cell in cells]
    assert layouts == [(1, "left"), (2, "right"), (2, "right")]
