"""The judges' page in headless Chromium, against the real server."""

from urllib.parse import urlsplit

from judging_lab import answer_on_page, judging_server, wait_for_count

from mtdisparity.human.votes import IDENTICAL_OUTPUTS


def cast(lab):
    return [(vote.segment, vote.vote) for vote in lab.votes() if vote.judge != IDENTICAL_OUTPUTS]


def test_every_key_undo_and_resume(lab, page):
    lab.write(["원문"], {"old": ["一つ目の訳。"], "new": ["二つ目の訳。"]})
    lab.draw()
    with judging_server(5) as (_, links):
        page.goto(links["judge-1"])
        wait_for_count(page, "0 of 1")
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
    with judging_server(5) as (_, links):
        page.goto(links["judge-1"])
        wait_for_count(page, "0 of 15")
        page.keyboard.down("2")
        wait_for_count(page, "1 of 15")
        page.keyboard.down("2")
        page.keyboard.up("2")
        page.click("#answer-tie")
        wait_for_count(page, "2 of 15")
        page.dispatch_event("#answer-tie", "click", {"detail": 2})
        page.click("#undo")
        wait_for_count(page, "1 of 15")
    assert len(cast(lab)) == 1


def test_on_a_phone_markup_stays_text_and_a_long_item_leaves_the_answers_in_reach(lab, chromium):
    source, markup = "<script>alert(1)</script> &amp;", "<img src=x onerror=alert(1)>"
    lab.write([source], {"old": [markup], "new": ["長い" * 300 + "x" * 200]})
    lab.draw("--instructions", "<b>읽고</b> 고르세요")
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with judging_server(5) as (_, links), chromium.new_context(**phone) as context:
        page = context.new_page()
        page.goto(links["judge-1"])
        wait_for_count(page, "0 of 1")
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
    with judging_server(5) as (_, links):
        page.goto(links["judge-1"])
        wait_for_count(page, "0 of 15")
    answer_on_page(page)
    page.get_by_text("Not saved yet").wait_for()
    assert page.inner_text("#count") == "0 of 15"
    with judging_server(5, urlsplit(links["judge-1"]).port):
        wait_for_count(page, "1 of 15")
    assert page.inner_text("#notice") == ""
    assert len(cast(lab)) == 1


def test_an_answer_to_an_item_that_is_gone_is_said_to_be_lost(lab, page):
    lab.draw()
    with judging_server(5) as (_, links):
        page.goto(links["judge-1"])
        wait_for_count(page, "0 of 15")
    lab.write(["원문"], {"incumbent": ["old"], "newcomer": ["new"]})
    lab.draw()
    with judging_server(5, urlsplit(links["judge-1"]).port):
        answer_on_page(page)
        wait_for_count(page, "0 of 1")
    assert "that answer was not saved" in page.inner_text("#notice")
    assert cast(lab) == []
