"""What each view of the report says."""

import shlex

from fiex_pipeline.store.changes import changes_query
from fiex_pipeline.store.overview import history
from tests.examples import changed_copy, fiex, query
from tests.extractors.test_selectors import LISTING
from tests.released import format_1
from tests.shop import ACER, ASUS, DELL, FIRST, HP, SECOND, Card, listing
from tests.sources.saving import response, warc
from tests.web.conftest import BLOCK_PAGE, ROWS, texts


def follow(page, text):
    page.locator(ROWS, has_text=text).locator("a.title").first.click()


def tile(page, label):
    return texts(page.locator(".tile", has_text=label), "b, small")


def test_the_overview_has_the_changes_of_fiex_changes_until_more_are_asked_for(open_report, market_db):
    page = open_report(market_db)
    assert "O'Hare Road: No offers on 1 page (blocked: 1)." in page.text_content(".notice")
    latest = [title for _, _, title, *_ in query(market_db, changes_query(None)[0])]
    assert texts(page, f"{ROWS} .title") == [DELL.title, ACER.title, ASUS.title] == latest
    assert texts(page, f"{ROWS} .badge") == ["−8.9%", "−4.0%", "Sold out"]
    assert set(texts(page, f"{ROWS} .named small")) == {"North"}
    page.get_by_label("Period").select_option("all")
    page.click("#kind-fell")
    assert texts(page, f"{ROWS} .price") == ["£500.00", "£479.00", "£450.00"]


def test_a_product_shows_its_stores_and_its_lowest_price(open_report, market_db):
    page = open_report(market_db, "products")
    follow(page, "Acer")
    cards = {texts(card, "h3")[0]: texts(card, ".badge, .price") for card in page.locator(".store").all()}
    assert list(cards)[:2] == ["North", "O'Hare Road"]
    assert cards["North"] == ["Cheapest", "£479.00"]
    assert cards["O'Hare Road"] == ["+£10.00", "£489.00"]
    assert cards["Dollar-A"][0] == "Currency unknown"
    assert "as of 10 Mar 2026" in page.text_content(".store:has-text('Hare')")
    assert tile(page, "Lowest ever") == ["£450.00", "North · 3 Mar 2026"]
    page.wait_for_selector(".chart")
    lines = {texts(figure, "b")[0]: figure.locator("path").count() for figure in page.locator("figure").all()}
    assert (lines["GBP"], lines["EUR"], len(lines)) == (3, 1, 4)


def test_an_offer_that_was_not_compared_says_why(open_report, market_db, tmp_path):
    doubts = """
        update labelled_records set price = 39 where collection = 'north' and title like 'HP%';
        update labelled_records set confidence = 0.4 where collection = 'north' and title like 'Dell%';
        update _fiex.matches set level = 'possible' where collection = 'north' and title like 'Lenovo%';
    """
    db = changed_copy(market_db, tmp_path, doubts)
    reasons = {
        "Asus": "Sold out",
        "HP": "Too low to trust",
        "Dell": "Doubtful price",
        "Lenovo": "Possible match",
    }
    for name, reason in reasons.items():
        page = open_report(db, "products")
        follow(page, name)
        assert page.text_content(".store:has(h3:has-text('North')) .badge") == reason


def test_the_best_prices_are_those_of_the_database(open_report, examples_db):
    page = open_report(examples_db, "products?sort=-saving")
    best = query(examples_db, "SELECT name, price, store FROM best_prices WHERE highest_price > price")
    assert len(best) > 3
    shown = [texts(row, ".title, .price, .main bdi") for row in page.locator(ROWS).all()[: len(best)]]
    assert sorted(shown) == sorted([name, f"R${price:,.2f}", store] for name, price, store in best)


def test_a_store_s_own_dearer_copy_is_no_saving_and_medians_are_those_of_sql(open_report, shop):
    shop.save("shop/1.html", [*FIRST, ACER._replace(price=600, link="/p/9")])
    shop.run()
    page = open_report(shop.db, "products")
    assert set(texts(page, f"{ROWS} [data-label='Save up to']")) == {""}
    [(median,)] = query(shop.db, "SELECT median(price) FROM offers")
    assert median == 574.5
    assert f"Median £{median:.2f}," in open_report(shop.db, "offers").text_content(".filters")


def test_an_offer_s_chart_has_each_price(open_report, market_db):
    page = open_report(market_db)
    follow(page, "Acer")
    page.wait_for_selector(".chart")
    assert texts(page, ".chart circle title") == [
        "1 Mar 2026 to 2 Mar 2026: £499.00",
        "3 Mar 2026: £450.00",
        "11 Mar 2026: £499.00",
        "12 Mar 2026: £479.00",
    ]
    heights = [dot.bounding_box()["y"] for dot in page.locator(".chart circle").all()]
    assert heights[0] == heights[2] < heights[3] < heights[1]
    assert page.get_attribute(".chart path", "d").count("M") == 1


def test_a_correction_is_a_gap_in_the_chart_and_resets_the_lowest_price(open_report, shop):
    old = shop.save("shop/2026-03-01/1.html", LISTING.encode())
    shop.save("shop/2026-03-02/1.html", LISTING.replace("Furniture", "Tables").encode())
    shop.save("shop/fiex.yaml", b"select: {price: .trade}")
    shop.run()
    old.unlink()
    shop.save("shop/2026-03-03/1.html", LISTING.replace("199", "189").encode())
    shop.save("shop/fiex.yaml", b"select: {price: .shown}")
    shop.run()
    page = open_report(shop.db, "offers")
    assert texts(page, ".sparkline title")[0].startswith("From £199.00 to £189.00")
    follow(page, "Oak")
    assert page.get_attribute(".chart path", "d").count("M") == 2
    assert tile(page, "Lowest ever")[0] == "£189.00"


def test_an_offer_that_changed_its_currency_has_two_charts(open_report, shop):
    shop.save("shop/2026-03-01/1.html", FIRST)
    shop.save("shop/2026-03-02/1.html", [card._replace(sign="€") for card in FIRST])
    shop.run()
    page = open_report(shop.db, "offers")
    follow(page, "Acer")
    assert texts(page, "figure b") == ["EUR", "GBP"]


def test_with_compare_in_a_product_has_one_chart_and_one_lowest_price(open_report, shop):
    shop.save("fiex.yaml", b"compare_in: GBP\nrates: {EUR: 0.5}")
    shop.save("north/2026-03-02/1.html", FIRST)
    for day, price in ((1, 900), (2, 1100)):
        shop.save(
            f"south/2026-03-0{day}/1.html", [card._replace(sign="€") for card in (ACER.at(price), *FIRST[1:])]
        )
    for store in ("north", "south"):
        shop.save(f"{store}/fiex.yaml", f"store: {store}".encode())
    shop.run()
    page = open_report(shop.db, "products")
    follow(page, "Acer")
    assert texts(page, "figure b") == ["GBP"]
    assert [tile(page, label)[0] for label in ("Best price", "Lowest ever")] == ["£499.00", "≈ £450.00"]


def test_a_history_that_is_cut_keeps_its_newest_prices_and_its_lowest(
    open_report, market_db, monkeypatch, tmp_path
):
    monkeypatch.setattr(history, "MOST_STRETCHES", 1)
    monkeypatch.setattr(history, "_LENGTHS", [2, 10])
    page = open_report(changed_copy(market_db, tmp_path, ""))
    follow(page, "Acer")
    assert texts(page, f"{ROWS} b") == ["£479.00", "£499.00"]
    assert tile(page, "Lowest ever")[0] == "£450.00"
    assert "oldest prices are left out" in page.text_content("main")


def test_filters_find_16_gb_laptops_under_4000(open_report, examples_db):
    page = open_report(examples_db, "offers")
    for label in ("Laptops", "16 GB", "BRL"):
        page.locator(".facet label", has_text=label).first.click()
    page.get_by_label("Highest price").fill("4,000")
    wanted = "SELECT title FROM notebook_offers WHERE ram_gb = 16 AND price <= 4000 AND currency = 'BRL'"
    assert (
        sorted(texts(page, f"{ROWS} .title"))
        == sorted(title for (title,) in query(examples_db, wanted))
        != []
    )
    page.click("#sort-price")
    prices = texts(page, f"{ROWS} .price")
    assert prices == sorted(prices)
    page = open_report(examples_db, "offers?currency=BRL&sort=price&q=16 GB laptops under 4,000")
    assert texts(page, f"{ROWS} .price") == prices


def test_a_search_matches_whole_numbers_and_units(open_report, shop):
    titles = ["Stick Alpha 4GB", "Stick Beta 64GB", "Stick Gamma 4 GB", "Book 4 Disk 128 GB", "Caméra 2.4 GB"]
    shop.save("shop/1.html", [Card(title, 10 * at, f"/p/{at}") for at, title in enumerate(titles, 1)])
    shop.run()
    page = open_report(shop.db, "offers")
    searches = {
        "4 GB": [0, 2],
        "4gb": [0, 2],
        "4": [0, 2, 3],
        "4 disk book": [3],
        "CAMERA 2,4": [4],
        "sticks under 25": [0, 1],
        "(": [0, 1, 2, 3, 4],
        "8 GB": [],
    }
    for text, found in searches.items():
        page.get_by_role("searchbox").fill(text)
        assert texts(page, f"{ROWS} .title") == [titles[at] for at in found], text


def test_prices_are_sorted_within_each_currency(open_report, market_db):
    page = open_report(market_db, "offers?q=hp&sort=price")
    assert texts(page, f"{ROWS} .price")[:4] == ["€279.00", "£369.00", "£379.00", "£399.00"]
    assert set(texts(page, f"{ROWS} .title")) == {HP.title}


def test_health_names_the_page_that_failed_and_no_other(open_report, shop):
    shop.save("shop/1.html", FIRST, day=1)
    shop.save("shop/2.html", SECOND, day=1)
    shop.run()
    shop.save("shop/1.html", [ACER.at(450), *FIRST[1:]], day=2)
    shop.save("shop/2.html", BLOCK_PAGE, day=2)
    shop.save("shop/empty.html", b"")
    shop.run()
    page = open_report(shop.db, "health")
    assert texts(page, ".command code") == [f"fiex explain {shop.pages}/shop/2.html"]
    assert texts(page, ".problem li > code") == ["2.html", "empty.html"]
    assert "blocked" in page.text_content(".problem li")
    assert "Prices from 1 Mar 2026" in page.text_content("main")
    page.click("h3 a")
    names = [name for (name,) in query(shop.db, "SELECT name FROM checks UNION SELECT name FROM metrics")]
    assert [name for name in names if "_" in name and name in page.text_content("main")] == []


def test_a_doubtful_collection_says_why_and_its_command_runs(open_report, shop):
    pages = [("https://shop.example/a?page=1", FIRST), ("https://shop.example/a?page=2&x=it's", SECOND)]
    shop.save("my shop/crawl.warc", warc({url: response(listing(cards)) for url, cards in pages}))
    shop.run()
    doubt = "update labelled_records set confidence = 0.6 where title like 'Samsung%'"
    page = open_report(changed_copy(shop.db, shop.folder, doubt), "health")
    assert texts(page, ".problem > bdi") == ["5 of 10 offers may be misread."]
    (command,) = texts(page, ".command code")
    explained = fiex(*shlex.split(command)[1:], cwd=shop.folder.parent).stdout
    assert SECOND[0].title in explained
    assert ACER.title not in explained


def test_a_store_s_page_has_its_charts_and_measures(open_report, examples_db):
    page = open_report(examples_db, "collection?name=fellside-laptops")
    assert {"Offers at each price", "Median price each day", "Against the gold file"} <= set(
        texts(page, "h3")
    )
    page.locator(".tile", has_text="Offers").click()
    assert page.text_content("#found") == "10 offers"


def test_an_offer_that_has_gone_keeps_its_page(open_report, examples_db):
    page = open_report(examples_db, "?kind=gone")
    follow(page, "Surface")
    assert tile(page, "Price")[0] == "Gone"
    assert texts(page, f"{ROWS} b") == ["£849.00"]


def test_a_format_1_database_has_its_history_and_no_products_yet(open_report, tmp_path):
    db = format_1.unpack(tmp_path / "fiex.duckdb")
    assert open_report(db, "offers").text_content("#found") == "14 offers"
    assert "The next run will match" in open_report(db, "products").text_content(".empty")
    page = open_report(db, "?since=all")
    follow(page, "Acer")
    assert texts(page, f"{ROWS} b") == ["£449.00", "£499.00"]


def test_an_emptied_database_says_so(open_report, shop):
    shop.save("shop/1.html", FIRST)
    shop.run()
    fiex("forget", "shop", cwd=shop.folder)
    for view in ("", "products", "health"):
        assert "no offers yet" in open_report(shop.db, view).text_content("main")


def test_the_command_writes_only_an_html_file(market_db, tmp_path):
    assert "must end in .html" in fiex("report", "fiex.duckdb", cwd=tmp_path, status=2).stderr
    assert "attention" in fiex("report", "report.html", "--db", market_db, cwd=tmp_path).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["report.html"]
