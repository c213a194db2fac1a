import json
from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from tests.extractors.shop_pages import NAME, json_ld, listing_page, product_page

PRICE = '<p class="price">$39.90</p>'
TRAIL = ("Kitchen", "Kettles")


def product(box, **parts):
    (offer,) = extract_html(product_page(box, **parts), url="https://harbourgoods.example/kettle")
    return offer


def card(markup):
    return extract_html(listing_page(card=f'<p class="price">${{price}}</p>{markup}'))[0]


READERS = pytest.mark.parametrize(
    "read", [lambda markup: product(PRICE + markup), card], ids=["product", "card"]
)


@READERS
@pytest.mark.parametrize(
    ("markup", "rating", "reviews"),
    [
        ("<p>4.5 out of 5 stars (1,204)</p>", 4.5, 1204),
        ("<p>Note : 9,2/10</p><p>31 avis</p>", 4.6, 31),
        ('<i aria-label="Rated 4 out of 5"></i><p>1.2K reviews</p>', 4, 1200),
        ('<div class="rating"><i style="width: 90%"></i></div><p>Reviews (7)</p>', 4.5, 7),
        ("<p>1/5</p><p>0 reviews</p>", None, None),
    ],
)
def test_rating(read, markup, rating, reviews):
    offer = read(markup)
    assert (offer.rating, offer.reviews) == (rating, reviews)


@READERS
@pytest.mark.parametrize(
    ("markup", "seller", "shipping"),
    [
        ("<p>Sold by Copper Lane</p><p>+ $4.95 shipping</p>", "Copper Lane", Decimal("4.95")),
        ("<p>Vendido por:</p><p>Casa Azul</p><p>Frete grátis</p>", "Casa Azul", 0),
        ("<p>Best seller</p><p>Free shipping over $50</p>", None, None),
    ],
)
def test_seller_and_shipping(read, markup, seller, shipping):
    offer = read(markup)
    assert (offer.seller, offer.shipping) == (seller, shipping)


@pytest.mark.parametrize(("stated", "seller"), [("Harbour Goods Ltd", None), ("Copper Lane", "Copper Lane")])
def test_the_store_is_not_its_own_seller(stated, seller):
    assert product(PRICE, head=json_ld({"price": "39.90", "seller": {"name": stated}})).seller == seller


def trail(*names):
    links = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in names[:-1])
    return f'<ol class="breadcrumb">{links}<li>{names[-1]}</li></ol>'


def test_the_category_is_the_trail_without_the_home_page_and_the_product():
    crumbs = [{"position": n, "name": name} for n, name in enumerate(("Home", *TRAIL, NAME))]
    stated = json.dumps({"@type": "BreadcrumbList", "itemListElement": crumbs[::-1]})
    assert product(PRICE, head=f'<script type="application/ld+json">{stated}</script>').category == TRAIL
    assert product(PRICE, after=trail("Home", *TRAIL, NAME)).category == TRAIL


def test_a_listings_trail_gives_its_offers_category():
    offers = extract_html(listing_page(before=trail("Início", "Computers", "Laptops")))
    assert {offer.category for offer in offers} == {("Computers", "Laptops")}


def test_printed_codes():
    offer = product(f"{PRICE}<p>Item # BK-17 | Mfr # 4410X</p><dl><dt>EAN</dt><dd>4006381333931</dd></dl>")
    assert (offer.product_id, offer.mpn, offer.gtin.lstrip("0")) == ("BK-17", "4410X", "4006381333931")


def test_an_id_that_every_card_has_is_none_of_theirs():
    assert card('<button data-item-code="77123">Add to cart</button>').product_id is None


@pytest.mark.parametrize(
    ("notice", "in_stock"), [("<p>Not available. See similar items.</p>", False), ("", True)]
)
def test_a_disabled_button_beside_a_notice_overrules_the_metadata(notice, in_stock):
    head = json_ld({"price": "39.90", "availability": "InStock"})
    assert (
        product(PRICE + notice, button="<button disabled>Add to cart</button>", head=head).in_stock
        is in_stock
    )


def test_a_price_that_is_shown_in_the_basket_leaves_the_product_in_stock():
    offer = product("<p>See price in basket</p>", button="")
    assert (offer.title, offer.price, offer.in_stock) == (NAME, None, True)


@pytest.mark.parametrize(
    ("box", "condition"),
    [
        (f"<b>Buy used:</b>{PRICE}", "used"),
        (f"{PRICE}<p>Condition:</p><p>Refurbished</p>", "refurbished"),
        (f'<div><b>Buy new:</b>{PRICE}</div><div><b>Used - Good</b><p class="price">$24.00</p></div>', None),
        (f'<div><b>Rent</b><p class="price">$9.00</p></div><div><b>Buy</b>{PRICE}</div>', None),
    ],
)
def test_the_condition_is_that_of_the_copy_on_sale(box, condition):
    offer = product(box)
    assert (offer.price, offer.condition) == (Decimal("39.90"), condition)
