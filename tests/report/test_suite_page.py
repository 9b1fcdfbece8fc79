"""A suite's page in headless Chromium: where its links lead, and what fits on a screen and on paper."""

from dataclasses import replace
from urllib.parse import unquote

import pytest
from comparison_lab import DOCUMENTS, DOMAINS, SIZE, output, reference
from report_lab import listed, page_without_figures, wait_for_explorer

from mtdisparity.analysis.analysis import Analysis
from mtdisparity.io.documents import Documents
from mtdisparity.judgments.model import Judgments
from mtdisparity.judgments.ratings import Rating
from mtdisparity.judgments.vote_table import votes_from_ratings
from mtdisparity.metrics.base import Texts
from mtdisparity.metrics.registry import load_metrics
from mtdisparity.report.contents import sections
from mtdisparity.report.heat_maps import heat_maps
from mtdisparity.report.results import Results
from mtdisparity.report.summary import write_documents
from mtdisparity.study.model import Study, System
from mtdisparity.study.specification import Specification

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

WARNING = "it holds escapes such as &quot; or &amp; in its text"
# `ours` gains least in en-de, and its only loss is in one domain of another set.
WRONG = {"en-de": 0.28, "en-fr é": {"news": 0.05, "legal": 0.5}, "en-cs": 0.1}


def study(name, wrong, lead=None, rivals=()):
    """People rate `ours` higher by `lead`, times a size that grows by segment. They like `rivals` best."""
    lines = reference(name)
    outputs = {"base": output(lines, 0.3, "base"), "ours": output(lines, wrong)}
    outputs |= {rival: output(lines, 0.2, rival) for rival in rivals}
    ratings = [
        Rating(segment, system, "judge", score, "esa")
        for segment in (range(1, SIZE + 1) if lead else ())
        for system, score in (
            ("base", 50),
            ("ours", 50 + lead(segment) * segment / 4),
            *((rival, 99) for rival in rivals),
        )
    ]
    return Study(
        Texts(outputs, [lines]),
        {system: System(system) for system in outputs},
        "base",
        specification=replace(Specification().with_context(suite_title="All"), title=name),
        documents=Documents(DOMAINS, DOCUMENTS),
        judgments=Judgments(
            list(votes_from_ratings(ratings, outputs, 0)), ratings, warnings=[f"{WARNING}; see {name}.csv"]
        ),
    ).scored(load_metrics(["bleu"]))


def written(studies, folder):
    results = Results(Analysis(studies))
    for name, one in results.sets.items():
        page_without_figures(one, folder / "sets" / name)
    return page_without_figures(results, folder)


@pytest.fixture(scope="module")
def scored(tmp_path_factory):
    return written({name: study(name, wrong) for name, wrong in WRONG.items()}, tmp_path_factory.mktemp("s"))


def open_suite(page, suite):
    page.goto((suite.folder / "report.html").as_uri())


def opened(page):
    """The set, the domain, the pair and the filter that the explorer shows."""
    wait_for_explorer(page)
    expect(page.locator("#lacking")).to_be_hidden()
    values = [page.input_value(f"#{control}") for control in ("domain", "system", "baseline", "show")]
    return unquote(page.url.partition("#")[0].split("/")[-2]), *values


def follow_the_verdict(page, suite):
    """By each line's text, what its link opens: a view of the explorer, or the id of a table."""
    found = {}
    open_suite(page, suite)
    for place in range(page.locator("#findings li").count()):
        open_suite(page, suite)
        line = page.locator("#findings li").nth(place)
        link = line.locator("a")
        text, label = line.inner_text(), link.inner_text()
        link.click()
        if label == "Evidence":
            expect(page.locator(":focus")).to_be_in_viewport()
            found[text] = page.evaluate("document.activeElement.closest('[id]').id")
        else:
            found[text] = opened(page)
    return lambda words: next(target for text, target in found.items() if words in text)


def test_the_verdicts_links_open_the_set_and_the_domain_that_it_names(page, scored):
    assert scored.results.sets_by_gain("bleu", "ours")[0] == "en-de"
    target_of = follow_the_verdict(page, scored)
    assert target_of("BLEU +") == "table-differences"
    assert target_of("it wins 3 of 3 sets") == "table-by-set-bleu"
    assert target_of("loses significantly in en-fr é legal") == "table-by-domain-bleu-en-fr é"
    assert target_of("Read the segments that it loses there") == ("en-fr é", "legal", "ours", "base", "lower")
    scores = scored.results.sets["en-fr é"].analysis.segments.set_index("segment")["delta_bleu"]
    assert listed(page) == scores.loc[81:].nsmallest(8).index.tolist()


def test_a_loss_with_people_opens_the_set_that_they_like_least_at_its_worst_segment(page, tmp_path):
    leads = {"en-de": lambda n: 1 if n % 3 == 0 else -1, "en-fr é": lambda n: 1 if n % 4 == 0 else -1}
    leads["en-cs"] = lambda n: 1 if n == 5 else -1
    suite = written({name: study(name, WRONG[name], leads[name]) for name in WRONG}, tmp_path)
    target_of = follow_the_verdict(page, suite)
    assert target_of("judged segments") == "table-comparisons"
    assert target_of("Read the segments that it loses") == ("en-cs", "", "ours", "base", "lost")
    assert listed(page) == list(range(SIZE, SIZE - 8, -1))
    open_suite(page, suite)
    cells = page.locator("#table-heat-map-votes td a")
    assert cells.all_inner_texts() == ["−33.33", "−50.00", "−98.33"]


def test_a_disparity_opens_the_set_in_which_people_oppose_the_metric_most(page, tmp_path):
    leads = {"en-de": lambda n: 1 if n % 3 == 0 else -1, "en-cs": lambda n: 1 if n == 5 else -1}
    suite = written({name: study(name, 0.1, lead, ["liked"]) for name, lead in leads.items()}, tmp_path)
    target_of = follow_the_verdict(page, suite)
    assert target_of("People disagree with BLEU on ours") == ("en-cs", "", "ours", "base", "disagree")


def test_the_line_that_asks_for_votes_opens_the_set_of_its_command(page, tmp_path):
    studies = {
        name: study(name, wrong) for name, wrong in {"en-cs": 0.1, "en-de": 0.25, "en-fr": 0.2}.items()
    }
    target_of = follow_the_verdict(page, written(studies, tmp_path))
    assert target_of("--results DIR/sets/en-de") == ("en-de", "", "ours", "base", "all")


def test_a_gain_that_errors_undermine_opens_the_errors_in_their_set(page, tmp_path):
    studies = {name: study(name, wrong) for name, wrong in {"en-de": 0.15, "en-cs": 0.02}.items()}
    texts = studies["en-cs"].texts
    ours = [f"{line} </s>" if row % 5 == 0 else line for row, line in enumerate(texts.outputs["ours"])]
    ours = ["" if row % 12 == 1 else line for row, line in enumerate(ours)]
    broken = replace(texts, outputs={**texts.outputs, "ours": ours})
    studies["en-cs"] = replace(studies["en-cs"], texts=broken).scored(load_metrics(["bleu"]))
    suite = written(studies, tmp_path)
    target_of = follow_the_verdict(page, suite)
    assert target_of("ours breaks") == "table-checks"
    assert target_of("Read the segments that it breaks") == ("en-cs", "", "ours", "base", "all")
    assert set(listed(page)) <= {row + 1 for row in range(SIZE) if row % 5 == 0 or row % 12 == 1}


def test_wide_tables_are_split_in_markdown_and_latex_too(tmp_path):
    results = Results(Analysis({f"en-x{number}": study(number, 0.2) for number in range(9)}))
    write_documents(results, sections(results), tmp_path / "results.md", tmp_path)
    document = (tmp_path / "results.md").read_text(encoding="utf-8")
    assert max(len(line) for line in document.splitlines() if line.startswith("|")) < 160
    assert "**On average**" in document and "**en-x8**" in document
    floats = (tmp_path / "by-domain-bleu.tex").read_text(encoding="utf-8")
    assert floats.count(r"\caption{BLEU by domain: en-x") == 9
    assert floats.count("Scores, with the difference from base") == 1


def test_a_cell_opens_its_segments_and_the_sets_report_leads_back(page, scored):
    open_suite(page, scored)
    for table, cell, expected in [
        ("heat-map-bleu", 2, ("en-cs", "")),
        ("results-sets", 1, ("en-fr é", "")),
        ("by-set-bleu", 0, ("en-de", "")),
        ("by-domain-bleu-en-cs", 1, ("en-cs", "legal")),
    ]:
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        page.locator(f"#table-{table} td a").nth(cell).click()
        assert opened(page) == (*expected, "ours", "base", "all")
        page.get_by_role("link", name="All sets").click()
        expect(page).to_have_url((scored.folder / "report.html").as_uri())


def test_a_sets_report_by_itself_has_no_link_to_a_suite(page, scored, tmp_path):
    open_suite(page, page_without_figures(scored.results.sets["en-de"], tmp_path))
    wait_for_explorer(page)
    expect(page.locator("#all-sets")).to_have_count(0)


def test_the_heat_map_has_each_sets_own_gain(scored):
    ((_, *cells),) = heat_maps(scored.results, "bleu")["heat-map-bleu"].cells
    gains = [one.by_metric("bleu", "ours").gain for one in scored.results.sets.values()]
    assert list(map(float, cells)) == pytest.approx([*gains, sum(gains) / 3], abs=0.005)
    assert 0 < cells[0].shade < cells[1].shade < cells[2].shade == 1


def test_nine_sets_fit_the_screen_and_paper_and_share_a_warning(page, tmp_path):
    results = Results(Analysis({f"en-x{number}": study(number, 0.2) for number in range(9)}))
    open_suite(page, page_without_figures(results, tmp_path))
    expect(page.locator("details").first).to_have_id("table-heat-map-bleu")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.locator("body").inner_text().count(WARNING) == 1
    expect(page.locator(".warnings")).to_contain_text("; in en-x8, see 8.csv")
    assert page.locator(".scroll").evaluate_all(
        "(all) => all.every((one) => one.scrollWidth <= one.clientWidth)"
    )
    page.emulate_media(media="print")
    page.wait_for_function("() => document.querySelector('table').style.getPropertyValue('--fit')")
    fits = page.locator("table").evaluate_all(
        "(all) => all.map((one) => +one.style.getPropertyValue('--fit'))"
    )
    assert min(fits) > 0.7
