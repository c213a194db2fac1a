from decimal import Decimal

import pytest

from fiex_pipeline import extract, extract_html
from fiex_pipeline.extractors.product.template import Template
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse
from tests.extractors.shop_pages import BUTTON, CAROUSEL, NAME, document, json_ld, listing_page, product_page
from tests.listings import PRICES, TEAPOTS, cards, expected, found

PRICE = Decimal("39.90")
ALTERNATIVE = f'<div><a href="/p/2"><img src="2.jpg">Thistle Glass Kettle</a><b>$24.50</b>{BUTTON}</div>'


def only(html, **options):
    (offer,) = extract_html(html, **options)
    assert offer.extractor == "product"
    return offer


BOXES = {
    "plain": "<p>$39.90</p>",
    "struck": "<p><del>$59.90</del> <ins>$39.90</ins></p>",
    "cued": "<p>List price: $59.90</p><p>You save: $20.00</p><p>Our price: $39.90</p>",
    "instalments": '<p>or 4 payments of $9.98</p><p class="price">$39.90</p>',
    "postage": "<p>$39.90</p><p>Shipping: $4.95</p><p>Free delivery over $75</p>",
    "split cents": '<span class="price"><span>$</span><span>39</span><sup>90</sup></span>',
    "hidden copy": '<div style="display:none">$44.90</div><div class="price">$39.90</div>',
    "warranty": '<p>$39.90</p><label><input type="checkbox"> 2-year protection plan $6.99</label>',
    "tiers": "<p>$39.90</p><ul><li>Buy 5 for $35.00 each</li><li>Buy 10 for $32.00 each</li></ul>",
    "member": '<p class="price">$39.90</p><p>Member price: $34.90</p>',
    "regular, above a scheme's price": "<p>Regular Price</p><p>$39.90</p><p>Harbour Rewards Exclusive</p>"
    "<p>$32.90</p>",
    "used, in a word that needs a line to itself": "<p><i>Occasion</i> <b>$29.00</b></p>"
    "<p><i>Neuf</i> <b>$39.90</b></p>",
    "by the litre": '<p>$23.47 / l</p><p class="price">$39.90</p>',
    "before tax": "<p>$33.25 ex VAT</p><p>$39.90 inc VAT</p>",
    "other sellers": "<p>$39.90</p><p><a href='/offers'>New and used from $28.15</a></p>",
    "chosen in a menu": '<select><option value="1">1 L - $29.90</option>'
    '<option value="2" selected>1.7 L - $39.90</option><option value="3">2 L - $49.90</option></select>',
    "chosen after a range": '<p class="price">$29.90 – $49.90</p><select><option>1 L - $29.90</option>'
    "<option selected>1.7 L - $39.90</option><option>2 L - $49.90</option></select>",
    "chosen by a radio": '<label><input type="radio" name="v">1 L <b>$29.90</b></label>'
    '<label><input type="radio" name="v" checked>1.7 L <b>$39.90</b></label>',
    "chosen by its class": '<ul><li class="swatch">1 L <b>$29.90</b></li>'
    '<li class="swatch selected">1.7 L <b>$39.90</b></li><li class="swatch">2 L <b>$49.90</b></li></ul>',
    "subscription": '<label><input type="radio">One-time purchase <b>$39.90</b></label>'
    '<label><input type="radio" checked>Subscribe &amp; save <b>$35.91</b></label>',
    "two plain prices, the former last": "<div>$39.90</div><div>$64.00</div><div>38% off</div>",
    "labels after their amounts": "<p><b>$64.00</b><i>Regular Price</i></p><p><b>$39.90</b><i>Sale</i></p>",
    "by the piece, beside its former price": "<p>$39.90 / piece</p><p>$46.00</p>",
    "tiers in a table": "<table><tr><td>1</td><td>$39.90</td></tr><tr><td>6</td><td>$37.00</td></tr>"
    "<tr><td>12</td><td>$33.50</td></tr></table>",
    "monthly payment chosen": '<label><input type="radio" name="p" checked><b>Pay monthly</b>$3.33/mo</label>'
    '<label><input type="radio" name="p"><b>Pay in full</b>$39.90</label>',
    "one tier in a table": '<p class="price">$39.90</p><p>Steel</p><p>Boxed</p><p>Ships today</p>'
    "<table><tr><th>Qty<th>Unit price<th>You save<tr><td>5<td>$35.00<td>$24.50</table>",
    "a bid": "<p>Current bid:</p><p>$39.90</p><p>Approximately €36.20</p>",
    "unchosen dearer options": '<p class="price">$39.90</p><select><option>Steel</option>'
    "<option>Copper (+$10.00)</option></select>",
}


@pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
def test_the_one_offer_is_the_products_own(box):
    offer = only(product_page(box))
    assert (offer.title, offer.price) == (NAME, PRICE)


def test_a_product_that_react_streams_after_the_page_is_shown():
    box = f"<h1>{NAME}</h1><p>$39.90</p>{BUTTON}"
    page = document(NAME, f'<template id="B:1"></template>{CAROUSEL}') + f'<div hidden id="S:1">{box}</div>'
    assert found(page) == [(NAME, PRICE)]


def test_a_carousel_above_the_product_changes_nothing():
    body = f"{CAROUSEL}<div><h1>{NAME}</h1><p>$39.90</p>{BUTTON}</div>"
    assert found(document(NAME, body)) == [(NAME, PRICE)]


def test_a_product_in_an_old_table_with_no_heading():
    body = (
        "<h1>Harbour Goods</h1><table><tr><td><img src='/k.jpg'></td>"
        f"<td><b>{NAME}</b><br>Item number: 4411<br>Price: $39.90{BUTTON}</td></tr></table>"
    )
    assert found(document(NAME, body)) == [(NAME, PRICE)]


def test_the_former_price_and_the_instalments_come_with_it():
    offer = only(product_page("<p><s>R$ 599,00</s></p><p>R$ 499,00</p><p>10x de R$ 49,90</p>"))
    assert (offer.price, offer.list_price) == (499, 599)
    assert (offer.instalments, offer.instalment_price, offer.currency) == (10, Decimal("49.90"), "BRL")


@pytest.mark.parametrize(("setting", "price"), [("cash", 450), ("card", 500)])
def test_the_setting_chooses_between_cash_and_card(tmp_path, setting, price):
    box = "<p>R$ 450,00 à vista no Pix</p><p>R$ 500,00 no cartão em 10x de R$ 50,00</p>"
    (tmp_path / "kettle.html").write_text(product_page(box), encoding="utf-8")
    (tmp_path / "fiex.yaml").write_text(f"price: {setting}\n", encoding="utf-8")
    assert [offer.price for offer in extract(tmp_path)] == [price]


def test_the_shown_price_beats_stale_metadata_which_still_gives_the_codes():
    head = json_ld({"price": "44.90", "priceCurrency": "CAD"}, sku="BK-17", gtin13="4006381333931")
    offer = only(product_page(head=head))
    assert (offer.price, offer.currency, offer.product_id) == (PRICE, "CAD", "BK-17")
    assert offer.gtin.endswith("4006381333931")


def test_metadata_serves_a_page_that_a_script_has_yet_to_fill():
    html = f'<title>{NAME}</title>{json_ld({"price": "39.90", "priceCurrency": "USD"})}<div id="root"></div>'
    offer = only(html)
    assert (offer.title, offer.price, offer.currency) == (NAME, PRICE, "USD")


def test_the_address_chooses_the_variant():
    variants = [
        {"price": price, "sku": f"BK-{n}", "url": f"/kettle?variant={n}"}
        for n, price in enumerate(("29.90", "39.90", "39.90"))
    ]
    head = json_ld(variants) + '<link rel="canonical" href="https://shop.example/kettle?variant=2">'
    offer = only(product_page("", head=head))
    assert (offer.price, offer.product_id, offer.url) == (
        PRICE,
        "BK-2",
        "https://shop.example/kettle?variant=2",
    )


@pytest.mark.parametrize("neighbours", [CAROUSEL, ALTERNATIVE], ids=["several", "one"])
def test_a_sold_out_product_takes_no_price_from_its_neighbours(neighbours):
    offer = only(product_page("<p>Out of stock</p>", button="", after=neighbours))
    assert (offer.title, offer.price, offer.in_stock) == (NAME, None, False)


@pytest.mark.parametrize("notice", ["This product has been discontinued. Try instead:", "Replaced by"])
def test_a_successors_price_is_not_the_products(notice):
    successor = '<div><a href="/p/2">Bramble Glass Kettle Pro</a> <span class="price">$59.90</span></div>'
    offer = only(product_page(f"<p>Out of stock</p><p>{notice}</p>{successor}", button=""))
    assert (offer.title, offer.price) == (NAME, None)


def test_a_sold_out_product_keeps_the_price_that_it_shows():
    offer = only(product_page('<span class="price">$39.90</span><p>Out of stock</p>', button="", after=""))
    assert (offer.price, offer.in_stock) == (PRICE, False)
    assert offer.confidence > 0.7


def test_a_struck_price_alone_is_no_price():
    assert only(product_page("<p><s>$59.90</s></p><p>See price in cart</p>")).price is None


def test_a_brand_in_the_heading_is_a_word_of_its_own():
    html = product_page().replace("<h1>Bramble Electric", '<h1><a href="/b">Bramble</a><span>Electric')
    assert only(html).title == NAME


def test_a_listing_that_shows_the_same_price_is_no_template():
    listing = document("Kettles", cards("<p>${price}</p>", titles=[NAME, *TEAPOTS], prices=[PRICE, *PRICES]))
    pages = [parse(RawPage("", html.encode())) for html in (product_page(), listing)]
    places = {node.text: place for place, node in enumerate(pages[0].text_nodes)}
    repeated = [Template(pages).holds(pages[0], places[text]) for text in (NAME, "$39.90", "$14.00")]
    assert repeated == [False, False, True]


@pytest.mark.parametrize(
    ("box", "button", "in_stock"),
    [
        ("<p>$39.90</p>", BUTTON, True),
        ("<p>$39.90</p><span>Sold out</span>", BUTTON, True),
        ("<p>$39.90</p><span>Sold out</span>", "<button disabled>Add to cart</button>", False),
        ("<p>$39.90</p><select><option>Red</option><option>Sold out</option></select>", "", None),
    ],
)
def test_stock(box, button, in_stock):
    assert only(product_page(box, button=button)).in_stock is in_stock


@pytest.mark.parametrize(
    "row",
    [
        "<table><tr><th>{}</th><td>{}</td></tr></table>",
        "<dl><dt>{}</dt><dd>{}</dd></dl>",
        "<ul><li><b>{}:</b> {}</li></ul>",
        '<div class="specs" hidden><div><span>{}</span><span>{}</span></div></div>',
    ],
)
def test_the_spec_table_fills_what_the_title_lacks(row):
    table = row.format("Memory", "16 GB RAM") + row.format("Storage", "512 GB SSD")
    offer = only(product_page("<p>$899.00</p>", "Laptop Acer Swift Go 14", after=table + CAROUSEL))
    assert (offer.specs["ram_gb"], offer.specs["storage_gb"]) == (16, 512)


def test_of_a_menu_of_options_only_the_chosen_one_is_a_spec():
    menu = "<div><b>Memory:</b><select><option>8 GB RAM<option selected>16 GB RAM</select></div>"
    offer = only(product_page(f"<p>$899.00</p>{menu}", "Laptop Acer Swift Go 14"))
    assert offer.details == "Memory: 16 GB RAM"


def test_what_the_stores_other_pages_repeat_is_neither_name_nor_price(tmp_path):
    offers = {
        "Bramble Electric Kettle": "39.90",
        "Thistle Milk Frother": "24.50",
        "Rowan Toaster Duo": "55.00",
    }
    for name, price in offers.items():
        body = f"<h1>Harbour Goods Kitchen Shop</h1><h2>{name}</h2><p>$9.95</p><p>${price}</p>{BUTTON}"
        (tmp_path / f"{name}.html").write_text(document(name, body), encoding="utf-8")
    assert {offer.title: str(offer.price) for offer in extract(tmp_path)} == offers


def test_one_folder_may_mix_all_types(tmp_path):
    pages = {f"p{n}": product_page(f"<p>$3{n}.90</p>", f"{NAME} Mark {n}") for n in range(5)}
    pages |= {"list": listing_page(), "help": document("Shipping", "<h1>Shipping</h1><p>Express: $9.00</p>")}
    for name, html in pages.items():
        (tmp_path / f"{name}.html").write_text(html, encoding="utf-8")
    own = [(f"{NAME} Mark {n}", Decimal(f"3{n}.90")) for n in range(5)]
    assert [(offer.title, offer.price) for offer in extract(tmp_path)] == [*expected(), *own]


def test_a_number_with_no_sign_is_the_price_if_the_metadata_states_it():
    box = "<p><span>39</span><small>,90</small></p><p>Vorlin 3,99 €</p><p>Tamsko 5,00 €</p>"
    assert only(product_page(box, head=json_ld({"price": "39.90"}))).price == PRICE


def test_an_order_form_that_is_named_after_the_cart():
    box = '<form class="cart-summary"><b class="price">$39.90</b><button>Add to cart</button></form>'
    assert only(product_page(box, button="")).price == PRICE


def test_metadata_in_cents_agrees_with_the_shown_price():
    offer = only(product_page("<p>$39.90</p>", head=json_ld({"price": "3990"})))
    assert offer.price == PRICE


def test_a_product_that_only_a_script_holds():
    data = f'{{"product": {{"id": 81, "name": "{NAME}", "price": 39.9, "currency": "USD"}}}}'
    body = f'<div id="app"></div><script type="application/json">{data}</script>'
    assert found(document(NAME, body)) == [(NAME, PRICE)]


def test_a_sold_out_product_beside_alternatives_is_no_listing():
    after = CAROUSEL.replace("You may also like", "Alternatives")
    offer = only(product_page("<p>Out of stock</p>", button="", after=after))
    assert (offer.price, offer.in_stock) == (None, False)


@pytest.mark.parametrize(
    ("note", "condition"),
    [
        ("<p>Open box</p>", "open_box"),
        ("<p>Gebraucht - Sehr gut</p>", "used"),
        ("<ul><li>New</li><li>Used</li></ul>", None),
        ("<p>Used</p><p>$21.00</p>", None),
    ],
)
def test_a_note_between_the_price_and_the_button_gives_the_condition(note, condition):
    assert only(product_page(f'<p class="price">$39.90</p>{note}')).condition == condition


@pytest.mark.parametrize(
    ("title", "heading"),
    [
        (NAME, f'<h1>{NAME} <small class="sku">Item #KT-2210-BLK-EU</small></h1>'),
        (
            "Harbour Goods Kitchen Store",
            f'<h1 class="site-title">Harbour Goods Kitchen Store</h1><h1>{NAME}</h1>',
        ),
    ],
)
def test_the_title_is_the_products_name_and_no_more(title, heading):
    body = f'<title>{title}</title>{heading}<p class="price">$39.90</p>{BUTTON}'
    assert found(body) == [(NAME, PRICE)]
