from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.listings import LAPTOPS, PRICES, cards, expected, found, page
from tests.prices.cards import WITH_ROLES, amounts_of, listing

OTHER_FIELDS = ("list_price", "max_price", "member_price", "unit_price", "instalment_price")


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize(("locale", "template", "fields"), WITH_ROLES)
def test_the_price_is_what_anyone_pays_for_one(locale, template, fields, method):
    offers = extract_html(listing(template, locale), method=method)
    assert [(offer.title, offer.price) for offer in offers] == expected()
    values = amounts_of(PRICES[0], 0)
    wanted = {name: values[fields[name]] if name in fields else None for name in OTHER_FIELDS}
    assert {name: getattr(offers[0], name) for name in OTHER_FIELDS} == wanted


@pytest.mark.parametrize(
    ("block", "price", "unit_price", "unit"),
    [
        ("<p>£2.00</p><p>£1.43 / 100g</p>", "2.00", "14.30", "kg"),
        ("<p>96p</p><p>48p / 100g</p><p>Was £1.20</p>", "0.96", "4.80", "kg"),
        ("<p>$9.50</p><p>$13.57 per 1kg</p>", "9.50", "13.57", "kg"),
        ("<p>$4.00</p><p>($0.25/Ounce)</p>", "4.00", "8.8185", "kg"),
        ("<p>$3.48</p><p>2.7 ¢/fl oz</p>", "3.48", "0.913", "l"),
        ("<p>$4.99/lb</p>", "4.99", "11.0011", "kg"),
        ("<p>£3.00</p><p>25p each</p>", "3.00", "0.25", "piece"),
        ("<p>£1.20 each</p><p>£4.00/kg</p>", "1.20", "4.00", "kg"),
        ("<p>£7.50</p><p>£7.50/75cl</p>", "7.50", "10.00", "l"),
        ("<p>5,99 €</p><p>(1 l = 0,50 €)</p><p>zzgl. 3,30 € Pfand</p>", "5.99", "0.50", "l"),
        ("<p>1,29 €</p><p>100 g = 0,86 €</p>", "1.29", "8.60", "kg"),
        ("<p>1,29 €</p><p>Grundpreis: 2,58 € / 1.000 ml</p>", "1.29", "2.58", "l"),
        ("<p>2,15 €</p><p>8,60 € le kg</p>", "2.15", "8.60", "kg"),
        ("<p>12,90 zł</p><p>Cena za 1 kg: 25,80 zł</p>", "12.90", "25.80", "kg"),
        ("<p>1,20 €/ud</p><p>4,00 €/kg</p>", "1.20", "4.00", "kg"),
        ("<p>24,95 kr</p><p>Jfr-pris 49,90 kr/kg</p>", "24.95", "49.90", "kg"),
        ("<p>89 ₽</p><p>17,80 ₽ за 100 г</p>", "89", "178.00", "kg"),
        ("<p>398円</p><p>100gあたり 199円</p>", "398", "1990.00", "kg"),
        ("<p>$12.00</p><p>$0.50/count</p>", "12.00", "0.50", "piece"),
        ("<p>£1.00 with coupon</p><p>£10.00/kg</p><p>£1.50</p><p>£15.00/kg</p>", "1.50", "15.00", "kg"),
        ("<p>29,90 €</p><p>14,95 €/m²</p>", "29.90", None, None),
    ],
)
def test_a_unit_price_is_for_a_kilo_a_litre_or_a_piece(block, price, unit_price, unit):
    offer = extract_html(page(cards(block)))[0]
    assert (offer.price, offer.unit_price, offer.unit) == (
        Decimal(price),
        unit_price and Decimal(unit_price),
        unit,
    )


def test_a_struck_price_is_paid_by_those_who_are_not_members():
    offer = extract_html(page(cards("<p><s>${price}</s></p><p>${net} member price</p>")))[0]
    assert (offer.price, offer.member_price, offer.list_price) == (PRICES[0], Decimal("1083.25"), None)


def test_a_price_for_members_alone_is_not_the_price():
    offer = extract_html(page(cards("<p>Member price: ${price}</p>")))[0]
    assert (offer.price, offer.member_price) == (None, PRICES[0])


def test_a_price_in_the_cart_is_not_the_former_one():
    html = cards("<p>Was ${old}</p><p>${price}</p>").replace("$2,449.00", "See price in cart")
    offer = extract_html(page(html))[1]
    assert (offer.price, offer.list_price) == (None, Decimal("2659.00"))


def test_a_hidden_copy_does_not_take_the_shown_price_with_it():
    block = "<p hidden>${price}</p><p hidden>${small} per 1kg</p><p>${price}</p><p>${small} per 1kg</p>"
    assert found(page(cards(block))) == expected()


@pytest.mark.parametrize("method", ["auto", "text"])
@pytest.mark.parametrize(
    "endings", [["Flat"] * 6, ["Voucher"] * 6, ["Set", "Over", "Set", "Under", "Set", "Delivery"]]
)
def test_a_title_may_end_in_a_word_that_is_elsewhere_a_cue(endings, method):
    titles = [f"{title} {ending}" for title, ending in zip(LAPTOPS, endings, strict=True)]
    items = "".join(f"<li>{title} ${price}</li>" for title, price in expected(titles))
    assert found(page(f"<ul>{items}</ul>"), method) == expected(titles)


@pytest.mark.parametrize("item", ["<h2>{}</h2><span>₹{}</span>", "{} ₹{}"])
def test_a_model_that_ends_in_x_is_no_count_of_instalments(item):
    titles = ["Norvale Mi 11X", "Ostrel Galaxy M33 5G", "Brindle Honor 9X", "Kestwick Nord 2T 5G"]
    items = "".join(f"<li>{item.format(*offer)}</li>" for offer in expected(titles))
    assert found(page(f"<ul>{items}</ul>")) == expected(titles)


def test_a_lower_amount_under_an_unknown_label_is_doubted():
    def confidence(block):
        return extract_html(page(cards(block)))[0].confidence

    assert confidence("<p>${price}</p>") > 0.9 > confidence("<p>${price}</p><p>Zorblat</p><p>${net}</p>")


@pytest.mark.parametrize("note", ["30% OFF", "12x", "25 sold"])
def test_a_count_after_a_whole_price_is_not_its_cents(note):
    offers = extract_html(page(cards(f"<p>$63{{n}} {note}</p>")))
    assert len(offers) == len(PRICES)
    assert {offer.price % 1 for offer in offers} == {0}
