"""The judges' page in headless Chromium, against the application on loopback."""

import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from judging_lab import Site, answer_on_page, hurry, wait_for_count
from werkzeug.serving import make_server

from mtdisparity.judging.app import create_app
from mtdisparity.judging.campaign import OpenCampaign
from mtdisparity.judging.sample import read_sample, write_sample
from mtdisparity.judgments.votes import IDENTICAL_OUTPUTS

pytestmark = pytest.mark.slow


@contextmanager
def served(port=0):
    """The first judge's link, and the campaign behind it."""
    campaign = OpenCampaign(read_sample())
    server = make_server("127.0.0.1", port, create_app(campaign), threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}/judge/{campaign.tokens['judge-1']}", campaign
    finally:
        server.shutdown()
        thread.join()


def visit(page, link, count="0 of 15"):
    hurry(page)
    page.goto(link)
    wait_for_count(page, count)


def cast(lab):
    return [(vote.segment, vote.vote) for vote in lab.votes() if vote.judge != IDENTICAL_OUTPUTS]


def test_every_key_undo_and_resume(lab, page):
    lab.write(["원문"], {"old": ["一つ目の訳。"], "new": ["二つ目の訳。"]})
    lab.draw()
    with served() as (link, _):
        visit(page, link, "0 of 1")
        new_is_a = 1 if page.inner_text("#output-a") == "二つ目の訳。" else -1
        assert sorted(page.locator("#item mark").all_inner_texts()) == ["一", "二"]
        assert page.is_disabled("#undo")
        for key, side in {"1": 1, "ArrowLeft": 1, "2": 0, "3": -1, "ArrowRight": -1}.items():
            page.keyboard.press(key)
            wait_for_count(page, "1 of 1")
            assert cast(lab) == [(1, side * new_is_a)]
            page.reload()
            wait_for_count(page, "1 of 1")
            assert page.is_visible("#finished")
            page.keyboard.press("u" if side else "Backspace")
            wait_for_count(page, "0 of 1")
            assert cast(lab) == []


def test_a_held_key_or_a_double_click_answers_one_item(lab, page):
    lab.draw()
    with served() as (link, _):
        visit(page, link)
        page.keyboard.down("2")
        wait_for_count(page, "1 of 15")
        page.keyboard.down("2")
        page.keyboard.up("2")
        page.click("#answer-tie")
        wait_for_count(page, "2 of 15")
        page.dispatch_event("#answer-tie", "click", {"detail": 2})
        page.click("#undo")
        wait_for_count(page, "1 of 15")
        page.dispatch_event("#undo", "click", {"detail": 2})
        page.reload()
        wait_for_count(page, "1 of 15")
    assert len(cast(lab)) == 1


def test_on_a_phone_markup_stays_text_and_a_long_item_leaves_the_answers_in_reach(lab, chromium):
    source, markup = "<script>alert(1)</script> &amp;", "<img src=x onerror=alert(1)>"
    lab.write([source], {"old": [markup], "new": ["長い" * 300 + "x" * 200]})
    lab.draw("--instructions", "<b>읽고</b> 고르세요")
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with served() as (link, _), chromium.new_context(**phone) as context:
        page = context.new_page()
        visit(page, link, "0 of 1")
        assert page.inner_text("#source") == source
        assert "<b>읽고</b>" in page.inner_text("#instructions")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        (side,) = [side for side in "ab" if page.inner_text(f"#output-{side}") == markup]
        button = page.locator(f"#answer-{side}").bounding_box()
        page.touchscreen.tap(button["x"] + 5, button["y"] + button["height"] - 5)
        wait_for_count(page, "1 of 1")
        assert not page.is_visible("#instructions p")
    assert cast(lab) == [(1, -1)]


def test_an_answer_given_while_the_server_is_down_is_saved_once_it_is_back(lab, page):
    lab.draw()
    with served() as (link, _):
        visit(page, link)
    answer_on_page(page)
    page.get_by_text("Not saved yet").wait_for()
    assert page.inner_text("#count") == "0 of 15"
    with served(urlsplit(link).port):
        wait_for_count(page, "1 of 15")
    assert page.inner_text("#notice") == ""
    assert len(cast(lab)) == 1


def test_an_answer_to_an_item_that_is_gone_is_said_to_be_lost(lab, page):
    lab.draw()
    with served() as (link, _):
        visit(page, link)
        lab.write(["원문"], {"incumbent": ["old"], "newcomer": ["new"]})
        lab.draw()
        answer_on_page(page)
        wait_for_count(page, "0 of 1")
    assert "that answer was not saved" in page.inner_text("#notice")
    assert cast(lab) == []


def test_a_press_just_after_an_item_appears_does_not_answer_it(lab, page):
    lab.draw()
    page.clock.install(time=0)
    with served() as (link, _):
        page.goto(link)
        wait_for_count(page, "0 of 15")
        page.clock.pause_at(3600)
        page.keyboard.press("2")
        page.get_by_text("1 of 15").wait_for()
        page.clock.run_for(250)
        page.keyboard.press("2")
        page.clock.run_for(250)
        wait_for_count(page, "1 of 15")
    assert len(cast(lab)) == 1


def test_a_stale_tab_changes_nothing(lab, page):
    lab.draw()
    other = page.context.new_page()
    with served() as (link, _):
        visit(page, link)
        visit(other, link)
        for done, stale_key in ((1, "2"), (3, "u")):
            answer_on_page(other)
            wait_for_count(other, f"{done} of 15")
            votes = cast(lab)
            page.keyboard.press(stale_key)
            wait_for_count(page, f"{done} of 15")
            assert "another tab" in page.inner_text("#notice")
            assert page.is_disabled("#undo") and cast(lab) == votes
            answer_on_page(page)
            wait_for_count(page, f"{done + 1} of 15")
            other.reload()
            wait_for_count(other, f"{done + 1} of 15")


def test_a_hung_server_and_a_database_fault_are_named_and_a_reload_keeps_the_answer(lab, page):
    sample = lab.draw()
    page, warnings = page.context.new_page(), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    with served() as (link, campaign):
        visit(page, link)
        with campaign.lock:
            page.click("#answer-tie")
            page.get_by_text("Not saved yet. Waiting for the server").wait_for()
            sample.database.rename("away")
        page.get_by_text("cannot use its database").wait_for()
        page.route("**/votes/*", lambda route: route.abort())
        page.get_by_text("No connection").wait_for()
        Path("away").rename(sample.database)
        page.reload()
        page.get_by_text("Not saved yet").wait_for()
        page.unroute("**/votes/*")
        wait_for_count(page, "1 of 15")
        page.reload()
    assert warnings == ["beforeunload"]
    assert [vote for _, vote in cast(lab)] == [0]


def test_both_outputs_run_in_the_direction_of_their_language(lab, page):
    lab.write(["A new iPhone"], {"old": ["iPhone جديد"], "new": ["هاتف جديد"]}, target_language="ar")
    lab.draw()
    with served() as (link, _):
        visit(page, link, "0 of 1")
    shown = page.locator("#item p").evaluate_all("texts => texts.map((p) => getComputedStyle(p).direction)")
    assert shown == ["ltr", "rtl", "rtl"]


def test_a_finished_judges_open_tab_learns_of_new_items(lab, page):
    site = Site(lab.draw("--segments", 4))
    done = site.work()["done"]
    with served() as (link, _):
        visit(page, link, f"{done} of {done}")
        assert page.is_visible("#finished")
        lab.draw()
        page.get_by_text("There are new items for you.").wait_for()
    assert page.inner_text("#count") == f"{done} of 15" and page.is_visible("#item")


def test_a_judge_sees_the_source_around_a_segment(lab, page):
    sample = lab.draw()
    around = [replace(segment, before="<b>앞</b>", after="뒤") for segment in sample.segments]
    write_sample(replace(sample, segments=around), sample.path)
    with served() as (link, _):
        visit(page, link)
    shown = [page.inner_text(f"#{name}") for name in ("before", "within", "after")]
    assert shown == ["<b>앞</b>", page.inner_text("#source"), "뒤"] and page.is_visible("#before")
