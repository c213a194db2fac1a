from decimal import Decimal

import pytest

from fiex_pipeline.extraction import steps
from fiex_pipeline.model.source import RawPage, Settings
from fiex_pipeline.pages.parse import parse
from fiex_pipeline.prices.amounts import find_amounts
from fiex_plugins.registry import load_packs
from tests.listings import PRICES, TEAPOTS, cards, found, page
from tests.prices.strings import STRINGS

PACKS = load_packs()


def offers_of(written):
    """As `extract_html`, but with the packs loaded once for the whole table."""
    items = (
        f'<li><a href="/p/{n}">{title}</a><p class="price">{text}</p></li>'
        for n, (title, text) in enumerate(zip(TEAPOTS, written, strict=False))
    )
    parsed = steps.parse_page(RawPage("", page(f"<ul>{''.join(items)}</ul>").encode()))
    blocks = steps.make_blocks(steps.find_content([parsed], "auto"), PACKS, "auto", "generic")
    return steps.label_records(blocks, PACKS, "auto", "", Settings())[0].offers


@pytest.mark.parametrize(("written", "value", "currency"), STRINGS)
def test_a_price_as_shops_write_it(written, value, currency):
    assert [(offer.price, offer.currency) for offer in offers_of([written] * 4)] == [
        (Decimal(value), currency)
    ] * 4


@pytest.mark.parametrize("written", ["Free", "50% off", "Call us", "0,00 €", "12.03.2024", "3 colours"])
def test_text_that_is_no_price(written):
    prices = [offer.price for offer in offers_of(["$5.00", "$7.00", written, "$9.00"])]
    assert [price for price in prices if price is not None] == [5, 7, 9]


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize(
    "block", ["<p>{whole} ზორკი</p>", "<p>ZK {price}</p>", "<p><b>{whole}</b> <i>zork</i></p>"]
)
def test_an_unknown_word_in_every_card_is_a_sign(block, method):
    prices = [price for _, price in found(page(cards(block)), method)]
    assert prices == [int(price) if "whole" in block else price for price in PRICES]


def test_years_and_counts_are_not_taken_for_an_unknown_currency():
    html = page(cards("<p>20{n}5</p><p>3{n}0 reviews</p><p>4{n},500 km</p><p>{whole} zork</p>"))
    assert [amount.sign for amount in find_amounts(parse(RawPage("", html.encode())))] == ["zork"] * 6


def test_three_decimals_beside_four_are_decimals():
    assert [str(offer.price) for offer in offers_of(["¥868.518", "¥3.8081", "¥0.57856"])] == [
        "868.518",
        "3.8081",
        "0.57856",
    ]


def test_cents_alone_do_not_join_the_number_that_ends_a_title():
    titles = [f"{title} Typ 405" for title in TEAPOTS]
    assert {price for _, price in found(page(cards("<p>,59 €</p>", titles=titles)))} == {Decimal("0.59")}


def test_a_code_that_is_also_a_brand_is_no_sign():
    assert [
        price for _, price in found(page(cards('<p>AMD 56{n}0</p><p class="price">{price}</p>')))
    ] == PRICES
