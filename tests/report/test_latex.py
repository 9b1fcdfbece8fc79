"""Tables compiled by the engine, and with the preamble, that their own comments ask for."""

import re
import shutil
import subprocess

import pytest

from mtdisparity.report.latex import to_latex
from mtdisparity.report.tables import Cell, Table


def compile_tables(folder, *tables):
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
    start = r"\documentclass{article}\tracinglostchars=3"
    (folder / "t.tex").write_text(
        f"{start}\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}", "utf-8"
    )
    done = subprocess.run([engine, "-interaction=nonstopmode", "t.tex"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
    return engine


def test_a_studys_tables_compile_with_pdflatex(tmp_path, judged):
    tables = [path.read_text("utf-8") for path in sorted(judged.folder.glob("tables/*.tex"))]
    latin = [table for table in tables if "Needs XeLaTeX" not in table]
    assert len(latin) >= len(tables) - 1, "only the examples of blind spots hold other letters"
    accents = to_latex(Table("Δ", ["Čech", "κ"], [["Müller–Łoza", Cell("−1.5", True, -2)]]))
    assert compile_tables(tmp_path, *latin, accents) == "pdflatex"


@pytest.mark.parametrize("label", ["Δοκιμή-κ", "提案手法（ベース）", "Система"])
def test_other_scripts_name_the_engine_that_compiles_them(tmp_path, label):
    table = to_latex(Table("Results", ["System", "τ"], [[label, Cell("0.5", True, 2)]]))
    assert f"\n{label[:4]}" in table
    assert compile_tables(tmp_path, table) == "xelatex"
