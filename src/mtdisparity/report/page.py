"""report.html: the verdict, the tables, the figures and any explorer, in one file that needs no network."""

import base64
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from mtdisparity.display.latex import to_latex
from mtdisparity.display.tables import Table, to_markdown
from mtdisparity.display.views import report_of
from mtdisparity.display.wording import counted, file_stem
from mtdisparity.io.files import write_lines
from mtdisparity.judgments.votes import KIND_LABELS
from mtdisparity.report.contents import Sections
from mtdisparity.report.explorer import packed_data
from mtdisparity.report.figures import Picture
from mtdisparity.report.heat_maps import heat_maps
from mtdisparity.report.opening import first_view, opening
from mtdisparity.report.provenance import Provenance
from mtdisparity.report.publication import methods
from mtdisparity.report.results import FIRST_METRICS, Results
from mtdisparity.report.verdict import verdict
from mtdisparity.text.differences import twin_script

_FOLDER = Path(__file__).parent
_EXPLORER_SCRIPTS = (
    *("elements.js", "comparison.js", "filters.js", "view.js", "bubbles.js"),
    *("marks.js", "trace.js", "segments.js", "saving.js", "explorer.js"),
)
_FIGURES = {
    "results": ("sets", "gains"),
    "votes": ("systems", "gain-bands"),
    "causes": ("tags",),
    "experiment": ("tuning",),
}
"""By the start of their names. The explorer draws the bubble plots, and the heat maps are tables."""


class Section(NamedTuple):
    blocks: list[tuple[str, Table | Picture]]
    of_other_metrics: list[tuple[str, Table | Picture]]


def write_page(
    results: Results,
    tables: Sections,
    figures: Iterable[Picture],
    provenance: Provenance | None,
    output: Path,
) -> None:
    has_explorer = not results.sets and len(results.suite.systems) > 1
    data = has_explorer and packed_data(results, first_view(results, verdict(results)))
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"latex": to_latex, "markdown": to_markdown, "data_url": _data_url}
    environment.tests |= {"picture": lambda block: isinstance(block, Picture)}
    environment.globals |= {"counted": counted}
    scripts = [_static("page.js"), *([twin_script(), *map(_static, _EXPLORER_SCRIPTS)] if data else [])]
    start = opening(results)
    pictures = dict(_pictures(results, figures, start.caveats))
    if results.sets:
        tables = tables | {"results": heat_maps(results, start.verdict.metric) | tables["results"]}
    page = environment.get_template("report.html").render(
        results=results,
        suite=results.suite,
        reports={name: report_of(name) for name in results.sets},
        suite_title="" if results.sets else results.study.specification.context.suite_title,
        opening=start,
        sections={key: _section(results, key, of_section, pictures) for key, of_section in tables.items()},
        methods=methods(results),
        data=data,
        style=Markup(_static("report.css") + _static("explorer.css")),
        script=Markup("\n".join(scripts)),
        provenance=provenance,
    )
    write_lines(output, [page])


def _pictures(
    results: Results, figures: Iterable[Picture], caveats: Sequence[str]
) -> Iterator[tuple[str, Picture]]:
    important = {file_stem(f"systems-{results.main}", kind) for kind in results.kinds}
    if not results.sets and len(results.metrics) <= 2 * FIRST_METRICS:
        important.add("gains")
    for picture in figures:
        name, caption = picture.stem.name, picture.caption
        for caveat in caveats:
            caption = caption.replace(caveat, "")
        yield name, picture._replace(caption=caption, important=name in important)


def _section(results: Results, key: str, tables: dict[str, Table], pictures: dict[str, Picture]) -> Section:
    """What matters comes first, and what repeats it for further metrics comes last."""
    blocks: list[tuple[str, Table | Picture]] = [*tables.items()]
    blocks += [
        (name, picture) for name, picture in pictures.items() if name.startswith(_FIGURES.get(key, ()))
    ]
    blocks.sort(key=lambda block: not block[1].important)
    endings = tuple(file_stem(f"-{name}", kind) for name in list(results.metrics)[1:] for kind in KIND_LABELS)
    repeats = [(name, block) for name, block in blocks if name.endswith(endings) and not block.important]
    return Section([block for block in blocks if block not in repeats], repeats)


def _static(name: str) -> str:
    return (_FOLDER / "static" / name).read_text(encoding="utf-8")


def _data_url(content: str | Path, media_type: str) -> str:
    data = content.read_bytes() if isinstance(content, Path) else content.encode()
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
