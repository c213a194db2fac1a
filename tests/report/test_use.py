"""The report on a phone, by keyboard, after a reload, and with what must not get into it."""

import socket

import pytest

from tests.examples import changed_copy
from tests.shop import ACER, FIRST

# Whatever reaches past the screen's edge, or hides some of its content.
CUT_OFF = """() => [...document.querySelectorAll("body *:not(option, select, input)")].filter((node) => {
    const { left, right, width } = node.getBoundingClientRect();
    const hasBox = node instanceof HTMLElement && node.clientWidth;
    return width && (left < 0 || right > innerWidth || (hasBox && node.scrollWidth > node.clientWidth + 1));
}).map((node) => node.outerHTML.slice(0, 120))"""


def retitled(db, folder, title, more=""):
    tables = ("labelled_records", "_fiex.spare_records", "_fiex.matches", "_fiex.changes")
    change = "".join(
        f"update {table} set title = '{title}' where title = '{ACER.title}';" for table in tables
    )
    return changed_copy(db, folder, change + more)


@pytest.mark.parametrize("width", [390, 900])
def test_nothing_is_cut_off_and_title_and_price_show_together(open_report, market_db, tmp_path, width):
    large = "update labelled_records set price = price * 1000000, max_price = 1e10 where collection = 'euro'"
    page = open_report(retitled(market_db, tmp_path, "Acer" + "Aspire" * 30, large))
    page.set_viewport_size({"width": width, "height": 844})
    page.click("#offer-list .more")
    assert page.evaluate(CUT_OFF) == []
    for panel in ("#change-list", "#offer-list"):
        title, price = (page.locator(f"{panel} td").nth(index).bounding_box() for index in (0, 1))
        assert title["y"] <= price["y"] + price["height"] / 2 <= title["y"] + title["height"]
    page.locator("#product-list tr", has_text="Acer").locator(".action").click()
    assert page.evaluate(CUT_OFF) == []
    page.keyboard.press("Escape")
    page.select_option("#collection", "o'hare road")
    assert page.evaluate(CUT_OFF) == []


def test_it_works_by_keyboard(open_report, market_db):
    page = open_report(market_db)

    def focused():
        return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")

    def press_on(start):
        for _ in range(100):
            page.keyboard.press("Tab")
            if focused().startswith(start):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {start!r}")

    press_on("Offers")
    press_on("Show more")
    assert page.evaluate("document.activeElement.sectionRowIndex") == 12
    press_on("Price history of")
    assert page.is_visible("#history svg")
    assert focused() == "Close"
    page.keyboard.press("Escape")
    assert not page.is_visible("#history")
    assert focused().startswith("Price history of")
    press_on("north")
    assert page.input_value("#collection") == "north"
    assert page.evaluate("document.activeElement.id") == "trust"


def test_filters_survive_a_reload(open_report, market_db):
    page = open_report(market_db)
    chosen = {
        "collection": "o'hare road",
        "currency": "GBP",
        "since": "all",
        "rank": "saving",
        "order": "dearest",
    }
    for name, value in chosen.items():
        page.select_option(f"#{name}", value)
    page.fill("#search", "ryzen")
    page.get_by_role("link", name="Offers", exact=True).click()
    page.reload()
    assert {name: page.input_value(f"#{name}") for name in chosen} == chosen
    assert page.locator("#offer-list b").all_text_contents() == ["GBP 639.00", "GBP 539.00"]
    page.get_by_text("Clear filters").click()
    page.reload()
    assert page.text_content("#offer-count") == "30 offers"
    page.evaluate("location.hash = 'collection=forgotten&order=toString&search=acer'")
    page.get_by_text("6 of 30 offers").wait_for()


def test_text_from_a_page_stays_text(open_report, market_db, tmp_path):
    title = "😀 Acer </script><!--<img src=x> &amp; {{ 1 }}"
    change = """
        update labelled_records set url = 'javascript:void(0)',
            spans = [('brand', 'Acer', 2, 6, 1, 'title')] where collection = 'north';
        update _fiex.changes set url = 'javascript:void(0)';
        update _fiex.matches set store = '<img src=x>' || store;
        update _fiex.observations set currency = NULL, currency_raw = '</script><img src=x>';
        update checks set passed = false, message = '<img src=x>';
    """
    page = open_report(retitled(market_db, tmp_path, title, change))
    page.select_option("#collection", "north")
    page.fill("#search", "acer")
    page.click("#product-list .action")
    shown = page.locator(".title, #change-list td > span[dir], #product-list td > b, #history-title")
    assert shown.all_text_contents() == [title] * 4
    assert page.locator("mark").all_text_contents() == ["Acer"]
    assert page.text_content("#history figure b").startswith("</script><img src=x>")
    assert page.locator("img, a[href^=javascript]").count() == 0


def test_no_alert_address_is_in_it(open_report, shop):
    shop.save("shop/1.html", FIRST)
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"json://127.0.0.1:{server.getsockname()[1]}/hunter2"
        rule = f"alerts:\n  - when: change_percent <= -10\n    notify: {address}"
        (shop.pages / "shop" / "fiex.yaml").write_text(rule)
        shop.run()
    assert "hunter2" not in open_report(shop.db).content()
