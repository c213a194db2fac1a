"""The report on a phone, by keyboard, with the Back button, and with what must not get into it."""

import pytest

from tests.examples import changed_copy
from tests.shop import ACER
from tests.web.conftest import CUT_OFF, ROWS, tab_to, texts


def retitled(db, folder, title, more=""):
    tables = ("labelled_records", "_fiex.matches", "_fiex.events")
    change = "".join(
        f"update {table} set title = '{title}' where title = '{ACER.title}';" for table in tables
    )
    return changed_copy(db, folder, change + more)


def each_view(open_report, db):
    for view in ("", "products", "offers", "health", "collection?name=north"):
        yield open_report(db, view)
    for view in ("products?q=acer", "offers?q=acer"):
        page = open_report(db, view)
        page.locator("a.title").first.click()
        page.wait_for_selector(".chart")
        yield page


@pytest.mark.parametrize("width", [390, 900])
def test_nothing_is_cut_off(open_report, tab, market_db, tmp_path, width):
    large = "update labelled_records set price = price * 100000, max_price = 1e8 where collection = 'euro'"
    tab.set_viewport_size({"width": width, "height": 844})
    for page in each_view(open_report, retitled(market_db, tmp_path, "Acer " + "Aspire" * 30, large)):
        assert page.evaluate(CUT_OFF) == [], page.url


def test_it_works_by_keyboard(open_report, market_db):
    page = open_report(market_db)
    for name, key in [("Products", "Enter"), ("Offers", "Enter"), ("North", "Space"), ("Price", "Enter")]:
        tab_to(page, name)
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement !== document.body")
    assert texts(page, f"{ROWS} .price") == ["£379.00", "£479.00", "£500.00", "£649.00", "–"]
    tab_to(page, "Acer")
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.textContent") == page.text_content("h1") == ACER.title


def test_an_address_holds_the_filters_and_back_undoes_each_step(open_report, market_db):
    page = open_report(market_db, "offers")
    page.locator(".facet label", has_text="O'Hare Road").click()
    page.get_by_role("searchbox").press_sequentially("ryzen")
    page.click("#sort-price")
    page.reload()
    assert page.get_by_role("searchbox").input_value() == "ryzen"
    assert texts(page, f"{ROWS} .price") == ["£539.00", "£639.00"]
    page.locator("a.title").first.click()
    for found in ("2 offers", "2 offers", "5 offers", "30 offers"):
        page.go_back()
        assert page.text_content("#found") == found
    for view in ("toString", "product/none", "offers?sort=x&page=-9&min=y&spec.z=1", "collection"):
        assert open_report(market_db, view).text_content("main").strip()


def test_text_from_a_page_stays_text(open_report, market_db, tmp_path):
    title = "😀 Acer </script><!--<img src=x> &amp; $data"
    change = """
        update labelled_records set url = 'javascript:void(0)';
        update _fiex.events set url = 'javascript:void(0)';
        update _fiex.matches set store = '<img src=x>' || store;
        update checks set passed = false, message = '<img src=x>';
    """
    for page in each_view(open_report, retitled(market_db, tmp_path, title, change)):
        assert "<img src=x>" in page.text_content("main")
        assert page.locator("img, a[href^=javascript]").count() == 0
    assert page.text_content("h1") == title


def test_a_right_to_left_currency_leaves_the_figures_in_order(open_report, market_db, tmp_path):
    change = "update labelled_records set currency = NULL, currency_raw = 'د.إ' where collection = 'euro'"
    page = open_report(changed_copy(market_db, tmp_path, change), "offers?store=Euro")
    places = page.locator(".sized + small").evaluate(
        """({ firstChild: text }) => [...text.data.matchAll(/\\d+/g)].map(({ index }) => {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + 1);
            const { top, left } = range.getBoundingClientRect();
            return [Math.round(top), left];
        })"""
    )
    assert len(places) == 6
    assert places == sorted(places)


def test_pictures_load_only_when_asked_for(open_report, market_db):
    page = open_report(market_db, "offers")
    page.route("https://**", lambda route: route.abort())
    assert page.locator("img").count() == 0
    with page.expect_request("https://shop.example/a.jpg"):
        page.get_by_label("Show pictures").check()
        page.locator("img").first.scroll_into_view_if_needed()
    page.goto("about:blank")
    open_report.asked.clear()
