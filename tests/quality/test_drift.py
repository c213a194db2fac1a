from decimal import Decimal

import pytest

from fiex_pipeline.model.offer import Offer, PageFacts, PageOffers
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.quality.drift import CHECKS, check, last_good
from fiex_pipeline.quality.metrics import Metric, measure


def snapshot(**changes):
    figures = {"pages": 2, "offers": 40, "price_share": 1.0, "labelled_share": 0.8} | changes
    return [Metric(name, "", value) for name, value in figures.items()]


def failures(current, previous):
    checks = check(current, previous)
    assert [each.name for each in checks] == list(CHECKS)
    return {each.name: each.message for each in checks if not each.passed}


def test_a_first_snapshot_needs_only_offers():
    assert failures(snapshot(), None) == {}
    assert failures(snapshot(offers=0), None) == {"has_offers": "no offers on 2 pages"}
    assert failures([], None) == {"has_offers": "no offers: no page could be read"}


@pytest.mark.parametrize(
    ("change", "name", "message"),
    [
        ({"offers": 24}, "offers_steady", "the number of offers fell from 40 to 24"),
        (
            {"offers": 20, "pages": 1},
            "offers_steady",
            "the number of offers fell from 40 to 20 (pages: 2, now 1)",
        ),
        ({"price_share": 0.75}, "price_share_steady", "the share with a price fell from 100% to 75%"),
        (
            {"labelled_share": 0.3},
            "labelled_share_steady",
            "the share of terms labelled fell from 80% to 30%",
        ),
    ],
)
def test_a_sharp_fall_is_flagged(change, name, message):
    assert failures(snapshot(**change), snapshot()) == {name: message}


def test_ordinary_movement_passes():
    assert failures(snapshot(offers=30, price_share=0.85, labelled_share=0.7), snapshot()) == {}
    assert failures(snapshot(offers=400), snapshot()) == {}


def test_small_numbers_raise_no_alarm():
    assert failures(snapshot(offers=1, labelled_share=0.02), snapshot(offers=3, labelled_share=0.08)) == {}


def of_pages(*pages):
    return measure(pages, {})


def page(*prices, facts=None, **fields):
    fields = {"confidence": 0.95, "currency": "EUR"} | fields
    offers = (
        Offer("a", "1", n, "Car", price and Decimal(price), **fields) for n, price in enumerate(prices, 1)
    )
    return PageOffers("1", tuple(offers), facts=PageFacts(**facts or {}))


@pytest.mark.parametrize(
    ("doubtful", "said"),
    [
        (page(499, 12, confidence=0.3), "more likely wrong"),
        (page(2014, 2018, 2021, 2018, 2009), "years"),
        (page(1396, 1401, 1398, 1402, 1390), "years"),
        (page(12, 7, 133, 40, 2, currency=None), "counts"),
        (page(1, 2, 3, 4, 5), "counts"),
    ],
)
def test_doubtful_prices_fail_a_first_run(doubtful, said):
    assert said in failures(of_pages(doubtful), None)["prices_plausible"]


@pytest.mark.parametrize("prices", [(1999, 1990, 1995, 2000, 1979), (12, 7, 133, 40, 2), (2018,)])
def test_ordinary_prices_pass(prices):
    assert failures(of_pages(page(*prices)), None) == {}


def test_a_selector_that_stops_matching_fails_unless_a_page_may_lack_its_field():
    def unmatched(*fields, price=10, **more):
        return page(price, facts={"unmatched_selectors": fields}, **more)

    assert (
        "title matches nothing on 1 page"
        in failures(of_pages(page(10), unmatched("title")), None)["selectors_match"]
    )
    assert list(failures(of_pages(unmatched("list_price")), None)) == ["selectors_match"]
    assert failures(of_pages(page(10), unmatched("list_price")), None) == {}
    assert failures(of_pages(page(10), unmatched("price", price=None, in_stock=False)), None) == {}


def test_a_shifted_decimal_mark_fails_until_it_is_back():
    right, shifted = of_pages(page(10, 20, 30)), of_pages(page(1000, 2000, 3000))
    assert failures(shifted, right) == {"prices_steady": "the median price went from 20.00 to 2,000.00"}
    assert last_good([right, shifted]) is right


def test_a_watched_product_may_sell_out():
    assert failures(of_pages(page(None, in_stock=False)), of_pages(page(10))) == {}
    assert list(failures(of_pages(page(None)), of_pages(page(10)))) == ["price_share_steady"]


@pytest.mark.parametrize(("reason", "passes"), [(Reason.NOT_A_SHOP, True), (Reason.BLOCKED, False)])
def test_a_folder_that_never_had_offers_passes_beside_a_shop_unless_it_is_blocked(reason, passes):
    metrics = of_pages(page(facts={"reason": reason}))
    assert check(metrics, None, site_has_offers=True)[0].passed is passes
    assert not check(metrics, None)[0].passed
    assert not check(metrics, snapshot(), site_has_offers=True)[0].passed


def test_unchanged_pages_count_as_read():
    assert failures([*snapshot(offers=0), Metric("kept_offers", "unchanged", 40)], snapshot()) == {}


def test_the_last_good_snapshot_is_the_one_before_a_fall_until_that_has_lasted():
    full, fallen = snapshot(), snapshot(offers=10)
    assert last_good([full, snapshot(offers=0), *[fallen] * 6]) is full
    assert last_good([full, *[fallen] * 7]) is fallen


def test_the_few_pages_that_changed_are_no_sample_of_the_store():
    whole = snapshot(median_price=20)
    few = [*snapshot(offers=2, price_share=0.5, median_price=900), Metric("kept_offers", "unchanged", 38)]
    assert failures(few, whole) == {}
    assert last_good([whole, few]) == whole
