"""A table of text cells, written as Markdown or LaTeX with every cell staying text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

_NUMERIC = re.compile(r"[<\[]? ?[+\-−]?\d[\d\s.,%/+\-−±\[\]()*]*")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*|~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])")
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': "''"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"−": "$-$", "–": "--", "±": r"$\pm$", "×": r"$\times$", "≥": r"$\geq$", "≤": r"$\leq$"}
    | {"Δ": r"$\Delta$", "κ": r"$\kappa$", "τ": r"$\tau$", "ρ": r"$\rho$"}
)
_WRAP_AT = 45


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    flush_left: bool = False
    """For columns that mix words and figures."""

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold figures, and so are set flush right."""
        if self.flush_left:
            return [False] * len(self.header)
        columns = ([row[index] for row in self.rows] for index in range(len(self.header)))
        return [index > 0 and any(map(_NUMERIC.fullmatch, cells)) for index, cells in enumerate(columns)]

    def without_empty_columns(self) -> "Table":
        kept = [any(row[index] for row in self.rows) for index in range(len(self.header))]
        header, *rows = ([*compress(row, kept)] for row in (self.header, *self.rows))
        return replace(self, header=header, rows=rows)


def true_minus(text: str) -> str:
    """Turn the hyphen of a negative number into a minus sign."""
    return re.sub(r"(?<![^\s(\[])-(?=\d)", "−", text)


def escape_markdown(text: str) -> str:
    escaped = _MARKDOWN_SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"<(?![\d ])", "&lt;", re.sub(r"&(?=#?\w+;)", "&amp;", escaped))


def escape_latex(text: str) -> str:
    return true_minus(" ".join(text.split())).translate(_LATEX)


def to_markdown(table: Table) -> str:
    """The table and its notes, padded so that it also reads well in a terminal."""
    cells = [[escape_markdown(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    layout = list(zip(widths, table.numeric, strict=True))
    cells.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in layout])
    lines = [
        " | ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, (width, right) in zip(row, layout, strict=True)
        )
        for row in cells
    ]
    grid = "\n".join(f"| {line} |" for line in lines)
    return "\n\n".join([grid, *map(escape_markdown, table.notes)]) + "\n"


def to_latex(table: Table) -> str:
    """A float that needs the booktabs and adjustbox packages, and shrinks if it is wider than the text."""
    columns = "".join(
        "p{6cm}" if any(len(row[index]) > _WRAP_AT for row in table.rows) else "r" if right else "l"
        for index, right in enumerate(table.numeric)
    )
    header, *rows = (" & ".join(map(escape_latex, row)) + r" \\" for row in (table.header, *table.rows))
    caption = " ".join([f"{table.title.rstrip('.')}.", *table.notes])
    lines = [
        r"% Needs \usepackage{booktabs,adjustbox}",
        *(r"\begin{table}", r"\centering", r"\begin{adjustbox}{max width=\linewidth}"),
        *(rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        *(r"\end{tabular}", r"\end{adjustbox}", rf"\caption{{{escape_latex(caption)}}}", r"\end{table}"),
    ]
    return "\n".join(lines) + "\n"
