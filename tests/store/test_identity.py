"""Which observations are of one offer, and when an offer is gone, told without a database."""

from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from fiex_pipeline.store.history.linking import evidence_of
from fiex_pipeline.store.history.state import Observation, Reading, State
from fiex_pipeline.store.history.tracker import Tracker

BLOCKED = None


def offer(title, price=100, url=None, id=None, gtin=None, condition=None):
    return evidence_of(id, gtin, url, title, condition), title, Decimal(price)


A, B, C, D, E = (offer(f"Kettle {name}", url=f"/p/{n}") for n, name in enumerate("ABCDE", start=1))


def history(*days, linking_on=()):
    """Each day is a page's offers, or a dict of pages. Returns the changes and the events that stand."""
    tracker, changes, events = Tracker(State()), [], []
    for day, pages in enumerate(days):
        now, readings = datetime(2026, 3, 1) + timedelta(days=day), []
        for slot, offers in (pages if isinstance(pages, dict) else {"1": pages}).items():
            seen = [
                Observation(evidence, slot, 0, 0, place, "", None, title, price, "GBP", "£", None, None)
                for place, (evidence, title, price) in enumerate(offers or ())
            ]
            kind = "product" if slot.startswith("product") else "listing"
            outcome = "failed" if offers is BLOCKED else kind if offers else "empty"
            readings.append([Reading(slot, now, "", "", "", outcome, (day, slot) in linking_on, True, seen)])
        found = tracker.follow(readings, now)
        changes += [(each.old_price, each.new_price) for each in found.changes]
        for each in found.events:
            if each.event == "not gone":
                events.remove((each.about_visit, "gone", each.title))
            else:
                events.append((day, each.event, each.title))
    return changes, events


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"url": "/p/7"}, {"url": "https://www.shop.example/p/7", "id": "K7"}),
        ({"id": "K7", "url": "/p/7"}, {}),
        ({"url": "p/7"}, {"url": "https://shop.example/kettles/p/7"}),
        ({"url": "/café bleu"}, {"url": "/caf%C3%A9%20bleu"}),
        ({"id": "K7", "url": "/p/7"}, {"id": "90210", "url": "/p/7"}),
        (
            {"id": "K7", "url": "/glass-kettle"},
            {"id": "K7", "url": "/sale/kettle", "title": "Glass Kettle 2 L, new"},
        ),
        ({"gtin": "4006381333931"}, {"gtin": "04006381333931", "title": "Kettle of glass, 2 L"}),
        (
            {"url": "/info.php?products_id=7&osCsid=" + "a1" * 16},
            {"url": "/info.php?products_id=7&osCsid=b2"},
        ),
    ],
)
def test_one_offer_whose_evidence_changes(before, after):
    first, second = (
        offer(**{"title": "Glass Kettle 2 L", **each}) for each in (before, after | {"price": 90})
    )
    assert history([first, A, B, C], [second, A, B, C]) == ([(100, 90)], [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"url": "/ad/7001"}, {"url": "/ad/8002"}),
        ({"id": "K7"}, {"id": "K8"}),
        ({"id": "K7", "url": "/k"}, {"id": "K7", "url": "/k", "title": "Glass Kettle 3 L"}),
        ({"id": "0", "url": "/kettle"}, {"id": "0", "url": "/toaster", "title": "Steel Toaster"}),
        ({"id": "K7"}, {"id": "K7", "title": "Glass Kettle 2 L, pack of 6", "price": 540}),
        ({"url": "/p/7", "condition": "new"}, {"url": "/p/7", "condition": "used"}),
        ({"url": "/p/7", "gtin": "4006381333931"}, {"url": "/p/7", "gtin": "4006381333948"}),
    ],
)
def test_another_offer_with_some_of_the_same_evidence(before, after):
    first, second = (
        offer(**{"title": "Glass Kettle 2 L", **each}) for each in (before, {"price": 90} | after)
    )
    changes, events = history([first, A, B, C], [second, A, B, C])
    assert (changes, sorted(event for _, event, _ in events)) == ([], ["gone", "new"])


def test_links_that_all_change_are_no_evidence():
    days = [
        [offer(f"Kettle {n}", 100 - day * (n == 0), f"/{day}9{n}/k") for n in range(4)] for day in range(3)
    ]
    assert history(*days) == ([(100, 99), (99, 98)], [])


def test_pack_sizes_that_share_an_id_and_a_link_stay_apart():
    one, three, six = (
        offer(f"Milk {size}", price, "/milk", "M") for size, price in [("", 9), ("x3", 11), ("x6", 12)]
    )
    assert history([one, three], [six, one]) == ([], [(1, "new", "Milk x6"), (1, "gone", "Milk x3")])


def test_a_card_and_its_own_page_are_one_offer():
    def day(price):
        return {
            "1": [offer("Glass Kettle", price, "/p/7"), A],
            "product": [offer("Glass Kettle by Brewa", price, "/p/7", "K7")],
        }

    assert history(day(100), day(90)) == ([(100, 90)], [])


def test_an_offer_that_always_has_two_prices_does_not_flip_when_a_page_is_blocked():
    cheap, dear = offer("Kettle", 90, "/p/7"), offer("Kettle", 100, "/p/7")
    days = [{"1": [cheap], "2": [dear]}, {"1": [cheap], "2": BLOCKED}, {"1": BLOCKED, "2": [dear]}]
    assert history(*days) == ([], [])


def test_an_offer_may_have_moved_to_a_blocked_page_until_that_is_read():
    days = [{"1": [A, B], "2": [C, D]}, {"1": [A, C], "2": BLOCKED}]
    assert history(*days) == history(*days, {"1": [A, C], "2": [B, D]}) == ([], [])
    assert history(*days, {"1": [A, C], "2": [D]}) == ([], [(2, "gone", "Kettle B")])


def test_a_page_that_stays_blocked_holds_the_others_back_however_long():
    days = [{"1": [A, B], "2": [C, D]}, *[{"1": [A, C], "2": BLOCKED}] * 10]
    assert history(*days) == history(*days, {"1": [A, C], "2": [B, D]}) == ([], [])
    assert history(*days, {"1": [A, C], "2": [D]}) == ([], [(11, "gone", "Kettle B")])


def test_a_blocked_page_of_another_listing_holds_nothing_back():
    days = [{"/tv": [A, B], "/hifi": [C]}, {"/tv": [E, A], "/hifi": BLOCKED}]
    assert history(*days) == ([], [(1, "new", "Kettle E"), (1, "gone", "Kettle B")])


def test_a_listing_has_lost_its_last_page_only_if_it_no_longer_links_to_it():
    days = [{"1": [A, B], "2": [C]}, {"1": [A, B]}]
    assert history(*days) == history(*days, linking_on={(0, "1"), (1, "1")}) == ([], [])
    assert history(*days, linking_on={(0, "1")}) == ([], [(1, "gone", "Kettle C")])


def test_a_crawl_that_stops_short_of_the_end_makes_nothing_gone_or_new():
    assert history([A, B], [C, A], linking_on={(0, "1"), (1, "1")}) == ([], [(1, "new", "Kettle C")])
    assert history([A, B], {"1": [A, B], "2": [C]}, linking_on={(0, "1"), (1, "1")}) == ([], [])
    assert history({"1": [A], "2": BLOCKED}, {"1": [A], "2": [C]}) == ([], [])


def test_pages_that_are_named_anew_each_day():
    assert history({"a": [A, B], "b": [C, D]}, {"c": [A, B], "d": [C]}) == ([], [(1, "gone", "Kettle D")])


def test_a_watched_product_is_gone_when_its_page_says_so():
    days = [{"product-a": [A], "product-b": [B]}, {"product-a": [], "product-b": BLOCKED}]
    assert history(*days) == ([], [(1, "gone", "Kettle A")])


def kettles(link, day, count=3, price=100):
    return [offer(f"Kettle {n}", price, url=link.format(n=n, day=day)) for n in range(1, count + 1)]


def test_a_session_of_any_name_is_known_from_one_page():
    link = "/view?art={n}&guest=77{day}"
    first, second = kettles(link, 0), kettles(link, 1, count=1, price=90)
    assert history({"1": first, "2": []}, {"1": BLOCKED, "2": second}) == ([(100, 90)], [])


def test_a_size_that_a_whole_page_shares_still_tells_offers_apart():
    first = kettles("/view?item={n}&size=40", 0)
    changes, _ = history(first, [offer("Kettle 1", 90, url="/view?item=1&size=42"), *first[1:]])
    assert changes == []


def test_links_that_change_daily_are_remembered_on_a_day_with_one_offer():
    link = "/{day}{n}/view"
    days = [{"1": kettles(link, day), "2": []} for day in (1, 2)]
    assert history(*days, {"1": BLOCKED, "2": kettles(link, 3, count=1, price=90)}) == ([(100, 90)], [])
