"""Prices with a condition, and amounts that stand in for a missing price."""

from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, cards, expected, found, page


@pytest.mark.parametrize(
    "block",
    [
        '<p class="a">${price}</p><div><p>Tilaajalle</p><p class="b">${net}</p></div>',
        '<p class="a"><img src="/logo.png">${net}</p><p class="b">${price}</p><s>${old}</s>',
        '<p class="a">${price}</p><s>${old}</s><p class="b">Offer price ${net}</p>',
        '<span class="full">${old}</span><span class="shown">${price}</span>',
    ],
    ids=["unknown label", "store card's logo", "coupon below a sale price", "two prices with no strike"],
)
def test_the_price_that_anyone_pays(block):
    assert found(page(cards(block))) == expected()


def test_a_multi_buy_badge_above_the_title():
    badge = '<div class="deal"><i>2 al</i><b>$9,100.00</b></div><h3>'
    assert found(page(cards("<p>${price}</p>").replace("<h3>", badge))) == expected()


@pytest.mark.parametrize(
    "other",
    ['<p class="old">RRP ${old}</p>', '<p class="note">Comes with a free case worth $900.00</p>'],
    ids=["list price", "gift"],
)
def test_nothing_stands_in_for_a_missing_price(other):
    listing = cards(other + '<p class="now">${price}</p>').replace('<p class="now">$2,449.00</p>', "")
    assert found(page(listing)) == expected(prices=[PRICES[0], None, *PRICES[2:]])


@pytest.mark.parametrize("note", ["See price in basket", "Add to basket to see price"])
def test_a_listing_whose_prices_are_in_the_basket(note):
    offers = extract_html(page(cards(f"<p>{note}</p>")))
    assert [(offer.title, offer.price) for offer in offers] == [(title, None) for title in LAPTOPS]


def test_a_short_price_after_another_is_not_its_cents():
    offers = extract_html(page(cards("<p><s>6{n} kr</s><b>5{n} kr</b></p>")))
    assert [offer.price for offer in offers] == [Decimal(50 + n) for n in range(6)]


def test_an_offer_names_the_slot_of_its_price():
    def slots(block):
        return {offer.price_slot for offer in extract_html(page(cards(block)))}

    assert (
        slots('<p class="now id{n}">${price}</p>')
        == slots('<p class="now">${old}</p>')
        == {"ul li.card p.now"}
    )
