"""The report's explorer in headless Chromium."""

import csv
import re
from xml.etree import ElementTree

import pytest
from evaluation_lab import LABELS, texts
from report_lab import listed, open_report

from mtdisparity.report.results import where

expect = pytest.importorskip("playwright.sync_api").expect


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
    expect(page.locator("#count")).to_have_text("24 of 30 segments")


def test_a_disparity_leads_to_its_segments_and_a_stale_address_to_the_usual_view(page, judged):
    open_report(page, judged, "#system=gone&metric=gone&show=gone&gain=x&page=99&bubble=gone")
    expect(page.locator("#count")).to_have_text("30 of 30 segments")
    for link in ("#findings dd.disparity a", "#table-disparities-bleu a.view"):
        page.select_option("#system", "poor")
        page.locator(link).first.click()
        expect(page.locator("#count")).to_have_text("24 of 30 segments")
        expect(page.locator("#segments li").first).to_be_in_viewport()


def test_all_pairs_are_filtered_together_and_exported(page, judged):
    open_report(page, judged, "#system=*&baseline=*&show=lost&gain=0")
    expect(page.locator("#count")).to_have_text("24 of 180 comparisons")
    page.select_option("#show", "won")
    with downloaded(page, "#export").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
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
    assert card.locator(".ratings b").all_inner_texts() == ["MQM penalty: 5, 1", "MQM penalty: 0"]
    assert card.locator(".ratings .chip").all_inner_texts() == ["major grammar: جيد", "minor omission"]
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
