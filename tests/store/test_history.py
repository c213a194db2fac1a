import json
import shutil
from datetime import datetime

import pytest

from fiex_pipeline.store.forget import forget
from fiex_pipeline.store.schema import tables_with_column
from fiex_plugins.errors import FiexError
from tests.shop import ACER, ASUS, BINARY, DELL, FIRST, HP, LENOVO, MSI, SECOND

OTHERS = FIRST[1:]
BLOCK_PAGE = b"<html><body><p>Please confirm that you are not a robot.</p></body></html>"


pytestmark = pytest.mark.usefixtures("quick_shop")


def changes(shop):
    return shop.rows("SELECT title, old_price, new_price FROM price_changes ORDER BY captured_at, old_price")


def events(shop):
    return shop.rows("SELECT day(captured_at), event, title FROM offer_events ORDER BY ALL")


def unlinked(cards):
    return [card._replace(link=None) for card in cards]


def each_day(shop, *days, name="laptops/1.html"):
    """Save the same page on the 1st, the 2nd and so on, with a run after each."""
    for day, cards in enumerate(days, start=1):
        shop.save(name.format(day=day), cards, day)
        shop.run()


BOTH_WAYS = pytest.mark.parametrize("name", ["laptops/1.html", "laptops/2026-03-0{day}/1.html"])


@pytest.mark.parametrize(
    "name",
    [
        "laptops/1.html",
        "laptops/2026-03-0{day}/1.html",
        "2026-03-0{day}/laptops/1.html",
        "laptops/2026-03-0{day}.html",
    ],
)
def test_one_changed_price_is_exactly_one_change(shop, name):
    each_day(shop, FIRST, [ACER.at(449), *OTHERS], name=name)
    assert shop.rows(
        "SELECT collection, offer_key, old_price, new_price, change, change_percent, currency,"
        " day(old_captured_at), day(captured_at) FROM price_changes"
    ) == [("laptops", "url:shop.example/p/1001", 499, 449, -50, -10.02, "GBP", 1, 2)]
    assert (shop.count("price_history"), shop.count("offers"), events(shop)) == (10, 5, [])


def test_a_price_that_goes_back_is_two_changes(shop):
    each_day(shop, FIRST, [ACER.at(449), *OTHERS], FIRST)
    assert changes(shop) == [(ACER.title, 499, 449), (ACER.title, 449, 499)]


def test_edits_of_a_dated_page_are_changes_though_its_time_stays(shop):
    each_day(shop, FIRST, [ACER.at(449), *OTHERS], FIRST, name="laptops/2026-03-01/1.html")
    assert sorted(changes(shop)) == [(ACER.title, 449, 499), (ACER.title, 499, 449)]


def test_a_day_added_late_takes_its_place_in_time(shop):
    for day, price in [(3, 400), (1, 499), (2, 450)]:
        shop.save(f"laptops/2026-03-0{day}/1.html", [ACER.at(price), *OTHERS])
        shop.run()
    assert changes(shop) == [(ACER.title, 499, 450), (ACER.title, 450, 400)]
    assert shop.column("SELECT price FROM offers WHERE position = 1") == [400]


def test_an_event_keeps_its_id_through_a_later_page_and_a_late_day_whose_news_is_muted(shop):
    query = "SELECT event_id, muted, old_price, new_price FROM _fiex.events ORDER BY captured_at"
    for day, cards in [(1, FIRST), (3, [ACER.at(400), *OTHERS])]:
        shop.save(f"laptops/2026-03-0{day}/2.html", cards, day, minute=5)
        shop.run()
    [(event_id, muted, *_)] = shop.rows(query)
    shop.save("laptops/2026-03-03/1.html", OTHERS, day=3)
    shop.save("laptops/2026-03-02/2.html", [ACER.at(450), *OTHERS])
    shop.run()
    late, same = shop.rows(query)
    assert (muted, late[1:], same) == (False, (True, 499, 450), (event_id, False, 450, 400))


def test_a_saving_that_was_told_as_failed_recovers_with_its_next_page(shop):
    each_day(shop, FIRST, BLOCK_PAGE, name="laptops/2026-03-0{day}/1.html")
    [stopped] = shop.rows("SELECT event_id, event, muted FROM _fiex.watch_events")
    shop.save("laptops/2026-03-02/2.html", SECOND, day=2, minute=1)
    shop.run()
    first, second = shop.rows("SELECT event_id, event, muted FROM _fiex.watch_events ORDER BY captured_at")
    assert (first, second[1:]) == (stopped, ("recovered", False))


def test_a_snapshot_that_is_dated_in_the_future_is_left_out_with_a_warning(shop):
    shop.save("laptops/2096-03-02/1.html", FIRST)
    each_day(shop, FIRST, [ACER.at(449), *OTHERS], name="laptops/2026-03-0{day}/1.html")
    assert (changes(shop), shop.count("offers WHERE price = 449")) == ([(ACER.title, 499, 449)], 1)
    assert "2096-03-02/1.html: it is dated in the future" in shop.warnings[0]


def test_the_offers_of_a_dead_store_leave_the_best_prices_after_a_week(shop):
    shop.save("dead/1.html", [card.at(card.price - 50) for card in FIRST], day=1)
    for day, best in [(8, "dead"), (9, "alive")]:
        shop.save("alive/1.html", [card._replace(link=f"//alive.example{card.link}") for card in FIRST], day)
        shop.run()
        assert shop.column("SELECT DISTINCT collection FROM best_prices") == [best]
    assert shop.rows("SELECT DISTINCT collection, stale FROM offers ORDER BY 1") == [
        ("alive", False),
        ("dead", True),
    ]


def test_a_rerun_a_new_name_and_a_return_add_nothing(shop):
    page = shop.save("laptops/1.html", FIRST, day=1)
    shop.save("laptops/2.html", SECOND, day=1)
    shop.run()
    shop.run()
    renamed = page.rename(page.with_name("one.html"))
    shop.run()
    renamed.unlink()
    shop.run()
    shop.save("laptops/1.html", FIRST, day=1)
    shop.run()
    assert (shop.count("price_history"), events(shop)) == (10, [])


def test_the_same_content_saved_later_is_observed_again_but_not_parsed_again(shop):
    each_day(shop, FIRST)
    shop.save("laptops/1.html", FIRST, day=2)
    assert shop.run()["cleaned_text"] == 0
    assert shop.rows("SELECT captured_at, count(*) FROM price_history GROUP BY 1 ORDER BY 1") == [
        (datetime(2026, 3, 1, 9), 5),
        (datetime(2026, 3, 2, 9), 5),
    ]
    assert changes(shop) == events(shop) == []


def test_a_better_extraction_corrects_the_rows(shop):
    each_day(shop, [card._replace(sign="$") for card in FIRST])
    assert shop.column("SELECT currency FROM price_history") == [None] * 5
    (shop.pages / "fiex.yaml").write_text("currency: CAD\n")
    shop.run()
    assert shop.column("SELECT currency FROM price_history") == ["CAD"] * 5
    assert changes(shop) == events(shop) == []


def test_a_title_that_has_had_two_prices_at_once_does_not_flip_between_them(shop):
    days = [ACER, ACER.at(599), *OTHERS], [ACER.at(599), *OTHERS], [ACER, ASUS.at(849), *OTHERS[1:]]
    each_day(shop, *map(unlinked, days))
    assert changes(shop) == [(ASUS.title, 899, 849)]
    assert shop.column("SELECT DISTINCT title FROM price_history WHERE ambiguous") == [ACER.title]


def test_a_title_at_another_price_on_an_added_page_is_no_change(shop):
    each_day(shop, unlinked(FIRST))
    shop.save("laptops/2.html", unlinked([ACER.at(599), *SECOND]), day=2)
    shop.run()
    assert changes(shop) == []


@BOTH_WAYS
def test_new_gone_sold_out_and_back_in_stock(shop, name):
    second = [ACER.at(None), ASUS, DELL, LENOVO, MSI]
    each_day(shop, FIRST, second, [ACER.at(449), ASUS, DELL, HP, LENOVO, MSI], name=name)
    assert events(shop) == [
        (2, "gone", HP.title),
        (2, "new", MSI.title),
        (2, "sold_out", ACER.title),
        (3, "back_in_stock", ACER.title),
        (3, "back_in_stock", HP.title),
    ]
    assert changes(shop) == [(ACER.title, 499, 449)]


@BOTH_WAYS
@pytest.mark.parametrize("prepare", [list, unlinked])
def test_an_offer_that_moves_between_pages_is_no_event_even_if_a_run_comes_between(shop, name, prepare):
    days = [(FIRST, SECOND), ([*OTHERS, SECOND[0].at(600)], [ACER, *SECOND[1:]])]
    for day, pages in enumerate(days, start=1):
        for number, cards in enumerate(pages, start=1):
            shop.save(name.format(day=day).replace("1.html", f"{number}.html"), prepare(cards), day, number)
            if day == 2 or number == 2:
                shop.run()
    assert (changes(shop), events(shop)) == ([(SECOND[0].title, 730, 600)], [])


def test_pages_that_were_not_saved_again_are_neither_observed_again_nor_gone(shop):
    shop.save("laptops/2.html", SECOND, day=1)
    each_day(shop, FIRST, [*FIRST, SECOND[0].at(600)])
    assert (changes(shop), events(shop)) == ([(SECOND[0].title, 730, 600)], [])
    assert shop.count("price_history") == 16


def test_deleted_pages_leave_offers_but_stay_in_the_history(shop):
    each_day(shop, FIRST, [ACER.at(449), *OTHERS], name="laptops/2026-03-0{day}/1.html")
    second = shop.save("laptops/2026-03-02/2.html", SECOND)
    shop.run()
    before = events(shop)
    shutil.rmtree(shop.pages / "laptops/2026-03-01")
    second.unlink()
    shop.run()
    assert (shop.count("labelled_records"), shop.count("price_history")) == (5, 15)
    assert (changes(shop), events(shop)) == ([(ACER.title, 499, 449)], before)


def test_a_listing_that_lost_a_page_has_its_offers_gone(shop):
    second = shop.save("laptops/2.html", SECOND, day=1)
    each_day(shop, FIRST)
    second.unlink()
    shop.save("laptops/1.html", FIRST, day=2)
    shop.run()
    assert events(shop) == [(2, "gone", card.title) for card in SECOND]


@BOTH_WAYS
def test_the_offers_of_a_page_that_turns_unreadable_are_not_gone(shop, name):
    for day, content in enumerate([FIRST, BINARY, [ACER.at(449), *OTHERS]], start=1):
        shop.save(name.format(day=day), content, day)
        shop.save(name.format(day=day).replace("1.html", "2.html"), SECOND, day)
        shop.run()
        assert shop.count("offers") == 10
    assert (changes(shop), events(shop)) == ([(ACER.title, 499, 449)], [])


def test_collections_do_not_share_keys(shop):
    shop.save("a/1.html", FIRST, day=1)
    shop.save("b/1.html", [card.at(100) for card in FIRST], day=2)
    shop.run()
    assert changes(shop) == events(shop) == []


def test_forget_removes_one_collection_from_every_table_and_no_file(shop):
    shop.save("other/1.html", SECOND)
    shop.save("laptops/bad.html", BINARY)
    each_day(shop, FIRST, [ACER.at(449), *OTHERS])
    assert forget(shop.db, "laptops", print) == 10
    for table in [*tables_with_column("collection"), "offers", "price_history"]:
        assert set(shop.column(f"SELECT collection FROM {table}")) <= {"other", ""}, table  # '' is for all
    assert shop.count("offers") == shop.count("_fiex.observations") == 5
    assert shop.column("SELECT count(DISTINCT blob) FROM _fiex.blobs") == [
        shop.count("_fiex.results WHERE size > 0")
    ]
    shop.run()
    assert (shop.count("price_history"), changes(shop)) == (10, [])


def test_forget_names_a_near_miss_and_needs_a_database(shop):
    shop.db.unlink()
    with pytest.raises(FiexError, match="no such database"):
        forget(shop.db, "laptops", print)
    each_day(shop, FIRST)
    with pytest.raises(FiexError, match="did you mean 'laptops'"):
        forget(shop.db, "laptop", print)


def product_page(price, colour):
    variants = [
        {"@type": "Product", "sku": sku, "color": name, "offers": {"price": amount, "priceCurrency": "GBP"}}
        for sku, name, amount in (("K-1", colour, price), ("K-2", "Red", 90))
    ]
    data = json.dumps({"@type": "ProductGroup", "name": "Glass Kettle", "hasVariant": variants})
    return f"""<html lang="en-GB"><nav><a href="/">Home</a></nav><main><h1>Glass Kettle</h1>
        <p class="price">&pound;{price}.00</p><label>Colour</label>
        <select name="colour"><option selected>{colour}</option><option>Red</option></select>
        <button>Add to basket</button></main><script type="application/ld+json">{data}</script>""".encode()


def test_a_variant_keeps_its_history_under_a_new_name(shop):
    each_day(shop, product_page(80, "Navy"), product_page(60, "Midnight"))
    assert shop.rows("SELECT variant, old_price, new_price FROM price_changes") == [("Midnight", 80, 60)]


@pytest.mark.parametrize(("menus", "gone"), [('<nav><a href="/">Home</a></nav>', [3]), ("", [])])
def test_a_notice_in_unknown_words_counts_only_among_the_stores_menus(shop, menus, gone):
    notice = f"<html>{menus}<h1>Oh crumbs</h1><p>The cupboard is bare.</p>".encode()
    each_day(shop, product_page(80, "Navy"), notice, notice)
    assert events(shop) == [(day, "gone", "Glass Kettle") for day in gone]
