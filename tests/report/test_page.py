"""report.html in headless Chromium. The `page` fixture fails a test on any script error or alert."""

import base64
import gzip
import re

import pytest
from evaluation_lab import JUDGES, LABELS, MARKUP
from report_lab import listed, open_report

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api").expect


def test_the_page_asks_for_nothing_but_itself(page, judged):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_report(page, judged)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [page.url]
    assert page.evaluate("document.images.length > 4 && [...document.images].every((i) => i.naturalWidth)")
    with page.expect_download() as download:
        page.locator("#table-results").get_by_text("LaTeX").click()
    assert download.value.path().read_text(encoding="utf-8") == judged.read("tables/results.tex")


def test_markup_in_texts_and_names_stays_text(page, judged):
    open_report(page, judged)
    page.fill("#search", "<script>")
    assert [text.endswith(MARKUP) for text in page.locator("#segments dd > div").all_inner_texts()] == [
        True
    ] * 4
    expect(page.locator("h1")).to_have_text("<i>Pumps</i>")
    for place in ("#table-results", "#findings", "#system", "#segments", "#plots-note"):
        expect(page.locator(place)).to_contain_text(LABELS["gamed"])
    assert page.locator("main script, #segments img, td b, h1 i").count() == 0


def test_without_votes_it_still_compares_systems(page, unjudged):
    open_report(page, unjudged)
    expect(page.locator("#findings")).to_contain_text("is better than Base, going by chrF")
    expect(page.locator("main")).not_to_contain_text("HUMAN")
    page.locator(".bubble").last.click()
    assert 0 < len(listed(page)) < 30
    page.select_option("#system", "twin")
    expect(page.locator("#plots")).to_contain_text("Outputs differ: 0 segments")


def test_a_models_votes_are_never_shown_as_human(page, model_labelled):
    open_report(page, model_labelled)
    explorer = page.locator("#explorer")
    for text in ("Negative model-labelled: 18 segments", "model-labelled −3"):
        expect(explorer).to_contain_text(text)
    assert page.locator("main").text_content().count("not agreement between people") == 1
    assert "HUMAN" not in explorer.text_content() + page.locator("#votes").text_content()
    page.locator("#figure-tuning summary").click()
    expect(page.locator("#figure-tuning img")).to_be_visible()
    expect(page.locator("#table-settings")).to_contain_text("Distortion limit")


def test_provenance_gives_each_steps_time_and_memory(page, judged):
    open_report(page, judged)
    page.get_by_text("Time and memory of each step").click()
    rows = page.locator("#provenance table").first.locator("tr").all_inner_texts()
    assert [row.split("\t") for row in rows[2:]] == [["score poor", "2.0", "90"], ["All steps", "3.5", "120"]]


def test_no_judges_id_is_anywhere_in_what_gets_passed_around(judged):
    html = judged.read("report.html")
    data = gzip.decompress(base64.b64decode(re.search(r'octet-stream">([^<]*)', html)[1])).decode()
    files = [
        *judged.folder.glob("tables/*"),
        *judged.folder.glob("analysis/*"),
        *judged.folder.glob("results.*"),
    ]
    everything = html + data + "".join(path.read_text(encoding="utf-8") for path in files)
    assert "The config leaves out 1 judge" in html
    assert [judge for judge in (*JUDGES, "careless-carl") if judge in everything] == []


def test_the_verdict_fills_the_first_screen(page, judged):
    open_report(page, judged)
    expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
    expect(page.locator("#findings .answer")).to_contain_text(f"{LABELS['gamed']} is worse than Base")


def test_only_the_papers_experiment_lists_claims_that_it_cannot_test(page, unjudged, model_labelled):
    open_report(page, unjudged)
    expect(page.locator("#claims")).to_have_count(0)
    open_report(page, model_labelled)
    assert page.inner_text("#table-claims").count("claims cannot be tested here.") == 1


@pytest.mark.parametrize("study", ["judged", "unjudged", "model_labelled", "unusual"])
def test_every_line_of_the_verdict_links_to_something_on_the_page(page, request, study):
    open_report(page, request.getfixturevalue(study))
    links = page.locator("#findings li a").evaluate_all("(all) => all.map((link) => link.hash)")
    assert len(links) == page.locator("#findings li").count() > 1
    assert [link for link in links if "=" not in link and not page.locator(link).count()] == []


def test_print_has_every_table_column_and_listed_segment(page, judged):
    page.set_viewport_size({"width": 690, "height": 900})
    open_report(page, judged)
    printed_pages = len(re.findall(rb"/Type /Page\b", page.pdf(width="690px", height="1000px")))
    page.emulate_media(media="print")
    expect(page.locator("#segments li")).to_have_count(30)
    assert printed_pages >= page.evaluate("document.documentElement.scrollHeight") // 1000
    boxes = page.locator("table").evaluate_all("(all) => all.map((table) => table.getBoundingClientRect())")
    assert all(0 < box["width"] <= box["right"] <= 690 for box in boxes)
    page.emulate_media(media="screen")
    expect(page.locator("#segments li")).to_have_count(8)
    expect(page.locator("#table-scores table")).to_be_hidden()


def test_on_a_phone_only_tables_scroll_sideways_and_names_stay_in_sight(page, judged):
    page.set_viewport_size({"width": 360, "height": 700})
    open_report(page, judged)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    table = page.locator("#table-comparisons .scroll")
    assert table.evaluate("(table) => { table.scrollLeft = 1000; return table.scrollLeft }") > 100
    name = table.get_by_text("Poor").bounding_box()
    assert 0 < name["x"] < name["x"] + name["width"] < 180
