"""Which prices and stock notices are believed."""

import pytest

from tests.history.days import (
    BLOCKED,
    UNCHANGED,
    A,
    B,
    C,
    D,
    E,
    at,
    fetched,
    findings,
    history,
    page,
    product,
)


@pytest.mark.parametrize(
    "unknown",
    [at(A, None), at(A, 70, currency="EUR"), at(A, 70, is_sure=False), at(A, 10000), at(A, 1), at(A, 9)],
)
def test_an_unknown_price_leaves_the_last_one_in_place_and_holds_back_no_other(unknown):
    assert history([A, B], [unknown, at(B, 80)], [at(A, 90), at(B, 80)]) == [(1, 100, 80), (2, 100, 90)]


def test_a_price_from_another_slot_waits_for_the_next_visit():
    usual, odd = at(A, 100, price_slot="b.price"), at(A, 25, price_slot="i.monthly")
    assert history([usual], [odd], [usual]) == []
    assert history([usual], [odd], [odd]) == [(2, 100, 25)]


def test_another_slot_is_trusted_if_the_page_explains_it():
    def day(slot, *prices, **fields):
        return [
            at(each, price, price_slot=slot, **fields) for each, price in zip((A, B), prices, strict=False)
        ]

    assert history(day("b", 100), day("ins", 60, list_price=100), day("u", 100)) == [
        (1, 100, 60),
        (2, 60, 100),
    ]
    assert history(day("b", 100, 100), day("redesigned", 60, 100)) == [(1, 100, 60)]


def test_a_former_price_explains_neither_a_huge_fall_nor_an_unsure_rise():
    assert history([A], [at(A, 5, list_price=100)], [A]) == []
    assert history([at(A, 80, list_price=100)], [at(A, 100, is_sure=False)]) == []


def test_a_whole_store_may_halve_its_prices_but_not_shift_their_decimal_mark():
    def day(price):
        return [at(each, price) for each in (A, B, C)]

    assert history(day(100), day(50)) == [(1, 100, 50)] * 3
    assert history(day(100), day(10), day(10), day(100)) == []
    assert history(day(100), *[day(10)] * 9, day(9)) == [(10, 10, 9)] * 3


@pytest.mark.parametrize("was_sure", [True, False])
def test_an_unsure_price_is_believed_if_it_is_steady(was_sure):
    def told(price, slot):
        first = [at(A, 100, is_sure=was_sure, price_slot="b.price")]
        return history(first, *[[at(A, price, is_sure=False, price_slot=slot)]] * 4)

    assert told(80, "b.price") == [(1, 100, 80)]
    assert told(25, "b.price") == [(2, 100, 25)]
    assert told(80, None) == [(2, 100, 80)]
    assert told(80, "i.deal") == [(3, 100, 80)]


@pytest.mark.parametrize(
    "misread",
    [
        {"price": 12000},
        {"price": 10, "price_slot": "i.monthly"},
        {"price": 9, "is_sure": False},
        {"price": 1999, "in_stock": False},
    ],
)
def test_a_misreading_that_repeats_is_no_move(misread):
    told = history([at(A, 120, price_slot="b")], *[[at(A, **misread)]] * 3, [at(A, 110)])
    assert [each for each in told if each[1] not in ("sold_out", "back_in_stock")] == [(4, 120, 110)]


@pytest.mark.parametrize("price", [9, 10, 12])
def test_a_huge_fall_that_lasts_is_a_move(price):
    assert history([at(A, 120)], [at(A, price)], [at(A, 120)]) == []
    assert history([at(A, 120)], *[[at(A, price)]] * 3) == [(2, 120, price)]
    assert history(fetched([at(A, 120)]), fetched([at(A, price)]), *[fetched(UNCHANGED)] * 2) == [
        (2, 120, price)
    ]
    assert history([A], *[[at(A, 1, list_price=100)]] * 3) == [(2, 100, 1)]


def on_a_listing(*prices):
    return [at(each, price) for each, price in zip((A, B, C), prices, strict=False)]


def on_own_pages(*prices):
    return tuple(fetched(product(each), watch=each.url) for each in on_a_listing(*prices))


@pytest.mark.parametrize("day", [on_a_listing, on_own_pages])
def test_prices_that_lose_their_tax_need_a_second_visit(day):
    gross, net = day(120, 60, 79), day(100, 50, "65.83")
    assert history(gross, net, gross) == history(day(79), day("65.83"), day(79)) == []
    assert history(gross, day(100, 50, 40), day(120, 60, 48)) == [(2, 79, 48)]
    assert [each[0] for each in history(gross, net, net, net)] == [2, 2, 2]
    assert history(day(120), day(100)) == [(1, 120, 100)]
    assert len(history(gross, day(96, 48, "63.20"))) == 3


def test_a_price_in_doubt_is_confirmed_although_another_watch_shows_the_old_one():
    def day(price, slot):
        own = product(at(A, price, price_slot=slot))
        return fetched([at(A, 100, price_slot="card"), B], watch="listing"), fetched(own, watch="own")

    assert history(day(100, "b"), day(100, "b"), *[day(80, "ins")] * 3) == [(3, 100, 80)]


def test_an_offer_that_always_has_two_prices_does_not_flip_when_a_page_is_blocked():
    cheap = at(A, 90)
    assert history({"1": [cheap], "2": [A]}, {"1": [cheap], "2": BLOCKED}, {"1": BLOCKED, "2": [A]}) == []


def test_two_watches_tell_a_change_once_and_do_not_take_turns():
    def day(card, own):
        return fetched([at(A, card), B], watch="listing"), fetched(product(at(A, own)), watch="own")

    assert history(day(100, 100), day(90, 90)) == [(1, 100, 90)]
    assert history(day(100, 100), day(100, 90), day(100, 90), day(90, 90)) == [(1, 100, 90)]
    assert history(day(100, 120), day(100, 110), day(90, 110)) == [(1, 120, 110), (2, 100, 90)]


def test_the_lowest_prices_leave_out_the_change_itself():
    days = [[at(A, price)] for price in (60, *[100] * 40, 80, 120, 90)]
    lows = [
        (it.new_price, it.lowest_before, it.lowest_30_days) for day in findings(*days) for it in day.events
    ]
    assert lows == [(100, 60, 60), (80, 60, 100), (120, 60, 80), (90, 60, 80)]


def stock(*notices):
    return [event for _, event, _ in history(*(product(at(A, 100, in_stock=each)) for each in notices))]


def test_a_day_with_no_stock_notice_is_no_news_unless_the_store_never_gives_one():
    assert stock(False, None, False) == []
    assert stock(True, False, None, False, True) == ["sold_out", "back_in_stock"]
    assert stock(None, False, None) == ["sold_out", "back_in_stock"]
    out = [at(each, 100, in_stock=False) for each in (A, B)]
    assert history([*out, C, D], [A, out[1], C, D]) == [(1, "back_in_stock", "Kettle A")]


def test_a_listings_only_notice_must_be_absent_twice():
    out = [at(A, 100, in_stock=False), B, C]
    assert history(out, [A, B, C], out) == []
    assert history(out, [A, B, C], [A, B, C]) == [(2, "back_in_stock", "Kettle A")]


def test_a_price_that_loses_its_sign_stays_in_its_currency():
    days = [[A], [at(A, 90, currency=None)], [at(A, 70, currency="EUR", currency_raw="€")], [at(A, 80)]]
    assert history(*days) == [(1, 100, 90), (3, 90, 80)]


def test_a_restock_needs_no_price():
    days = [fetched(product(each)) for each in (at(A, 100, in_stock=False), at(A, None, in_stock=True))]
    assert history(*days) == [(1, "back_in_stock", "Kettle A")]
    assert [found.watch_events for found in findings(*days)] == [[], []]


def test_a_baseline_makes_no_event_and_starts_a_new_series():
    days = [[A, B], page([at(A, 90), B], baseline=page([at(A, 45), E])), [at(A, 40), E]]
    assert history(*days) == [(1, 100, 90), (2, 45, 40)]
    series = [link[1] for found in findings(*days) for place, link in found.links.items() if not place[2]]
    assert series == [0, 0, 1, 1]


def test_a_baseline_of_an_earlier_day_hides_no_change_that_the_old_settings_read():
    def read_twice(*offers):
        return page(offers, price_settings="old", baseline=page(offers, price_settings="new"))

    days = [read_twice(A, B, C, D, E), read_twice(at(A, 90), B, C, D, E)]
    assert history(*days, page([at(A, 80), B, C, D, E], price_settings="new")) == [(1, 100, 90), (2, 90, 80)]
