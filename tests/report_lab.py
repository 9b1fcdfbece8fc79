def open_report(page, lab, address=""):
    page.context.set_offline(True)
    page.goto((lab.folder / "report.html").as_uri() + address)
    page.locator("#explorer[aria-busy=false]").wait_for()


def listed(page):
    return [int(text[1:]) for text in page.locator("#segments .heading b").all_inner_texts()]
