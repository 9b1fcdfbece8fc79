"""Tables as LaTeX, in which every cell stays text. A comment says what it takes to compile each."""

import re
import unicodedata

from mtdisparity.report.tables import Cell, Table, true_minus

ESCAPES = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': "''"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"−": "$-$", "–": "--", "±": r"$\pm$", "×": r"$\times$", "≥": r"$\geq$", "≤": r"$\leq$"}
    | {"▲": r"$\Uparrow$", "△": r"$\uparrow$", "▽": r"$\downarrow$", "▼": r"$\Downarrow$"}
    | {"→": r"$\rightarrow$"}
)
_TRANSLATION = str.maketrans(ESCAPES)
_SYMBOLS = {"Δ": r"$\Delta$", "κ": r"$\kappa$", "τ": r"$\tau$", "ρ": r"$\rho$", "ε": r"$\epsilon$"}
_LONE_SYMBOL = re.compile(rf"\b[{''.join(_SYMBOLS)}]\b")
BEYOND_PDFLATEX = re.compile("[^\n -~À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿČčĚěŁłŒœŘřŠšŽž‘’“”—…·°]")
_WRAP_AT = 45


def escape_latex(text: str) -> str:
    escaped = true_minus(" ".join(text.split())).translate(_TRANSLATION)
    return _LONE_SYMBOL.sub(lambda match: _SYMBOLS[match[0]], escaped)


def to_latex(table: Table) -> str:
    """A float that shrinks if it is wider than the text."""
    columns = "".join(
        "p{6cm}" if any(len(row[index]) > _WRAP_AT for row in table.rows) else "r" if right else "l"
        for index, right in enumerate(table.numeric)
    )
    header = " & ".join(map(escape_latex, table.header)) + r" \\"
    marked = table.marked
    rows = [" & ".join(map(_cell, row, marked)) + r" \\" for row in table.cells]
    caption = " ".join([f"{table.title.rstrip('.')}.", *table.notes])
    lines = [
        *(r"\begin{table}", r"\centering"),
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        *(rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        *(r"\end{tabular}}", rf"\caption{{{escape_latex(caption)}}}", r"\end{table}"),
    ]
    body = "\n".join(lines) + "\n"
    return "".join(f"% {need}\n" for need in _needs(body)) + body


def _cell(cell: Cell, leaves_room: bool) -> str:
    text = rf"\textbf{{{escape_latex(cell)}}}" if cell.best else escape_latex(cell)
    return text + rf"\makebox[0.9em][r]{{{escape_latex(cell.mark)}}}" if leaves_room else text


def _needs(body: str) -> list[str]:
    needs = [r"Needs \usepackage{booktabs,graphicx}"]
    if foreign := BEYOND_PDFLATEX.findall(body):
        widest = max(foreign, key=lambda character: unicodedata.east_asian_width(character) in "WF")
        font = "Noto Serif CJK JP" if unicodedata.east_asian_width(widest) in "WF" else "DejaVu Serif"
        needs.append(f"Needs XeLaTeX or LuaLaTeX, not pdfLaTeX, and a font that has {widest}, such as")
        needs.append(rf"\usepackage{{fontspec}}\setmainfont{{{font}}}")
    return needs
