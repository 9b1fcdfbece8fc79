"""A comparison as `compare` prints it for a reader: in a terminal, in a comment, or in a notebook."""

import re
import shutil
import textwrap
from collections.abc import Sequence

from markupsafe import Markup

from mtdisparity.display.tables import Table, display_width, escape_markdown, to_markdown
from mtdisparity.report.brief import brief_table
from mtdisparity.report.changes import worst_segments_markdown
from mtdisparity.report.notes import left_out
from mtdisparity.report.results import Results
from mtdisparity.report.summary import verdict_markdown
from mtdisparity.report.verdict import verdict

WIDEST = 110


def as_text(results: Results, gate: Sequence[str] = ()) -> str:
    """The answer, and then one table. `gate` is the gate's outcome, with its sentences."""
    found, table = verdict(results), brief_table(results)
    lines = [
        _wrap(line.text, "- ") + (f"\n    {line.command}" if line.command else "") for line in found.lines
    ]
    notes = list(table.notes)
    if not results.sets:
        notes += left_out(results.study.judgments)
        if scores := results.study.scores.get(found.metric):
            notes.append(
                f"{scores.label}: {scores.summary(results.study.baseline)['signatures'][scores.name]}"
            )
    blocks = [
        [_wrap(found.answer), *lines],
        [*gate[:1], *(_wrap(sentence, "- ") for sentence in gate[1:])],
        [_grid(table)],
        list(map(_wrap, notes)),
        list(map(_wrap, results.warnings)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def as_markdown(results: Results, gate: Sequence[str] = ()) -> str:
    """A short comment for a pull request."""
    found = verdict(results.for_sharing())
    blocks = [
        *(f"**{outcome}**" for outcome in gate[:1]),
        "\n".join(f"- {escape_markdown(sentence)}" for sentence in gate[1:]),
        verdict_markdown(found),
        to_markdown(brief_table(results)).rstrip(),
        *map(escape_markdown, results.warnings),
        worst_segments_markdown(results, found),
    ]
    return "\n\n".join(filter(None, blocks))


def as_html(results: Results) -> str:
    """A fragment with no styles of its own, which a notebook shows as it does a frame."""
    found, table = verdict(results), brief_table(results)
    rows = [Markup().join(Markup("<th>{}</th>").format(heading) for heading in table.header)]
    rows += [
        Markup().join(Markup("<td>{} {}</td>").format(cell, cell.mark) for cell in row) for row in table.cells
    ]
    parts = [
        Markup("<p><b>{}</b></p>").format(found.answer),
        Markup("<ul>{}</ul>").format(
            Markup().join(Markup("<li>{}</li>").format(s) for s in found.sentences[1:])
        ),
        Markup("<table>{}</table>").format(Markup().join(Markup("<tr>{}</tr>").format(row) for row in rows)),
        *(Markup("<p><small>{}</small></p>").format(note) for note in [*table.notes, *results.warnings]),
    ]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _grid(table: Table) -> str:
    marked = table.marked
    lines = [[f"{title}  " if room else title for title, room in zip(table.header, marked, strict=True)]]
    lines += [
        [f"{c} {c.mark or ' '}" if room else c for c, room in zip(row, marked, strict=True)]
        for row in table.cells
    ]
    widths = [max(map(display_width, column)) for column in zip(*lines, strict=True)]
    return "\n".join(_padded(line, widths) for line in lines)


def _padded(cells: Sequence[str], widths: Sequence[int]) -> str:
    """Names are set flush left, and figures flush right."""
    gaps = [" " * (width - display_width(cell)) for cell, width in zip(cells, widths, strict=True)]
    return "  ".join([cells[0] + gaps[0], *map(str.__add__, gaps[1:], cells[1:])]).rstrip()


def _wrap(text: str, bullet: str = "") -> str:
    width = min(WIDEST, max(40, shutil.get_terminal_size((WIDEST, 0)).columns))
    unbroken = re.sub(r"(?<=\bp) ([<=]) (?=\d)", "\xa0\\1\xa0", text)
    return textwrap.fill(
        unbroken,
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    ).replace("\xa0", " ")
