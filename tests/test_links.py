"""Every relative link in the Markdown files, and every doc page that the code names, exists."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [
    *ROOT.glob("*.md"),
    *(page for folder in ("docs", "config", "resources") for page in (ROOT / folder).rglob("*.md")),
    ROOT / "results/README.md",
]
LINK = re.compile(r'(?:\]\(|<img src=")(?!\w+:)([^)"\s]+)')
DOC_PAGE = re.compile(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def exists(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_links_in_the_manual_lead_somewhere():
    links = [(link, page) for page in PAGES for link in LINK.findall(prose(page))]
    assert links
    assert [(link, page.name) for link, page in links if not exists(link, page)] == []


def test_pages_that_the_code_names_exist():
    files = [ROOT / "Makefile", *(ROOT / "src").rglob("*.py"), *(ROOT / "config").glob("*.yaml")]
    named = {link for file in files for link in DOC_PAGE.findall(file.read_text(encoding="utf-8"))}
    assert named
    assert [link for link in named if not exists(link, ROOT / "README.md")] == []
