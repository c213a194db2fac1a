from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, cards, expected, found, page

# Each works with or without markup.
IN_WORDS = [
    ("en_US", "<p>${price}</p>"),
    ("en_US", "<p>USD {price}</p>"),
    ("en_US", "<p>Was ${old}</p><p>Now ${price}</p>"),
    ("en_US", "<p>${price}</p><p>List Price: ${old}</p><p>You save ${saving}</p>"),
    ("en_US", "<p>Save ${saving}</p><p>${price}</p><p>Was ${old}</p>"),
    ("en_US", "<p>${old} ${price}</p>"),
    ("en_US", "<p><span>${price}</span><span>${old}</span><span>-${saving}</span></p>"),
    ("en_US", "<p>${saving} off</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>+${small} shipping</p>"),
    ("en_US", "<p>${price}</p><p>Shipping: ${small}</p>"),
    ("en_US", "<p>Free shipping</p><p>${price}</p>"),
    ("en_US", "<p><span>Free delivery</span> <span>${price}</span> <span>Delivery by Monday</span></p>"),
    ("en_US", "<p>Free delivery on orders over $3,500.00</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>Apply ${saving} coupon</p>"),
    ("en_US", "<p>${tenth}/mo for 10 months</p><p>${price}</p>"),
    ("en_US", "<p>${price}</p><p>or 10 interest-free payments of ${tenth}</p>"),
    ("en_US", "<p>${price} (${small}/kg)</p>"),
    ("en_US", "<p>From ${price}</p>"),
    ("en_US", "<p>Regular price ${price}</p>"),
    ("en_US", "<p>Regular price ${old}</p><p>Sale price ${price}</p>"),
    ("en_US", "<p>Special Price ${price} Regular Price ${old}</p>"),
    ("en_US", "<p>${price}</p><p>Ex Tax: ${net}</p>"),
    ("en_US", "<p>£{net} ex VAT</p><p>£{price} inc VAT</p>"),
    ("en_US", "<p>${price}</p><p>More buying choices</p><p>${net} (3 used offers)</p>"),
    ("en_US", "<p>${price}</p><p>Open-box: from ${net}</p>"),
    ("en_US", "<p>${price}</p><p>${net} with coupon</p>"),
    ("en_US", "<p>4.5</p><p>(1,204)</p><p>${price}</p><p>12</p>"),
    ("en_US", "<p><span>$</span><span>{whole}</span><span>.{cents}</span></p>"),
    ("en_US", "<p><span>$</span><span>{whole}</span><span>{cents}</span></p>"),
    ("en_US", "<p>Rs. {price}</p>"),
    ("en_US", "<p>£{price} ex VAT</p>"),
    ("en_US", "<p>${price}</p><p>Free delivery</p><p>Open box price: ${net}</p>"),
    ("en_US", "<p>${price}</p><p><span>Open-box:</span> from <span>${net}</span></p>"),
    ("en_US", "<p>${old} Original price was: ${old}. ${price} Current price is: ${price}.</p>"),
    ("de_DE", "<p>zzgl. {small} € Pfand</p><p>{price} €</p>"),
    ("en_US", "<p>£{price} per piece</p><p>Add to basket</p>"),
    ("en_US", "<p>Likely running cost of £{net} over 5 years</p><p>£{price}</p>"),
    ("tr_TR", "<p>{price} TL</p><p>KDV hariç: {net} TL</p>"),
    ("fr_FR", "<p><span>{whole}</span></p><p><span>€</span><span>,{cents}</span></p>"),
    ("en_US", "<p>R {price}</p>"),
    ("en_US", "<p>{price} AED</p>"),
    ("en_US", "<p>{price}</p>"),
    ("en_IN", "<p>₹{price}</p><p>₹{old}</p><p>Upto ₹{net} Off on Exchange</p>"),
    ("pt_BR", "<p>de R$ {old} por R$ {price}</p><p>10x de R$ {tenth} sem juros</p>"),
    ("pt_BR", "<p>10x <b>R$ {tenth}</b></p><p>R$ {price}</p>"),
    ("pt_BR", "<p>R$ {by_card} em 10x de R$ {card_tenth}</p><p>ou R$ {price} no Pix</p>"),
    ("pt_BR", "<p>R$ {price} à vista</p><p>R$ {by_card} no cartão</p>"),
    ("pt_BR", "<p>À vista: R$ {price}</p><p>A prazo: R$ {by_card}</p>"),
    ("pt_BR", "<p>R$ {price}</p><p>Ganhe R$ {saving} de cashback</p>"),
    ("es_AR", "<p>$ {price}</p><p>Precio sin impuestos nacionales: $ {net}</p>"),
    ("es_AR", "<p>10 cuotas sin interés de $ {tenth}</p><p>$ {price}</p>"),
    ("de_DE", "<p>UVP {old} €</p><p>{price} €*</p><p>zzgl. {small} € Versand</p>"),
    ("de_DE", "<p>{price} € {old} €</p>"),
    ("de_DE", "<p>{price} €</p><p>({small} € / 1 kg)</p>"),
    ("de_DE", "<p>{price} €</p><p>inkl. MwSt.</p><p>mtl. {tenth} €</p>"),
    ("de_CH", "<p>CHF {price}</p>"),
    ("fr_FR", "<p>{whole}<sup>€{cents}</sup></p><p>dont {small} € d'éco-participation</p>"),
    ("fr_FR", "<p>{whole}€{cents}</p>"),
    ("fr_FR", "<p>{price} €</p><p>ou 10 x {tenth} €</p>"),
    ("pl_PL", "<p>{price} zł</p><p>Najniższa cena z 30 dni: {net} zł</p>"),
    ("pl_PL", "<p><span>{whole}</span><span>,{cents}</span> <span>zł</span></p>"),
    ("sv_SE", "<p>{price} kr</p>"),
    ("tr_TR", "<p>{old} TL</p><p>{price} TL</p>"),
    ("uk_UA", "<p>{old} ₴</p><p>{price} ₴</p><p>від {tenth} ₴/міс</p>"),
    # Languages with no lexicon, where arithmetic must tell.
    ("hu_HU", "<p>10 részlet {tenth} Ft</p><p>{price} Ft</p>"),
    ("fi_FI", "<p>Säästät {saving} €</p><p>{price} €</p><p>Norm. {old} €</p>"),
    ("fi_FI", "<p>{price} €</p><p>Toimitus 4,90 €</p>"),
]
IN_MARKUP = [
    ("en_US", '<p class="price">${price}</p><table><tr><td>${net}</td><td>${card_tenth}</td></tr></table>'),
    ("en_US", '<p>${price} <span class="price-tax">Veroton: ${net}</span></p>'),
    ("en_US", "<p><del>${old}</del> <ins>${price}</ins></p>"),
    ("en_US", '<p><b>${price}</b><span style="display: none">${net}</span></p>'),
    ("en_US", "<p><span hidden>$1.00</span><b>${price}</b></p>"),
    ("en_US", '<p><span class="sr-only">${net}</span><b>${price}</b></p>'),
    ("en_US", '<p><span class="sr-only">${price}</span><span aria-hidden="true">${whole}{cents}</span></p>'),
    ("en_US", "<p><span>$</span> <span>{whole}</span> <sup>{cents}</sup></p>"),
    ("en_US", '<div><div>$</div><div>{whole}</div><div class="price-cents">{cents}</div></div>'),
    ("en_US", '<p class="price">{price}</p><p class="old-price">{old}</p>'),
    ("en_US", '<p><span itemprop="price" content="{plain}">{price}</span></p>'),
    ("en_US", '<p><meta itemprop="price" content="1.00"><span>${price}</span></p>'),
    ("en_US", '<p class="hidden md:block">${price}</p>'),
    (
        "en_US",
        '<p><del>${old}</del><span class="screen-reader-text">Original price was: ${old}.</span>'
        '<ins>${price}</ins><span class="screen-reader-text">Current price is: ${price}.</span></p>',
    ),
    (
        "en_US",
        '<div><span class="visually-hidden">Regular price</span><span>${price}</span></div>'
        '<div><span class="visually-hidden">Regular price</span><s>${old}</s>'
        '<span class="visually-hidden">Sale price</span><span>${price}</span></div>',
    ),
    (
        "pt_BR",
        '<p>R$ {price}</p><p>12x</p><p><span class="sr-only">5 reais</span>'
        "<span>R$</span> <span>5</span></p><p>7% OFF com Pix</p>",
    ),
    ("pt_BR", '<p>R$ <span>{whole}</span><span class="visually-hidden">,</span><span>{cents}</span></p>'),
]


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
