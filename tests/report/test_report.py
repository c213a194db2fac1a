"""The report, opened from its file in a real browser."""

import shutil

import pytest

from tests.examples import PAGES, changed_copy, fiex

OFFER_ROWS = "#offer-list tbody tr"


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a database's report. The test fails if the page errs or asks for anything else."""
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))

    def open_report(db):
        fiex("report", tmp_path / "report.html", "--db", db)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    page.close()
    assert problems == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_a_search_finds_an_offer_with_its_values_highlighted(open_report, examples_db):
    page = open_report(examples_db)
    assert page.text_content("#offer-count") == "82 offers"
    page.get_by_role("searchbox").fill("multilaser TELEVISAO")
    assert page.text_content("#offer-count") == "1 of 82 offers"
    assert texts(page, f"{OFFER_ROWS} .title") == ['Televisão LED 24" Multilaser TL037 HD Função Monitor']
    assert texts(page, 'mark[data-attribute="brand"]') == ["Multilaser"]
    assert "BRL 649.00" in page.text_content(OFFER_ROWS)
    page.get_by_role("searchbox").fill("no such thing")
    assert texts(page, OFFER_ROWS) == []


def test_offers_come_least_confident_first_and_can_be_sorted_and_filtered(open_report, examples_db):
    page = open_report(examples_db)
    while page.is_visible("#offer-list .more"):
        page.click("#offer-list .more")
    confidences = [float(text) for text in texts(page, f"{OFFER_ROWS} .meter")]
    assert len(confidences) == 82
    assert confidences == sorted(confidences)
    page.select_option("#order", "cheapest")
    assert texts(page, f"{OFFER_ROWS} .title")[0] == "Loose Leaf Breakfast Tea, 250 g"
    page.select_option("#show", "unpriced")
    assert page.text_content("#offer-count") == "4 of 82 offers"


def test_a_collection_opens_to_its_checks_charts_and_changes(open_report, examples_db):
    page = open_report(examples_db)
    assert page.text_content("#verdict h2") == "All checks passed"
    assert page.locator("#charts .card").count() == 6
    page.locator("#collections").get_by_text("fellside-laptops").click()
    assert page.text_content("#offer-count") == "10 offers"
    assert {"Checks", "Offers with a value", "Against the gold file"} <= set(texts(page, "#quality h4"))
    assert page.locator("#charts svg").count() == 2
    assert texts(page, "#changes .badge") == ["▼ 11.7%", "▼ 8.7%", "▲ 5.6%", "▼ 4.0%"]
    assert texts(page, "#events .badge") == ["back in stock", "gone", "new"]
    page.get_by_text("Show all collections").click()
    assert page.text_content("#offer-count") == "82 offers"


def test_a_block_page_and_a_broken_file_are_the_first_things_seen(open_report, tmp_path):
    pages = tmp_path / "pages"
    shutil.copytree(PAGES / "sabia-tvs", pages / "a-shop")
    (pages / "a-shop" / "empty.html").touch()
    (pages / "blocked").mkdir()
    (pages / "blocked" / "1.html").write_text("<p>Please show that you are not a robot.</p>")
    fiex("run", pages, cwd=tmp_path)
    page = open_report(tmp_path / "fiex.duckdb")
    assert page.text_content("#verdict h2") == "Checks failed for 1 of 2 collections"
    assert texts(page, "#verdict li") == ["blocked: no offers on 1 page", "a-shop: 1 page could not be read"]
    assert texts(page, "#collections .badge") == ["Failed", "Look"]
    assert "empty.html" in page.text_content("#errors tbody")


def test_text_from_a_page_stays_text(open_report, examples_db, tmp_path):
    title = "😀 Acer </script><!--<img src=x> &amp; {{ 1 }}"
    change = f"""
        update labelled_records set title = '{title}', url = 'javascript:void(0)',
            spans = [('brand', 'Acer', 2, 6, 1, 'title')];
        update checks set passed = false, message = '<img src=x>';
    """
    page = open_report(changed_copy(examples_db, tmp_path, change))
    assert set(texts(page, f"{OFFER_ROWS} .title")) == {title}
    assert set(texts(page, "mark")) == {"Acer"}
    assert page.locator(f"img, {OFFER_ROWS} a").count() == 0


def test_an_emptied_database_says_so(open_report, tmp_path):
    fiex("run", PAGES / "sabia-tvs", cwd=tmp_path)
    fiex("forget", "sabia-tvs", cwd=tmp_path)
    page = open_report(tmp_path / "fiex.duckdb")
    assert texts(page, "#verdict h2, #offer-count") == ["The database holds no offers", "0 offers"]


def test_only_an_html_file_can_be_overwritten(tmp_path):
    assert "must end in .html" in fiex("report", "fiex.duckdb", cwd=tmp_path, status=2).stderr
