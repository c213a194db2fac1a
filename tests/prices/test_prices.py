from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, cards, expected, found, page
from tests.prices.cards import IN_MARKUP, IN_WORDS


def first(prices_html, locale="en_US", **options):
    return extract_html(page(cards(prices_html, locale)), **options)[0]


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize(("locale", "prices_html"), IN_WORDS)
def test_selling_price_by_words_and_sums(locale, prices_html, method):
    assert found(page(cards(prices_html, locale)), method) == expected()


@pytest.mark.parametrize(("locale", "prices_html"), IN_MARKUP)
def test_selling_price_by_markup(locale, prices_html):
    assert found(page(cards(prices_html, locale))) == expected()


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("€ 495,--", "495"),
        ("495,- €", "495"),
        ("₹1,29,999", "129999"),
        ("1 299 ₽", "1299"),
        ("4 995:-", "4995"),
        ("12,800円", "12800"),
        ("Rp 1.299.000", "1299000"),
    ],
)
def test_round_amounts(written, value):
    assert first(f"<p>{written}</p>").price == Decimal(value)


def test_a_collection_shows_that_three_digits_are_decimals():
    listing = cards("<p>KWD {plain}</p>", prices=[Decimal(text) for text in ("12.500", "0.750", "8.250")])
    assert [str(price) for _, price in found(page(listing))] == ["12.500", "0.750", "8.250"]


def test_every_price_field():
    offer = first("<p><s>R$ {old}</s> R$ {price}</p><p>10x de R$ {tenth}</p>", "pt_BR")
    assert (offer.price, offer.list_price, offer.max_price) == (Decimal("1299.90"), Decimal("1499.90"), None)
    assert (offer.instalments, offer.instalment_price) == (10, Decimal("129.99"))
    assert (offer.currency, offer.currency_raw) == ("BRL", "R$")


@pytest.mark.parametrize(
    "range_html",
    [
        "<p>£{price} to £{old}</p>",
        "<p>£{price}–£{old}</p>",
        "<p>£{price} - {old}</p>",
        "<p>{price} - {old} €</p>",
    ],
)
def test_a_range_gives_both_ends(range_html):
    offer = first(range_html)
    assert (offer.price, offer.max_price, offer.list_price) == (Decimal("1299.90"), Decimal("1499.90"), None)


@pytest.mark.parametrize(
    "prices_html",
    [
        "<p>R$ {price} no Pix</p><p>ou R$ {by_card} em 10x de R$ {card_tenth}</p>",
        "<p>Por: R$ {by_card}</p><p>R$ {price} à vista</p>",
        "<p>R$ {price} no boleto</p><p>R$ {by_card} no cartão</p>",
    ],
)
def test_the_cash_price_leads_unless_the_card_price_is_asked_for(prices_html):
    assert first(prices_html, "pt_BR").price == Decimal("1299.90")
    assert first(prices_html, "pt_BR").list_price is None
    assert first(prices_html, "pt_BR", price="card").price == Decimal("1429.89")


def test_a_dollar_sign_needs_a_setting():
    assert (first("<p>${price}</p>").currency, first("<p>${price}</p>").currency_raw) == (None, "$")
    assert first("<p>${price}</p>", currency="MXN").currency == "MXN"
    assert first("<p>£{price}</p>", currency="MXN").currency == "GBP"


def test_a_sold_out_card_keeps_its_former_price_as_the_list_price():
    listing = cards("<p>Was ${old}</p><p>${price}</p>").replace("<p>$1,299.90</p>", "<p>Sold out</p>")
    offer = extract_html(page(listing))[0]
    assert (offer.price, offer.list_price, offer.in_stock) == (None, Decimal("1499.90"), False)


def test_instalments_alone_are_no_price():
    offer = first("<p>10x de R$ {tenth}</p>", "pt_BR")
    assert (offer.price, offer.instalments, offer.instalment_price) == (None, 10, Decimal("129.99"))


def test_an_amount_in_a_title_is_not_its_price():
    titles = [f"{title} + $50 Gift Card" if n == 1 else title for n, title in enumerate(LAPTOPS)]
    assert found(page(cards("<p>${price}</p>", titles=titles))) == expected(titles)


def test_letters_in_a_title_are_not_a_currency():
    titles = [f"{title} R5 {n}600 6 Ft cable" for n, title in enumerate(LAPTOPS, 1)]
    assert found(page(cards("<p>${price}</p>", titles=titles))) == expected(titles)


def test_a_deep_discount_is_believed_when_its_percentage_agrees():
    listing = cards("<p>$9,000.00</p><p>${price}</p><p>-80%</p>", prices=[Decimal(1800)] * 4)
    assert {price for _, price in found(page(listing))} == {1800}


def test_json_ld_fills_in_and_confirms_but_the_shown_price_wins():
    def with_json_ld(price):
        script = (
            f'<script type="application/ld+json">{{"@type": "Product", "name": "{LAPTOPS[2]}", "sku": "E16", '
            f'"offers": {{"price": {price}, "priceCurrency": "CAD", "availability": "https://schema.org/InStock"}}}}'
            "</script>"
        )
        return extract_html(page(script + cards("<p>${price}</p>")))[2]

    agreeing, stale = with_json_ld(PRICES[2]), with_json_ld(999)
    assert (stale.price, stale.currency, stale.in_stock, stale.product_id) == (PRICES[2], "CAD", True, "E16")
    assert stale.confidence < agreeing.confidence


def test_a_sold_out_card_does_not_take_its_unit_price():
    listing = cards("<p>${price}</p><p>${small}/kg</p>").replace("<p>$2,449.00</p>", "")
    assert found(page(listing))[1] == (LAPTOPS[1], None)


def test_an_amount_in_a_description_is_no_price():
    blurb = "<p>Hardly used at all, and I will throw in a $15 bag with it</p>"
    listing = cards("<b>${price}</b>").replace("<b>$2,449.00</b>", blurb)
    assert found(page(listing))[1] == (LAPTOPS[1], None)


@pytest.mark.parametrize(
    ("written", "value"),
    [("₹ 5.25 Lakh", 525_000), ("3.5万円", 35_000), ("R$ 45 mil", 45_000), ("1,2 млн ₽", 1_200_000)],
)
def test_a_word_that_multiplies(written, value):
    assert {price for _, price in found(page(cards(f"<p>{written}</p>")))} == {value}


def test_a_raised_dash_for_cents_and_no_sign():
    listing = "<p>Free delivery over €20, gifts over €50</p>" + cards(
        '<p class="price">4{n} <sup>-</sup></p>'
    )
    assert [price for _, price in found(page(listing))] == [40, 41, 42, 43, 44, 45]


def test_a_button_is_no_cue():
    listing = cards("<button>Save</button><p>${price}</p>").replace("</li>", "<p>Sold out</p></li>", 1)
    assert found(page(listing)) == expected()


def test_cents_with_no_zero_before_them():
    assert {price for _, price in found(page(cards("<p>$.35</p>")))} == {Decimal("0.35")}


@pytest.mark.parametrize("note", ["Price on request", "Call for price: 555-0100"])
@pytest.mark.parametrize("method", ["auto", "text"])
def test_a_price_on_request_is_null(method, note):
    listing = cards("<p>${price}</p>").replace("$2,449.00", note)
    assert found(page(listing), method) == expected(prices=[PRICES[0], None, *PRICES[2:]])
