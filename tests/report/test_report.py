"""The report's three answers, and its offers."""

import shlex

from fiex_pipeline.store.changes import changes_query
from fiex_pipeline.store.overview import history
from tests.examples import changed_copy, fiex, query
from tests.released import format_1
from tests.report.conftest import BLOCK_PAGE
from tests.shop import ACER, ASUS, DELL, FIRST, SECOND, listing
from tests.sources.saving import response, warc

OFFER_ROWS = "#offer-list tbody tr"


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def show_all(page, panel):
    while page.is_visible(f"{panel} .more"):
        page.click(f"{panel} .more")


def row(page, panel, text):
    return page.locator(f"{panel} tbody tr", has_text=text)


def cells(rows):
    return [texts(each, "td") for each in rows.all()]


def test_blocked_and_stale_stores_show_their_last_good_date(open_report, market_db):
    page = open_report(market_db)
    assert page.text_content("#verdict h2") == "Checks failed for 1 of 6 collections"
    assert texts(page, "#verdict li") == [
        "o'hare road: no offers on 1 page (blocked: 1); last good on 2026-03-10",
        "old: 11 days behind the newest page; last good on 2026-03-01",
    ]
    statuses = [each[1:3] for each in cells(page.locator("#collections tbody tr"))]
    assert statuses[:3] == [["Blocked", "2026-03-10"], ["Stale", "2026-03-01"], ["Passed", "2026-03-12"]]
    assert texts(row(page, "#product-list", "Acer"), ".warn") == ["as of 2026-03-10", "as of 2026-03-01"]


def test_a_store_with_one_page_blocked_shows_that_page_s_date(open_report, shop):
    shop.save("shop/1.html", FIRST, day=1)
    shop.save("shop/2.html", SECOND, day=1)
    shop.run()
    shop.save("shop/1.html", [ACER.at(450), *FIRST[1:]], day=2)
    shop.save("shop/2.html", BLOCK_PAGE, day=2)
    shop.run()
    page = open_report(shop.db)
    assert page.text_content("#verdict li").endswith("last good on 2026-03-01")
    assert texts(page, "#collections code") == [f"fiex explain {shop.pages}/shop/2.html"]
    assert texts(page, "#offer-list .warn") == ["as of 2026-03-01"] * 5


def test_a_doubtful_collection_says_why_and_its_command_runs(open_report, shop):
    pages = [("https://shop.example/a?page=1", FIRST), ("https://shop.example/a?page=2&x=it's", SECOND)]
    shop.save("my shop/crawl.warc", warc({url: response(listing(cards)) for url, cards in pages}))
    shop.run()
    doubt = "update labelled_records set confidence = 0.6 where title like 'Samsung%'"
    page = open_report(changed_copy(shop.db, shop.folder, doubt))
    assert texts(page, "#collections small.warn") == ["5 of 10 offers with low confidence"]
    (command,) = texts(page, "#collections code")
    explained = fiex(*shlex.split(command)[1:], cwd=shop.folder.parent).stdout
    assert SECOND[0].title in explained
    assert ACER.title not in explained


def test_a_broken_file_is_named(open_report, shop):
    shop.save("shop/1.html", FIRST)
    shop.save("shop/empty.html", b"")
    shop.run()
    page = open_report(shop.db)
    assert texts(page, "#verdict h2, #verdict li") == [
        "Look into 1 of 1 collection",
        "shop: 1 page could not be read",
    ]
    assert "empty.html" in page.text_content("#errors tbody")


def test_the_changes_are_those_of_fiex_changes_until_more_are_asked_for(open_report, market_db):
    page = open_report(market_db)
    latest = [title for _, _, title, *_ in query(market_db, changes_query(None)[0])]
    assert texts(page, "#change-list a") == [DELL.title, ACER.title, ASUS.title] == latest
    assert texts(page, "#change-list .badge") == ["fell 8.9%", "fell 4.0%", "sold out"]
    page.select_option("#since", "7")
    assert page.text_content("#change-count") == "2 fell · 1 rose · 1 sold out"
    page.select_option("#since", "all")
    page.select_option("#event", "fell")
    assert page.text_content("#change-count") == "3 fell"


def test_a_product_shows_its_stores_and_why_some_are_not_compared(open_report, market_db, tmp_path):
    doubts = """
        update labelled_records set price = 49 where collection = 'north' and title like 'Dell%';
        update labelled_records set confidence = 0.4 where collection = 'north' and title like 'HP%';
        update _fiex.matches set level = 'possible' where collection = 'north' and title like 'Lenovo%';
    """
    page = open_report(changed_copy(market_db, tmp_path, doubts))

    def stores(name):
        return [
            texts(market, ".store") for market in row(page, "#product-list", name).locator(".stores").all()
        ]

    assert stores("Acer") == [
        [
            "NorthGBP 479.00cheapest",
            "O'Hare RoadGBP 489.00+10.00as of 2026-03-10",
            "OldGBP 519.00+40.00as of 2026-03-01",
        ],
        ["Dollar-A$ 504.00currency unknown"],
        ["Dollar-B$ 494.00currency unknown"],
        ["EuroEUR 399.00"],
    ]
    assert stores("Asus")[0][-1] == "North–sold out"
    assert stores("Dell")[0][-1] == "NorthGBP 49.00too low to trust"
    assert stores("HP")[0][-1] == "NorthGBP 379.00doubtful price"
    assert stores("Lenovo")[0][-1] == "NorthGBP 649.00possible match"


def test_the_cheapest_stores_are_those_of_best_prices(open_report, examples_db):
    page = open_report(examples_db)
    show_all(page, "#product-list")
    best = query(examples_db, "SELECT name, store, currency, price FROM best_prices WHERE stores > 1")
    rows = page.locator("#product-list tr", has=page.locator(".store.ok"))
    assert len(best) > 3
    assert sorted(tuple(texts(each, "td > b, .store.ok")) for each in rows.all()) == sorted(
        (name, f"{store}{currency} {price:,.2f}cheapest") for name, store, currency, price in best
    )
    assert page.locator("#product-list tbody tr").count() == len(query(examples_db, "FROM products"))


def test_one_click_charts_an_offer_s_history(open_report, market_db):
    page = open_report(market_db)
    for panel in ("#change-list", "#offer-list"):
        page.select_option("#collection", "north")
        row(page, panel, "Acer").get_by_role("button", name="Price history").click()
        assert texts(page, "#history circle title") == [
            "2026-03-01 to 2026-03-02: GBP 499.00",
            "2026-03-03: GBP 450.00",
            "2026-03-11: GBP 499.00",
            "2026-03-12: GBP 479.00",
        ]
        heights = [dot.bounding_box()["y"] for dot in page.locator("#history circle").all()]
        assert heights[0] == heights[2] < heights[3] < heights[1]
        page.get_by_role("button", name="Close").click()


def test_a_product_s_history_has_a_chart_a_currency_and_a_line_a_store(open_report, market_db):
    page = open_report(market_db)
    row(page, "#product-list", "Acer").get_by_role("button", name="Price history of").click()
    figures = page.locator("#history figure").all()
    lines = {texts(figure, "b")[0]: figure.locator("path").count() for figure in figures}
    assert lines == {"GBP": 3, "EUR": 1, "$ at dollar-a": 1, "$ at dollar-b": 1}


def test_an_offer_that_changed_its_currency_has_two_charts(open_report, shop):
    shop.save("shop/2026-03-01/1.html", FIRST)
    shop.save("shop/2026-03-02/1.html", [card._replace(sign="€") for card in FIRST])
    shop.run()
    page = open_report(shop.db)
    row(page, "#offer-list", "Acer").get_by_role("button", name="Price history").click()
    assert texts(page, "#history circle title") == ["2026-03-02: EUR 499.00", "2026-03-01: GBP 499.00"]
    assert texts(page, "#history figure b") == ["EUR", "GBP"]


def test_an_offer_at_two_prices_at_once_charts_its_own(open_report, shop):
    shop.save("shop/2026-03-01/1.html", FIRST)
    shop.save("shop/2026-03-02/1.html", FIRST)
    shop.save("shop/2026-03-02/2.html", [ACER.at(300), *SECOND])
    shop.run()
    page = open_report(shop.db)
    page.fill("#search", "acer")
    row(page, "#offer-list", "300.00").get_by_role("button", name="Price history").click()
    assert texts(page, "#history-list b")[0] == "GBP 300.00"
    assert "several prices at once" in page.text_content("#history-notes")


def test_a_history_that_is_cut_keeps_its_newest_prices_and_says_so(
    open_report, market_db, monkeypatch, tmp_path
):
    monkeypatch.setattr(history, "MOST_STRETCHES", 1)
    monkeypatch.setattr(history, "_LENGTHS", [2, 10])
    page = open_report(changed_copy(market_db, tmp_path, ""))
    row(page, "#change-list", "Acer").get_by_role("button", name="Price history").click()
    assert texts(page, "#history-list b") == ["GBP 479.00", "GBP 499.00"]
    assert "oldest prices are left out" in page.text_content("#history-notes")


def test_prices_are_sorted_within_each_currency(open_report, market_db):
    page = open_report(market_db)
    page.fill("#search", "hp")
    page.select_option("#order", "cheapest")
    assert texts(page, "#offer-list .group, #offer-list b") == [
        *("$ at dollar-a", "$ 384.00", "$ at dollar-b", "$ 374.00", "EUR", "EUR 279.00"),
        *("GBP", "GBP 369.00", "GBP 379.00", "GBP 399.00"),
    ]
    page.fill("#search", "ryzen")
    page.select_option("#rank", "cheapest")
    assert texts(
        page, "#product-list .group, #product-list .stores:first-child .store:first-child .price"
    ) == [
        *("EUR", "EUR 449.00", "EUR 549.00", "GBP", "GBP 500.00", "GBP 639.00"),
    ]


def test_a_search_finds_an_offer_with_its_values_highlighted(open_report, examples_db):
    page = open_report(examples_db)
    count = len(query(examples_db, "FROM offers"))
    assert page.text_content("#verdict h2") == "All checks passed"
    assert page.text_content("#offer-count") == f"{count} offers"
    page.get_by_role("searchbox").fill("multilaser TELEVISAO")
    assert page.text_content("#offer-count") == f"1 of {count} offers"
    assert texts(page, f"{OFFER_ROWS} .title") == ['Televisão LED 24" Multilaser TL037 HD Função Monitor']
    assert texts(page, 'mark[data-attribute="brand"]') == ["Multilaser"]
    assert "BRL 649.00" in page.text_content(OFFER_ROWS)
    page.get_by_role("searchbox").fill("no such thing")
    assert texts(page, f"{OFFER_ROWS}, #product-list tbody tr, #change-list tbody tr") == []


def test_offers_come_least_confident_first_and_can_be_filtered(open_report, examples_db):
    page = open_report(examples_db)
    show_all(page, "#offer-list")
    confidences = [float(text) for text in texts(page, f"{OFFER_ROWS} .meter")]
    assert len(confidences) == len(query(examples_db, "FROM offers"))
    assert confidences == sorted(confidences)
    page.select_option("#show", "unpriced")
    assert texts(page, f"{OFFER_ROWS} b") == ["–"] * 4


def test_a_collection_opens_to_its_checks_charts_and_changes(open_report, examples_db):
    page = open_report(examples_db)
    page.locator("#collections").get_by_text("fellside-laptops").click()
    assert page.locator(OFFER_ROWS).count() == 10
    assert {"Checks", "Labelled", "Against the gold file"} <= set(texts(page, "#quality h3"))
    assert page.locator("#charts svg").count() == 2
    assert page.text_content("#change-count") == "3 fell · 1 rose · 1 new · 1 back in stock · 1 gone"
    row(page, "#change-list", "gone").get_by_role("button", name="Price history").click()
    assert page.locator("#history circle").count() == 1


def test_a_format_1_database_has_its_history_and_no_products_yet(open_report, tmp_path):
    page = open_report(format_1.unpack(tmp_path / "fiex.duckdb"))
    assert page.text_content("#offer-count") == "14 offers"
    assert page.is_visible("#no-products")
    row(page, "#change-list", "Acer").get_by_role("button", name="Price history").click()
    assert texts(page, "#history-list b") == ["GBP 449.00", "GBP 499.00"]


def test_an_emptied_database_says_so(open_report, shop):
    shop.save("shop/1.html", FIRST)
    shop.run()
    fiex("forget", "shop", cwd=shop.folder)
    page = open_report(shop.db)
    assert texts(page, "#verdict h2, #offer-count") == ["The database holds no offers", "0 offers"]


def test_the_command_writes_only_an_html_file(market_db, tmp_path):
    assert "must end in .html" in fiex("report", "fiex.duckdb", cwd=tmp_path, status=2).stderr
    assert "Checks failed for 1" in fiex("report", "report.html", "--db", market_db, cwd=tmp_path).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["report.html"]
