"""The report's explorer in headless Chromium."""

import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import sacrebleu
from evaluation_lab import LABELS, texts
from report_lab import LONG_NAMES, awkward_results, listed, open_report, page_without_figures

from mtdisparity.display.latex import LINE_BREAK
from mtdisparity.report.results import where

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return page_without_figures(awkward_results(), tmp_path_factory.mktemp("awkward"))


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

    expect(page.locator("#segments li").first).to_be_in_viewport()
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
    expect(page.locator("#summary")).to_contain_text("HUMAN−70.00▼")
    page.click("#swap")
    expect(page.locator("#summary")).to_contain_text("HUMAN+70.00▲")
    expect(page.locator("svg.won")).to_contain_text("Positive HUMAN: 24 segments")
    page.select_option("#system", "poor")
    expect(page.locator("#summary")).to_contain_text("HUMANnot judged")


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path()


def exported(page):
    with downloaded(page, "#export").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_arrow_keys_in_one_list_never_change_the_other(page, judged):
    open_report(page, judged)
    page.press("#system", "ArrowUp")
    assert (page.input_value("#system"), page.input_value("#baseline")) == ("base", "base")
    expect(page.get_by_text("Choose two different systems")).to_be_visible()


def test_the_view_survives_a_reload_and_back_undoes_a_change(page, judged):
    segments = where(judged.table("segments"), system="gamed")
    limit = segments["delta_bleu"].median()
    expected = segments.loc[(segments["human"] < 0) & (segments["delta_bleu"] > limit), "segment"].tolist()
    assert 0 < len(expected) < 24
    open_report(page, judged)
    page.select_option("#sort", "number")
    page.select_option("#show", "lost")
    page.locator("#gain").press_sequentially(str(limit))
    page.get_by_role("link", name="Results").click()
    page.reload()
    expect(page.locator("#count")).to_have_text(f"{len(expected)} of 30 segments")
    assert listed(page) == expected[:8]
    page.go_back()
    page.go_back()
    expect(page.locator("#count")).to_have_text("24 of 30 segments")


def test_a_link_that_is_shared_after_a_click_in_the_top_bar_shows_the_same_list(page, judged):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_report(page, judged, "#system=gamed&baseline=base&show=lost&sort=loss")
    shown = listed(page)
    page.get_by_role("link", name="Results").click()
    address = page.url
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#copy-link")).to_have_text("copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    for link, target in ((address, "#results"), (copied, "#segments li:first-child")):
        page.goto("about:blank")
        page.goto(link)
        expect(page.locator(target)).to_be_focused()
        expect(page.locator("#count")).to_have_text("24 of 30 segments")
        assert listed(page) == shown


def test_an_empty_list_says_why(page, judged):
    open_report(page, judged, "#system=gamed&baseline=poor&show=lost")
    expect(page.locator("#empty")).to_contain_text("This pair has no votes")
    open_report(page, judged, "#system=gamed&baseline=base&show=lost&search=nowhere")
    expect(page.locator("#empty")).to_have_text("No segment fits these filters.")


def test_an_address_with_what_the_study_lacks_says_so_and_names_what_it_shows(page, judged):
    open_report(page, judged, "#system=<b>gone&metric=comet&show=some&gain=x&page=99&bubble=far")
    notice = page.get_by_role("alert")
    expect(notice).to_be_in_viewport(ratio=1)
    expect(notice).to_be_focused()
    lacks = re.findall(r"no (\w+) “(.*?)”", notice.inner_text())
    assert dict(lacks) == {
        "system": "<b>gone",
        "metric": "comet",
        "filter": "some",
        "gain": "x",
        "bubble": "far",
    }
    expect(notice).to_contain_text(f"It shows {LABELS['gamed']} against Base, by BLEU.")
    expect(page.locator("#count")).to_have_text("30 of 30 segments")
    page.select_option("#system", "poor")
    expect(notice).to_be_hidden()
    page.go_back()
    expect(notice).to_be_visible()


def test_all_pairs_are_filtered_together_and_exported(page, judged):
    open_report(page, judged, "#system=*&baseline=*&show=lost&gain=0")
    expect(page.locator("#count")).to_have_text("24 of 180 comparisons")
    page.select_option("#show", "won")
    rows = exported(page)
    pairs = [(row["system"], row["baseline"], row["human"]) for row in rows]
    assert sorted(pairs) == [("base", "poor", "2")] * 20 + [("gamed", "base", "2")] * 3
    assert all(row["system_output"] == texts()[2][row["system"]][int(row["segment"]) - 1] for row in rows)


def test_a_segment_is_copied_as_markdown_or_latex(page, judged):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_report(page, judged, "#system=gamed&baseline=base&search=%237")
    copies = {
        "Markdown": r"| =1+1 \<b>Gamed\</b> 5% a\_b\|c \$x\$ | the pump 7 <b>must exceed</b> the rated",
        "LaTeX": r"5\% a\_b\textbar{}c \$x\$ & the pump 7 \textbf{must exceed} the rated",
    }
    for name, line in copies.items():
        page.get_by_role("button", name=name).click()
        assert line in page.evaluate("navigator.clipboard.readText()")


def test_any_pairs_plot_is_saved_in_light_colours(page, judged):
    page.emulate_media(color_scheme="dark")
    open_report(page, judged, "#system=base&baseline=gamed")
    picture = ElementTree.parse(downloaded(page, "#save-svg")).getroot()
    assert f"Base against {LABELS['gamed']}" in picture.itertext()
    circles = picture.findall(".//{*}circle")
    assert len(circles) == page.locator(".bubble").count()
    assert {circle.get("fill") for circle in circles} == {"rgb(0, 114, 178)", "rgb(191, 80, 0)"}
    assert downloaded(page, "#save-png").read_bytes().startswith(b"\x89PNG")


def test_cards_show_ratings_errors_and_matches_in_the_languages_direction(page, unusual):
    open_report(page, unusual, "#system=short&baseline=long&domain=chat&search=ＩＰＨＯＮＥ&sort=number")
    assert listed(page) == list(range(1, 9))
    expect(page.locator("#count")).to_have_text("10 of 30 segments")
    card = page.locator("#segments li").first
    assert card.locator("dt").all_inner_texts() == ["short", "long"]
    assert [line.split("\n") for line in card.locator(".ratings").all_inner_texts()] == [
        ["MQM penalty, rater 1: 5", "major grammar: جيد"],
        ["MQM penalty, rater 2: 1", "minor omission"],
        ["MQM penalty, rater 1: 0"],
        ["MQM penalty, rater 2: 0"],
    ]
    assert card.locator(".error").all_inner_texts() == ["جيد"]
    assert card.locator(".hit").all_inner_texts() == ["iPhone"] * 2
    expect(card.locator(".text").first).to_have_css("direction", "rtl")


def test_a_trained_systems_card_has_the_decoders_trace(page, model_labelled):
    open_report(page, model_labelled, "#system=gamed&baseline=base&search=%237")
    page.get_by_text("2 phrases, 1 unknown word").first.click()
    rows = [row.split("\t") for row in page.locator(".trace[open] tr").all_inner_texts()]
    assert rows == [
        ["Output", "Source", "Source words", "Score", "LM", "Translation Model"],
        ["the pressure", "압력", "3", "−2.25", "−1.50", "−0.75"],
        ["펌프unknown", "펌프", "1", "−3.00", "−3.00", "0.00"],
    ]


def test_a_fall_in_ter_reads_as_a_fall_that_is_better(page, awkward):
    _, reference, outputs = texts()
    segment, whole = (
        sacrebleu.corpus_ter(outputs["gamed"][part], [reference[part]]).score
        - sacrebleu.corpus_ter(outputs["base"][part], [reference[part]]).score
        for part in (slice(6, 7), slice(None))
    )
    assert segment < 0 and whole < 0
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_report(page, awkward, "#system=gamed&baseline=base&metric=ter&search=%237")
    expect(page.locator("#segments .heading")).to_contain_text(f"TER −{-segment:.2f} (better)")
    summary = page.locator("#summary dd").first.text_content()
    low, high = map(float, re.match(rf"−{-whole:.2f}▲−(\S+) to −(\S+),", summary).groups())
    assert low > -whole > high
    for name, minus in (("Markdown", "−"), ("LaTeX", "$-$")):
        page.get_by_role("button", name=name).click()
        assert f"TER {minus}{-segment:.2f} (better)" in page.evaluate("navigator.clipboard.readText()")
    (row,) = exported(page)
    assert (float(row["change_ter"]), float(row["delta_ter"])) == pytest.approx((segment, -segment))
    page.get_by_label("TER fall above").fill(str(-segment - 1))
    assert listed(page) == [7]
    page.click("#swap")
    page.fill("#gain", "")
    expect(page.locator("#segments .heading")).to_contain_text(f"TER +{-segment:.2f} (worse)")
    expect(page.locator("#summary")).to_contain_text(f"TER change (lower is better)+{-whole:.2f}▼")


def test_a_fall_in_ter_is_plotted_left_of_zero_and_shaded_where_the_votes_contradict_it(page, awkward):
    open_report(page, awkward, "#system=gamed&baseline=base&metric=ter")
    expect(page.locator("svg.lost")).to_contain_text("Change in segment TER (lower is better)")
    zero = float(page.locator("svg.lost .rule.zero").first.get_attribute("x1"))
    for panel, shaded in (("lost", True), ("won", False)):
        corner = page.locator(f"svg.{panel} .corner").evaluate(
            "(r) => (({x, y, width, height}) => [x, y, width, height])(r.getBBox())"
        )
        bubble = page.locator(f"svg.{panel} .bubble").first
        x, y = (float(bubble.get_attribute(name)) for name in ("cx", "cy"))
        assert x < zero and "TER −" in bubble.text_content()
        assert [0 < x - corner[0] < corner[2], 0 < y - corner[1] < corner[3]] == [shaded] * 2


def test_the_plots_and_their_bubbles_keep_to_the_chosen_domain(page, awkward):
    open_report(page, awkward, "#system=gamed&baseline=base")
    titles = page.locator("#plots .title")
    expect(titles).to_have_text(["Positive HUMAN: 10 segments", "Negative HUMAN: 20 segments"])
    page.select_option("#domain", "news")
    expect(titles).to_have_text(["Positive HUMAN: 0 segments", "Negative HUMAN: 20 segments"])
    page.locator(".bubble").first.press("Enter")
    assert page.input_value("#domain") == "news" and min(listed(page)) > 10
    assert ", in news<" in downloaded(page, "#save-svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", [360, 1280])
def test_long_names_are_told_apart_in_the_lists(page, awkward, width):
    page.set_viewport_size({"width": width, "height": 700})
    open_report(page, awkward, "#system=poor&baseline=gamed")
    labels = page.locator("#system option").all_text_contents()[:3]
    if width > 1000:
        assert labels == list(LONG_NAMES.values())
    assert [re.findall(r"lr\d|beam\d", label)[-1] for label in labels[1:]] == ["beam4", "beam8"]
    assert "lr3" in labels[0] and "lr5" in labels[1]
    spare_room = """(select) => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.font = getComputedStyle(select).font;
        const widths = [...select.options].map(({ text }) => pen.measureText(text).width);
        return select.clientWidth - Math.max(...widths);
    }"""
    assert page.locator("#system").evaluate(spare_room) > 30
    assert page.evaluate("document.documentElement.scrollWidth") == width
    expect(page.locator("#list-title")).to_have_text(f"{LONG_NAMES['poor']} against {LONG_NAMES['gamed']}")


def test_a_second_reference_is_shown_searched_and_exported(page, awkward):
    open_report(page, awkward, "#system=gamed&baseline=base&search=pump 12 under")
    assert listed(page) == [12]
    assert page.locator("#segments dt").all_inner_texts()[1:3] == [
        "Reference refA",
        "Reference refB (not scored)",
    ]
    expect(page.locator("#segments .text").nth(2)).to_have_text("keep pump 12 under its limit")
    (row,) = exported(page)
    assert (row["reference2"], row["system_output"]) == (
        "keep pump 12 under its limit",
        texts()[2]["gamed"][11],
    )


def test_the_export_explains_its_apostrophes(page, tmp_path):
    results = awkward_results()
    results.study.source[0] = "- Yes, he said."
    open_report(page, page_without_figures(results, tmp_path), "#system=gamed&baseline=base&search=%231")
    assert exported(page)[0]["source"] == "'- Yes, he said."
    expect(page.locator("#export")).to_have_accessible_description(re.compile("an apostrophe goes before"))
    expect(page.locator("#export-note")).to_be_in_viewport()


def test_a_difference_without_a_test_shows_no_interval_p_or_mark(page, tmp_path):
    results = awkward_results()
    for table in (results.analysis.differences, results.analysis.comparisons):
        table[["low", "high", "p", "p_adjusted"]] = np.nan
    results.analysis.comparisons["adjusted"] = np.nan
    open_report(page, page_without_figures(results, tmp_path), "#system=base&baseline=gamed")
    *by_metric, by_votes = page.locator("#summary dd").all_text_contents()
    assert all(re.fullmatch(r"[+−][\d.]+no test is possible", text) for text in by_metric)
    assert by_votes == "+33.33no test is possible30 segments"


def test_the_interval_of_votes_is_shown_around_the_score_that_allows_for_judges(page, tmp_path):
    results = awkward_results()
    results.analysis.comparisons[["adjusted", "low", "high", "p", "p_adjusted"]] = [12, 2, 22, 0.02, 0.02]
    open_report(page, page_without_figures(results, tmp_path), "#system=base&baseline=gamed")
    shown = page.locator("#summary dd").last.text_content()
    assert shown == "+33.33▼−12.00 allowing for judges:−22.00 to −2.00, p = 0.02030 segments"


def test_a_copied_card_lets_tex_break_text_without_spaces(page, tmp_path):
    results = awkward_results()
    results.study.source[0] = "ポンプは定格圧力を超えてはならず、常に監視される。"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_report(page, page_without_figures(results, tmp_path), "#system=gamed&baseline=base&search=%231")
    page.get_by_role("button", name="LaTeX").click()
    pieces = ["ポンプは定格圧力を超", "えてはならず、", "常に監視される。"]
    assert LINE_BREAK.join(pieces) in page.evaluate("navigator.clipboard.readText()")
