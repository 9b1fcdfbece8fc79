"""Links, the focus, Back, reload and printing, in headless Chromium."""

from importlib.resources import files

import pytest
from report_lab import listed, open_report, wait_for_explorer

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
PAGE_WITHOUT_EXPLORER = """<!doctype html><meta charset="utf-8"><style>{style}</style>
<nav><a href="#causes">Causes</a></nav>
<main>
<h1>A title that is not the answer</h1>
<div id="findings">
  <p class="answer worse">The candidate is worse than the baseline, though it has more BLEU.</p>
  <ul><li>It loses in one set. <a href="#table-en-%C3%A9">Evidence</a></li></ul>
</div>
<p style="height: 2000px"></p>
<details id="outer"><summary>Sets</summary>
  <p style="height: 2000px"></p>
  <details id="table-en-é"><summary>One set</summary><p>Its figures</p></details>
</details>
<section id="causes" style="height: 2000px"><h2>Causes</h2></section>
</main>
<script type="module">{script}</script>"""


@pytest.fixture
def plain_page(tmp_path):
    static = files("mtdisparity.report") / "static"
    style, script = ((static / name).read_text(encoding="utf-8") for name in ("report.css", "page.js"))
    (tmp_path / "page.html").write_text(PAGE_WITHOUT_EXPLORER.format(style=style, script=script), "utf-8")
    return (tmp_path / "page.html").as_uri()


def scrolled(page):
    return page.evaluate("scrollY")


def expect_on_first_segment(page):
    card = page.locator("#segments li").first
    expect(card).to_be_focused()
    expect(card.locator(".text").first).to_be_in_viewport()


def test_a_link_unfolds_its_target_and_back_returns_to_the_link(page, plain_page):
    page.goto(plain_page)
    link, target = page.get_by_text("Evidence"), page.get_by_text("One set", exact=True)
    for follow in (lambda: link.press("Enter"), link.click):
        follow()
        expect(page.get_by_text("Its figures")).to_be_in_viewport()
        expect(target).to_be_focused()
        page.go_back()
        expect(link).to_be_focused()
        assert scrolled(page) == 0
    page.go_forward()
    expect(target).to_be_in_viewport()
    page.get_by_role("link", name="Causes").press("Enter")
    expect(page.locator("#causes")).to_be_focused()


def test_an_address_that_is_opened_or_typed_leads_to_its_target(page, plain_page):
    page.goto(f"{plain_page}#table-en-é")
    expect(page.get_by_text("Its figures")).to_be_in_viewport()
    expect(page.get_by_text("One set", exact=True)).to_be_focused()
    # The page learns of a scroll only with the next frame.
    page.evaluate("scrollTo(0, 700); new Promise(requestAnimationFrame)")
    page.goto(f"{plain_page}#causes")
    expect(page.locator("#causes")).to_be_focused()
    page.go_back()
    page.wait_for_function("() => scrollY === 700")
    page.goto(f"{plain_page}#100%")
    assert scrolled(page) == 700


@pytest.mark.parametrize(("size", "medium"), [(LAPTOP, "screen"), (PHONE, "screen"), (LAPTOP, "print")])
def test_the_answer_is_the_largest_text_and_on_the_first_screen(page, plain_page, size, medium):
    page.set_viewport_size(size)
    page.emulate_media(media=medium)
    page.goto(plain_page)
    expect(page.locator("#findings")).to_be_in_viewport(ratio=1)
    sizes = "(all) => all.map((node) => parseFloat(getComputedStyle(node).fontSize))"
    title, answer, line = page.locator("h1, .answer, li").evaluate_all(sizes)
    assert answer > title > line


@pytest.mark.parametrize("study", ["judged", "model_labelled", "unjudged", "unusual"])
def test_every_link_of_a_report_leads_to_what_it_names(page, request, study):
    open_report(page, request.getfixturevalue(study))
    astray = page.evaluate("""() => [...document.querySelectorAll("a[href^='#']")].filter((link) => {
        link.click();
        const target = document.getElementById(link.hash.includes("=") ? "list" : link.hash.slice(1));
        return !target?.contains(document.activeElement) || !document.getElementById("lacking").hidden;
    }).map((link) => link.hash)""")
    assert astray == []


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_link_a_bubble_and_next_land_on_a_segment_with_the_focus(page, judged, size):
    page.set_viewport_size(size)
    open_report(page, judged, "#system=poor&baseline=base")
    expect_on_first_segment(page)
    page.locator("#table-comparisons a[href*='system=gamed']").first.press("Enter")
    expect_on_first_segment(page)
    assert page.input_value("#system") == "gamed"
    for control in ("#next", "#previous", "svg.lost .bubble"):
        before = listed(page)
        page.locator(control).first.press("Enter")
        expect_on_first_segment(page)
        assert listed(page) != before
    page.press("#clear", "Enter")
    expect(page.locator("#count")).to_be_focused()


def test_back_and_reload_keep_the_place_below_unfolded_tables(page, judged):
    open_report(page, judged)
    page.click("#table-scores summary")
    link = page.locator("#table-comparisons a[href*='system=poor']").first
    link.focus()
    at_link = scrolled(page)
    link.press("Enter")
    page.click("#next")
    page.evaluate("scrollBy(0, 300)")
    in_list, segments = scrolled(page), listed(page)
    page.reload()
    wait_for_explorer(page)
    assert (scrolled(page), listed(page)) == (in_list, segments)
    expect(page.locator("#table-scores table")).to_be_visible()
    page.go_back()
    expect(page.locator("#next")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_focused()
    assert scrolled(page) == at_link > 0
    assert page.input_value("#system") == "gamed"


def test_links_and_back_work_where_storage_is_blocked(page, plain_page):
    refuse = "get() { throw new DOMException('', 'SecurityError') }"
    page.add_init_script(f"Object.defineProperty(window, 'sessionStorage', {{ {refuse} }})")
    page.goto(plain_page)
    page.get_by_text("Evidence").click()
    page.go_back()
    expect(page.get_by_text("Evidence")).to_be_focused()


def test_an_open_trace_is_printed_and_stays_open(page, model_labelled):
    open_report(page, model_labelled, "#system=gamed&baseline=base&sort=number&page=2")
    page.locator(".trace summary").nth(2).click()
    before = scrolled(page)
    page.evaluate("""() => addEventListener("beforeprint", () => {
        const cards = [...document.querySelectorAll("#segments > li")];
        window.printed = cards.map((card) => card.querySelectorAll(".trace[open]").length);
    })""")
    page.pdf()
    assert page.evaluate("printed") == [0] * 9 + [1] + [0] * 20
    expect(page.locator(".trace[open] summary")).to_be_focused()
    assert (listed(page), scrolled(page)) == (list(range(9, 17)), before)


def test_a_long_list_is_printed_from_the_page_that_is_open(page, judged):
    open_report(page, judged, "#system=*&baseline=*&page=9")
    on_screen = listed(page)
    page.emulate_media(media="print")
    expect(page.locator("#printed")).to_contain_text("Only 65 to 114 are printed")
    assert listed(page)[:8] == on_screen and len(listed(page)) == 50
