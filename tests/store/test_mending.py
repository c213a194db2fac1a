"""Settings, renames and mistakes must not spoil a history, and what spoils it can be undone."""

import json
import shlex
import shutil
from dataclasses import replace

import pytest

from fiex_pipeline.extraction import steps
from fiex_pipeline.runner import plan
from fiex_pipeline.store.forget import forget, forget_pack
from fiex_pipeline.store.move import move
from fiex_plugins.errors import FiexError
from tests.examples import fiex
from tests.packs import write_pack
from tests.shop import ACER, FIRST, SECOND, listing
from tests.store.test_history import BLOCK_PAGE, BOTH_WAYS, OTHERS, changes, each_day, events

CHEAPER = [ACER.at(449), *OTHERS]
ONE_CHANGE = [(ACER.title, 499, 449)]


pytestmark = pytest.mark.usefixtures("quick_shop")


def failed(shop):
    return [check.name for check in shop.summary.failed_checks]


def with_two_prices(cards, dearer):
    """Each card has a second price, which is 700 more for those that are `dearer`."""
    html = listing(cards)
    for card in cards:
        second = card.price + 700 * (card in dearer)
        html = html.replace(f"£{card.price}.00</p>", f"£{card.price}.00</p><i>£{second}.00</i>")
    return html.encode()


def test_a_base_url_and_another_method_change_neither_history_nor_keys(shop):
    def relative(cards):
        return listing(cards).replace('<base href="https://shop.example/">', "").encode()

    each_day(shop, relative(FIRST), relative(CHEAPER))
    keys = shop.rows("SELECT title, offer_key FROM offers ORDER BY ALL")
    (shop.pages / "fiex.yaml").write_text("base_url: https://shop.example/laptops/")
    for method in ("auto", "text"):
        shop.run(method=method)
        assert (changes(shop), events(shop)) == (ONE_CHANGE, [])
        assert shop.rows("SELECT title, offer_key FROM offers ORDER BY ALL") == keys
    assert ("url:/p/1001",) in shop.rows("SELECT offer_key FROM offer_aliases")


@BOTH_WAYS
def test_another_kind_of_price_is_no_change_and_hides_none(shop, name):
    shop.save("fiex.yaml", b"select: {price: .price}")
    each_day(shop, with_two_prices(FIRST, dearer=FIRST), name=name)
    [first] = shop.column("SELECT price FROM offers WHERE position = 1")
    (shop.pages / "fiex.yaml").write_text("select: {price: i}")
    shop.save(name.format(day=2), with_two_prices(CHEAPER, dearer=CHEAPER), day=2)
    shop.run()
    assert (first, changes(shop), events(shop)) == (499, [(ACER.title, 1199, 1149)], [])


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_correction_reads_the_old_pages_again_and_is_never_a_move(shop, is_deleted):
    shop.save("fiex.yaml", b"select: {price: .price}")
    days = [FIRST, CHEAPER, CHEAPER, [ACER.at(400), *OTHERS]]
    saved = [shop.save(f"a/2026-03-0{n}/1.html", with_two_prices(it, it)) for n, it in enumerate(days, 1)]
    shop.run()
    if is_deleted:
        shutil.rmtree(saved[0].parent)
    shop.save("fiex.yaml", b"select: {price: i}")
    assert shop.run()["labelled_records"] == 4 - is_deleted
    assert shop.run()["labelled_records"] == 0
    first = 499 if is_deleted else 1199
    acer = f"title = '{ACER.title}' ORDER BY captured_at"
    assert shop.column(f"SELECT price FROM price_history WHERE {acer}") == [first, 1149, 1149, 1100]
    assert changes(shop) == [(ACER.title, first, first - 50), (ACER.title, 1149, 1100)]
    assert (events(shop), shop.count("_fiex.events WHERE NOT muted")) == ([], 0)
    series = shop.column(f"SELECT series FROM price_history WHERE {acer}")
    assert series == [0, *[int(is_deleted)] * 3]


def test_switching_variants_makes_no_event_and_hides_no_change(shop):
    def save(day, variants, large):
        sizes = [
            {
                "@type": "Product",
                "sku": size,
                "size": size,
                "offers": {"price": price, "priceCurrency": "GBP"},
            }
            for size, price in [("Small", 12), ("Large", large)]
        ]
        data = json.dumps({"@type": "ProductGroup", "name": "Fernleaf Watering Can", "hasVariant": sizes})
        choice = '<select name="size"><option>Small<option selected>Large</select>'
        box = f'<p class="price">£{large}.00</p>{choice}'
        body = f"<h1>Fernleaf Watering Can</h1>{box}<button>Add to basket</button>"
        shop.save("cans/1.html", f'<script type="application/ld+json">{data}</script>{body}'.encode(), day)
        shop.save("fiex.yaml", f"variants: {variants}".encode())
        shop.run()
        return shop.count("offers")

    assert [save(1, "shown", 19), save(2, "all", 18), save(3, "shown", 17)] == [1, 2, 1]
    assert ([change[1:] for change in changes(shop)], events(shop)) == ([(19, 18), (18, 17)], [])


def test_an_offer_that_was_away_while_the_method_changed_still_has_its_change(shop):
    each_day(shop, [*FIRST, *SECOND], [*OTHERS, *SECOND])
    shop.run(method="text")
    shop.save("laptops/1.html", [*CHEAPER, *SECOND], day=3)
    shop.run(method="text")
    assert changes(shop) == ONE_CHANGE


def test_an_offer_that_was_away_is_not_compared_across_settings_that_give_other_prices(shop):
    shop.save("fiex.yaml", b"select: {price: .price}")
    whole = with_two_prices([*FIRST, *SECOND], dearer=[ACER, SECOND[0]])
    each_day(shop, whole, with_two_prices([*OTHERS, *SECOND], dearer=[SECOND[0]]))
    (shop.pages / "fiex.yaml").write_text("select: {price: i}")
    shop.save("laptops/1.html", whole, day=3)
    shop.run()
    assert (shop.column("SELECT price FROM offers WHERE position = 1"), changes(shop)) == ([1199], [])


def test_a_late_day_that_another_method_reads_takes_its_place(shop):
    for day in (2, 3):
        shop.save(f"laptops/2026-03-0{day}/1.html", CHEAPER, day=day)
        shop.run()
    shop.save("laptops/2026-03-01/1.html", [*FIRST, SECOND[0]], day=1)
    shop.run(method="text")
    assert (changes(shop), len(events(shop))) == (ONE_CHANGE, 1)


def test_a_release_that_reads_prices_otherwise_changes_none_until_old_pages_are_extracted_again(
    shop, monkeypatch
):
    real = steps.label_records

    def tenfold(*arguments):
        return [
            replace(page, offers=tuple(replace(each, price=each.price * 10) for each in page.offers))
            for page in real(*arguments)
        ]

    each_day(shop, FIRST, CHEAPER, name="laptops/2026-03-0{day}/1.html")
    monkeypatch.setattr(steps, "label_records", tenfold)
    monkeypatch.setattr(plan, "extraction_code", lambda: "next release")
    shop.run()
    assert changes(shop) == ONE_CHANGE
    shop.run(reextract=True)
    assert (changes(shop), shop.count("price_history")) == ([(ACER.title, 4990, 4490)], 10)


def test_a_redo_that_finds_far_fewer_offers_keeps_the_old_observations(shop):
    each_day(shop, FIRST, CHEAPER)
    (shop.pages / "fiex.yaml").write_text("select: {card: 'li:first-child'}")
    shop.run()
    assert (shop.count("offers"), shop.count("price_history")) == (1, 10)
    assert "keeps the old observations" in shop.warnings[0]
    shop.save("laptops/1.html", CHEAPER, day=3)
    shop.run()
    assert (changes(shop), events(shop)) == (ONE_CHANGE, [])


@BOTH_WAYS
def test_a_blocked_store_keeps_its_last_good_offers_and_is_held_against_them(shop, name):
    each_day(shop, [*FIRST, *SECOND], BLOCK_PAGE, BLOCK_PAGE, name=name)
    assert shop.rows("SELECT day(captured_at), count(*) FROM offers GROUP BY 1") == [(1, 10)]
    assert failed(shop) == ["has_offers", "offers_steady", "pages_answered"]
    shop.save(name.format(day=4), FIRST[:4], day=4)
    shop.run()
    assert (failed(shop), shop.count("offers")) == (["offers_steady"], 4)


def test_dated_and_undated_pages_are_in_one_order_of_time(shop):
    shop.save("laptops/1.html", FIRST, day=5)
    shop.save("laptops/2026-03-05/1.html", CHEAPER, day=5, minute=30)
    shop.run()
    assert changes(shop) == ONE_CHANGE
    shop.save("laptops/1.html", [ACER.at(400), *OTHERS], day=6)
    shop.run()
    assert shop.column("SELECT price FROM offers WHERE position = 1") == [400]
    assert changes(shop) == [*ONE_CHANGE, (ACER.title, 449, 400)]


def test_a_misdated_folder_is_put_right_by_renaming_it(shop):
    shop.save("laptops/2026-03-01/1.html", FIRST)
    misdated = shop.save("laptops/2025-03-02/1.html", CHEAPER).parent
    shop.run()
    assert changes(shop) == [(ACER.title, 449, 499)]
    misdated.rename(misdated.with_name("2026-03-02"))
    shop.run()
    assert (changes(shop), shop.count("price_history")) == (ONE_CHANGE, 10)
    assert shop.rows("FROM metrics_history WHERE snapshot < '2026'") == []


@BOTH_WAYS
def test_one_snapshot_can_be_forgotten(shop, name):
    each_day(shop, FIRST, CHEAPER, SECOND, name=name)
    assert forget(shop.db, "laptops", print, "2026-03-03") == 5
    assert (changes(shop), events(shop)) == (ONE_CHANGE, [])
    assert shop.column("SELECT title FROM offers ORDER BY position") == [card.title for card in FIRST]
    with pytest.raises(FiexError, match=r"no snapshot '2026-03-09'.*2026-03-02"):
        forget(shop.db, "laptops", print, "2026-03-09")


@BOTH_WAYS
@pytest.mark.parametrize("relocate", [shutil.move, shutil.copytree])
def test_a_renamed_or_copied_folder_is_pointed_out_read_and_joined_by_the_command_named(shop, name, relocate):
    each_day(shop, FIRST, name=name)
    relocate(shop.pages / "laptops", shop.pages / "notebooks")
    shop.save(name.format(day=2).replace("laptops", "notebooks"), CHEAPER, day=2)
    if relocate is shutil.copytree and "{" not in name:  # a copy is known by its bytes alone
        shop.save("notebooks/1.html", FIRST, day=1)
        shop.run()
        shop.save("notebooks/1.html", CHEAPER, day=2)
    shop.run()
    assert shop.count("offers WHERE collection = 'notebooks'") == 5
    *_, collection, folder = shlex.split(shop.warnings[0].partition("run: ")[2])
    assert move(shop.db, collection, shop.folder / folder, print) == "notebooks"
    assert shop.column("SELECT muted FROM _fiex.events") == [False]
    shutil.rmtree(shop.pages / "laptops", ignore_errors=True)
    shop.run()
    assert (changes(shop), events(shop), shop.count("price_history")) == (ONE_CHANGE, [], 10)
    assert shop.rows("SELECT collection, count(*) FROM offers GROUP BY 1") == [("laptops", 5)]


def test_a_move_needs_no_run_first_and_is_refused_onto_another_history(shop):
    shop.save("other/1.html", FIRST, day=2)
    each_day(shop, FIRST)
    with pytest.raises(FiexError, match="'other', which has a history of its own"):
        move(shop.db, "laptops", shop.pages / "other", print)
    with pytest.raises(FiexError, match="no saved pages there"):
        move(shop.db, "laptops", shop.pages, print)
    (shop.pages / "laptops").rename(shop.pages / "notebooks")
    assert "now lies in" in fiex("move", "laptops", "pages/notebooks", cwd=shop.folder).stderr
    shop.save("notebooks/1.html", CHEAPER, day=2)
    shop.run()
    assert (changes(shop), shop.warnings) == (ONE_CHANGE, [])
    assert shop.column("SELECT DISTINCT collection FROM offers ORDER BY 1") == ["laptops", "other"]


@pytest.mark.parametrize("mishap", ["typo", "deleted", "another folder"])
def test_a_lost_pack_keeps_its_view_and_labels_and_fails_a_check(shop, mishap, monkeypatch):
    folder = write_pack("mine", "attributes:\n  brand:\n    values: [Acer, Asus]\n")
    shop.pages.mkdir()
    (shop.pages / "fiex.yaml").write_text("pack: mine")
    each_day(shop, FIRST)
    if mishap == "typo":
        write_pack("mine", "atributes: {}")
    elif mishap == "deleted":
        shutil.rmtree(folder)
    else:
        monkeypatch.chdir(shop.pages)
    shop.save("laptops/1.html", CHEAPER, day=2)
    shop.run()
    assert shop.rows("SELECT brand, price FROM mine_offers WHERE position = 1") == [("Acer", 449)]
    assert (failed(shop), changes(shop)) == (["packs_found"], ONE_CHANGE)
    if mishap == "deleted":
        (shop.pages / "fiex.yaml").unlink()
        forget_pack(shop.db, "mine", print)
        shop.run()
        assert (failed(shop), shop.count("notebook_offers")) == ([], 5)
