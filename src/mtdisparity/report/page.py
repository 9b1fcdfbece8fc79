"""report.html: the tables, the figures and the explorer in one file that needs no network."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mtdisparity.io.files import write_lines
from mtdisparity.io.tidy import read_tsv
from mtdisparity.report.explorer import packed_data
from mtdisparity.report.latex import to_latex
from mtdisparity.report.provenance import Provenance
from mtdisparity.report.results import Results
from mtdisparity.report.summary import all_tables
from mtdisparity.report.tables import to_markdown
from mtdisparity.report.verdict import verdict
from mtdisparity.report.wording import counted, file_stem, kind_notes

_FOLDER = Path(__file__).parent
_SCRIPTS = ("elements.js", "comparison.js", "difference.js", "bubbles.js", "segments.js", "explorer.js")


def write_page(results: Results, figures: Path, provenance: Provenance | None, output: Path) -> None:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"latex": to_latex, "markdown": to_markdown, "data_url": _data_url}
    environment.globals |= {"stem": file_stem, "counted": counted}
    page = environment.get_template("report.html").render(
        results=results,
        study=results.study,
        findings=verdict(results),
        notes=kind_notes(*results.kinds),
        tables=all_tables(results),
        figures=dict(_figures(figures)),
        provenance=provenance,
        data=packed_data(results),
        style=_static("report.css"),
        script=Markup("\n").join(map(_static, _SCRIPTS)),
    )
    write_lines(output, [page])


def _figures(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for row in read_tsv(folder / "captions.tsv").to_dict("records"):
        yield row["figure"], row | {kind: folder / f"{row['figure']}.{kind}" for kind in ("png", "pdf")}


def _static(name: str) -> Markup:
    return Markup((_FOLDER / "static" / name).read_text(encoding="utf-8"))


def _data_url(content: str | Path, media_type: str) -> str:
    data = content.read_bytes() if isinstance(content, Path) else content.encode()
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
