"""report.html in headless Chromium. The `page` fixture fails a test on any script error or alert."""

import base64
import gzip
import re

import pytest
from evaluation_lab import JUDGES, LABELS, MARKUP, texts

from mtdisparity.report.results import where

expect = pytest.importorskip("playwright.sync_api").expect


def open_report(page, lab):
    page.context.set_offline(True)
    page.goto((lab.folder / "report.html").as_uri())
    page.locator("#explorer[aria-busy=false]").wait_for()


def listed(page):
    return [int(text[1:]) for text in page.locator("#segments .facts b").all_inner_texts()]


def test_the_page_asks_for_nothing_but_itself(page, judged):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_report(page, judged)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [page.url]
    assert page.evaluate("document.images.length > 4 && [...document.images].every((i) => i.naturalWidth)")
    with page.expect_download() as download:
        page.locator("#table-results").get_by_text("LaTeX").click()
    assert download.value.path().read_text(encoding="utf-8") == judged.read("tables/results.tex")


def test_bubbles_are_those_of_the_tidy_table_and_a_click_lists_their_segments(page, judged):
    open_report(page, judged)
    cells = where(judged.table("bubbles"), system="gamed", outcome=-1)
    titles = page.locator("svg.lost .bubble title").all_text_contents()
    assert [int(title.split()[0]) for title in titles] == sorted(cells["segments"], reverse=True)

    page.locator("svg.lost .bubble").last.click()
    size = int(titles[-1].split()[0])
    expect(page.locator("#count")).to_contain_text(f"{size} of 30 segments (Negative HUMAN")
    segments = where(judged.table("segments"), system="gamed").set_index("segment").loc[listed(page)]
    low, high = map(int, re.search(r"BLEU (\S+) to (\S+),", titles[-1]).groups())
    assert segments["delta_bleu"].between(low, high).all()
    assert set(segments["human"]) == {-2}

    page.get_by_text("Clear the filters").click()
    expect(page.locator("#count")).to_have_text("30 of 30 segments")
    page.locator("svg.won .bubble").first.press("Enter")
    assert set(listed(page)) <= {1, 2, 3}


def test_a_segment_shows_texts_differences_precisions_votes_and_tags(page, judged):
    open_report(page, judged)
    page.fill("#search", "#7")
    source, reference, outputs = texts()
    shown = page.locator("#segments dd > div").all_inner_texts()
    assert shown == [source[6], reference[6], outputs["gamed"][6], outputs["base"][6]]
    assert page.locator("#segments mark").all_text_contents() == ["must exceed", "may never go above"]
    card = page.locator("#segments li")
    expect(card).to_contain_text("precision 11/11, 9/10, 7/9, 5/8 · BP 0.913")
    expect(card).to_contain_text("HUMAN −2, lost: 0 for, 2 against, 0 tied")
    assert card.locator(".tag").all_inner_texts() == ["small-edit"]
    page.select_option("#system", "poor")
    page.fill("#search", "#25")
    expect(card).to_contain_text("not judged")


def test_sorting_filtering_searching_and_paging(page, judged):
    open_report(page, judged)
    page.select_option("#sort", "number")
    page.click("#next")
    assert listed(page) == list(range(9, 17))
    page.select_option("#show", "tied")
    assert listed(page) == [4, 5, 6]
    page.select_option("#show", "disagree")
    expect(page.locator("#count")).to_have_text("24 of 30 segments")
    page.fill("#search", "ＰＵＭＰ 12 ")
    assert listed(page) == [12]
    page.click("#clear")
    page.select_option("#metric", "chrf")
    page.select_option("#sort", "gain")
    segments = where(judged.table("segments"), system="gamed").set_index("segment")
    assert segments.loc[listed(page), "delta_chrf"].tolist() == segments["delta_chrf"].nlargest(8).tolist()
    expect(page.locator("svg.won")).to_contain_text("Gain in segment chrF")


def test_the_tag_filter_finds_what_the_tidy_table_tags(page, judged):
    open_report(page, judged)
    page.select_option("#system", "poor")
    page.select_option("#baseline", "gamed")
    page.select_option("#tag", label="small-edit")
    expect(page.locator("#count")).to_have_text("0 of 30 segments")
    page.select_option("#baseline", "base")
    page.select_option("#system", "gamed")
    tagged = where(judged.table("segments"), system="gamed")["tags"].str.contains("small-edit").sum()
    assert tagged > 0
    expect(page.locator("#count")).to_have_text(f"{tagged} of 30 segments")


def test_any_pair_can_be_picked_either_way_round(page, judged):
    open_report(page, judged)
    expect(page.locator("#summary")).to_contain_text("HUMAN−70.00")
    page.click("#swap")
    expect(page.locator("#summary")).to_contain_text("HUMAN+70.00")
    expect(page.locator("svg.won")).to_contain_text("Positive HUMAN: 24 segments")
    page.select_option("#system", "poor")
    expect(page.locator("#summary")).to_contain_text("HUMANnot judged")
    page.get_by_text("See the segments").first.click()
    assert (page.input_value("#system"), page.input_value("#baseline")) == ("gamed", "base")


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
    expect(page.locator("#findings")).to_contain_text("is best by BLEU")
    expect(page.locator("#summary")).to_contain_text("HUMANnot judged")
    page.locator(".bubble").last.click()
    assert 0 < len(listed(page)) < 30
    page.select_option("#system", "twin")
    expect(page.locator("#plots")).to_contain_text("Outputs differ: 0 segments")


def test_a_models_votes_are_never_shown_as_human(page, model_labelled):
    open_report(page, model_labelled)
    explorer = page.locator("#explorer")
    for text in ("Negative model-labelled: 18 segments", "model-labelled −3", "not agreement between people"):
        expect(explorer).to_contain_text(text)
    expect(explorer).to_contain_text("about 170 more segments")
    assert "HUMAN" not in explorer.text_content() + page.locator("#votes").text_content()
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
