"""Tables compiled by the engine, and with the preamble, that their own comments ask for."""

import re
import shutil
import subprocess
from itertools import combinations

import pytest

from mtdisparity.display.latex import to_latex
from mtdisparity.display.tables import Cell, Table

pytestmark = pytest.mark.slow
LONG_NAME = "transformer_big_backtranslated_filtered_averaged_checkpoint"
SIGNATURE = (
    "BLEU: nrefs:1|case:mixed|eff:no|tok:ja-mecab-0.996-IPA|smooth:none|version:2.6.0|more:of|the:same"
)


def compile_tables(folder, *tables, options=""):
    """Whatever runs off the page fails."""
    text = "\n".join(tables)
    engine = "xelatex" if "Needs XeLaTeX" in text else "pdflatex"
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    for font in re.findall(r"setmainfont\{(.*)\}", text):
        if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", font]):
            pytest.skip(f"the font {font} is not installed")
    preamble = "\n".join(dict.fromkeys(re.findall(r"^%.*?(\\usepackage.*)", text, re.MULTILINE)))
    body = "\n\\clearpage\n".join(tables)
    # At this level, a letter that the font lacks is an error.
    start = rf"\documentclass[{options}]{{article}}\tracinglostchars=3"
    (folder / "t.tex").write_text(
        f"{start}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}", "utf-8"
    )
    done = subprocess.run([engine, "-interaction=nonstopmode", "t.tex"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    log = (folder / "t.log").read_text("utf-8", errors="replace")
    assert re.findall(r"Float too large.*|Overfull .*", log) == []
    return engine


def test_a_studys_tables_compile_with_pdflatex(tmp_path, judged):
    tables = [path.read_text("utf-8") for path in sorted(judged.folder.glob("tables/*.tex"))]
    latin = [table for table in tables if "Needs XeLaTeX" not in table]
    assert latin == tables
    accents = to_latex(Table("Δ", ["Čech", "κ"], [["Müller–Łoza", Cell("−1.5", True, -2)]]))
    assert compile_tables(tmp_path, *latin, accents) == "pdflatex"


@pytest.mark.parametrize("label", ["Δοκιμή-κ", "提案手法（ベース）", "Система"])
def test_other_scripts_name_the_engine_that_compiles_them(tmp_path, label):
    table = to_latex(Table("Results", ["System", "τ"], [[label, Cell("0.5", True, 2)]]))
    assert f"\n{label[:4]}" in table
    assert compile_tables(tmp_path, table) == "xelatex"


@pytest.mark.parametrize("options", ["10pt", "12pt", "11pt,twocolumn"])
def test_long_tables_and_captions_stay_on_their_pages(tmp_path, options):
    names = [f"{LONG_NAME}{number}" for number in range(100)]
    notes = [SIGNATURE, f"Broken: {', '.join(names)}.", *(f"Warning {n}: {SIGNATURE}" for n in range(30))]
    pairs = [[f"S{a}", f"S{b}", Cell("+1.50", significance=2)] for a, b in combinations(range(15), 2)]
    tables = [
        Table("Systems", ["System", "BLEU"], [[name, "25.40"] for name in names], notes),
        Table("Pairs", ["System", "Against", "HUMAN"], pairs, ["A note of some length. " * 28]),
        Table("Very many", ["Row", "Score"], [[f"Row {number}", "1"] for number in range(2500)]),
        Table(f"Gains over {LONG_NAME}", ["Feature", *names[:3]], [["LM", "1", "2", "3"]]),
        Table("One tall row", ["Text"], [["A whole document in a cell. " * 200]]),
    ]
    texts = list(map(to_latex, tables))
    compile_tables(tmp_path, *texts, options=options)
    for table, text in zip(tables, texts, strict=True):
        assert text.count(r"\caption") == 1
        assert text.count(" \\\\\n") == len(table.rows) + text.count(r"\toprule")
    assert texts[0].count("Warning") == 30


def test_text_without_spaces_wraps_in_cells_and_captions(tmp_path):
    sentence = "ポンプは定格圧力を超えてはならず、常に監視される。" * 8
    assert compile_tables(tmp_path, to_latex(Table(sentence, ["Text"], [[sentence]]))) == "xelatex"


def test_a_label_refers_to_its_table_however_many_pages_that_takes(tmp_path):
    long = Table("Long", ["Row"], [["a"]] * 100, label="tab:long")
    compile_tables(tmp_path, to_latex(long), to_latex(Table("Next", ["Row"], [["a"]], label="tab:5% {x}")))
    labels = re.findall(r"newlabel\{(.*?)\}\{\{(\d+)", (tmp_path / "t.aux").read_text("utf-8"))
    assert labels == [("tab:long", "1"), ("tab:5---x-", "2")]
