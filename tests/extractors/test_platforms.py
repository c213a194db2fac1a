"""Variants, sale prices and details, in the shapes that shop platforms write."""

import html
import json

import pytest

from fiex_pipeline import extract, extract_html, extract_page
from tests.extractors.shop_pages import NAME, json_ld, product_page

URL = "https://shop.example/kettle"
PRICE = '<p class="price">$40.00</p>'
SIZES = [("S", 40), ("M", 45), ("L", 52.5)]
GOODS = [("Steel Kettle 1.7 l", 24.99), ("Glass Teapot with Infuser", 18.5), ("Cast Iron Pan 28 cm", 42.25)]
MENU = (
    "<label>Size</label><select>"
    + "".join(f"<option value=55{p}>{s}</option>" for s, p in SIZES)
    + "</select>"
)


def script(value):
    return f'<script type="application/json">{json.dumps(value)}</script>'


def read(box, url=URL, variants="shown", **parts):
    return extract_html(product_page(box, **{"after": "", **parts}), url=url, variants=variants)


def variants_of(box, **parts):
    return [(one.variant, float(one.price)) for one in read(box, variants="all", **parts)]


def priced(offers):
    return [(one.title, float(one.price)) for one in offers]


@pytest.mark.parametrize(
    "more",
    [
        {"salePrice": 30, "onSale": False},
        {"special_price": 30, "special_to_date": "1/31/20"},
        {"promotion": {"price": 30, "minQuantity": 3}},
        {"promotion": {"price": 30, "endDate": "2020-01-31"}},
        {"unitPrice": 40, "saleUnitPrice": 20},
    ],
)
def test_a_variants_price_is_what_one_costs_today(more):
    sizes = [{"size": size, "price": {"value": price}, **more} for size, price in SIZES]
    assert variants_of(PRICE + MENU + script({"name": NAME, "variants": sizes})) == SIZES


@pytest.mark.parametrize(
    "data",
    [
        {
            "productId": "812",
            "attributes": {"9": {"options": [{"label": s, "products": [f"5{p}"]} for s, p in SIZES]}},
            "optionPrices": {f"5{p}": {"finalPrice": {"amount": p}} for _, p in SIZES},
        },
        {
            "name": NAME,
            "options": [{"selections": [{"id": n, "value": s} for n, (s, _) in enumerate(SIZES)]}],
            "productItems": [
                {"sku": f"K{n}", "price": p, "optionsSelections": [n]} for n, (_, p) in enumerate(SIZES)
            ],
        },
        {
            "name": NAME,
            "skus": [{"skuname": s, "bestPrice": p * 100} for s, p in [*SIZES, ("XL", 99999876)]],
        },
    ],
    ids=["the form's product", "choices by id", "a price that stands for none"],
)
def test_variants_that_only_a_script_would_draw(data):
    assert variants_of(f'{PRICE}<input type="hidden" name="product" value="812">{script(data)}') == SIZES


def test_each_size_of_each_colour_is_a_variant():
    sizes = [{"name": size, "price": price} for size, price in SIZES]
    data = {"name": NAME, "colors": [{"name": colour, "sizes": sizes} for colour in ("Navy", "Rust")]}
    expected = [(f"{colour} / {size}", price) for colour in ("Navy", "Rust") for size, price in SIZES]
    assert variants_of(PRICE + script(data)) == expected


@pytest.mark.parametrize(
    "box",
    [
        '<p class="price">$45.00</p><label>Size</label><select><option>S -$5.00</option>'
        "<option selected>M</option><option>L +$7.50</option></select>",
        f'{PRICE}<p>Size</p><ul><li class="active"><button><b>S</b><p>$40.00</p></button></li>'
        "<li><button><b>M</b><p>Save $6.00</p><p>$45.00</p></button></li>"
        "<li><button><b>L</b><p>$17.50 each</p><p>$52.50</p></button></li></ul>",
        f"{PRICE}<table><tr><th>SKU</th><th>Size</th><th>Price</th><th>Qty</th></tr>"
        + "".join(f"<tr><td>K-10{s}</td><td>{s}</td><td>${p:.2f}</td><td><input></td></tr>" for s, p in SIZES)
        + "</table>",
    ],
    ids=["a minus", "a saving on some tiles", "a table"],
)
def test_each_choice_has_its_own_price(box):
    assert variants_of(box) == SIZES


def test_surcharges_in_attributes_are_not_prices():
    menu = "".join(
        f'<option data-price="{n}">{size}</option>' for size, n in (("S", 0), ("M", 15), ("L", 40))
    )
    assert variants_of(f"{PRICE}<label>Size</label><select>{menu}</select>") == [("S", 40)]


def test_an_offer_in_another_currency_is_no_variant():
    offers = [
        {"sku": code, "price": price, "priceCurrency": code} for code, price in (("USD", 40), ("SEK", 410))
    ]
    assert variants_of(PRICE, head=json_ld(offers)) == [(None, 40)]


@pytest.mark.parametrize(
    ("controls", "variant"),
    [
        (
            "<p>Current</p><label><input type=radio>16 A</label>"
            "<label><input type=radio checked>32 A</label>",
            "32 A",
        ),
        ('<p>Current:</p><div><button>16 A</button><button aria-pressed="true">32 A</button></div>', "32 A"),
        (
            "<p>Logo:</p><label><input type=radio checked>No</label><label><input type=radio>Yes</label>",
            None,
        ),
        (
            "<label>Colour</label><select><option>Navy</option><option selected>Rust</option></select>"
            "<label>Size</label><select><option>S - $40.00</option><option>M - $45.00</option></select>",
            "Rust / S",
        ),
    ],
)
def test_the_variant_is_what_the_controls_are_set_to(controls, variant):
    assert read(PRICE + controls)[0].variant == variant


def test_the_address_names_an_option_by_its_code():
    sizes = [{"attributes": {"attribute_size": f"size-{s}"}, "display_price": p} for s, p in SIZES]
    menu = "".join(f'<option value="size-{s}">{s}</option>' for s, _ in SIZES)
    data = html.escape(json.dumps(sizes))
    box = f'{PRICE}<div data-variations="{data}"><label>Size</label><select>{menu}</select></div>'
    assert [read(box, f"{URL}?{query}")[0].price for query in ("size=size-M", "ref=M")] == [45, 40]


@pytest.mark.parametrize(("joint", "shown"), [("#/size-", PRICE), ("-", ""), ("-", "<p>$45.00</p>")])
def test_the_address_is_the_variants_own(joint, shown):
    offers = [{"name": size, "price": price, "url": f"{URL}{joint}{size}"} for size, price in SIZES]
    (offer,) = read(shown, f"{URL}{joint}M", head=json_ld(offers))
    assert (offer.variant, offer.price) == ("M", 45)


@pytest.mark.parametrize(
    "other",
    [
        {"unitCode": "MON"},
        {"unitCode": "KGM"},
        {"referenceQuantity": {"value": 250, "unitCode": "GRM"}},
        {"priceType": "https://schema.org/InvoicePrice"},
    ],
)
def test_a_specification_of_something_else_is_not_the_price(other):
    own = {"price": 45, "referenceQuantity": {"value": 1, "unitText": "Stück"}}
    assert read("", head=json_ld({"priceSpecification": [{"price": 9, **other}, own]}))[0].price == 45


@pytest.mark.parametrize("other", [{"itemCondition": "UsedCondition"}, {"validThrough": "2020-01-31"}])
def test_a_used_or_past_offer_gives_way(other):
    assert read("", head=json_ld([{"price": 29, **other}, {"price": 45}]))[0].price == 45


@pytest.mark.parametrize(
    ("button", "in_stock"),
    [
        ('<p>Sold out</p><button class="btn btn--disabled">Add to cart</button>', False),
        (
            "<fieldset disabled><div><p><button><b>Add to cart</b></button></p></div></fieldset>"
            "<p>Sold out</p>",
            False,
        ),
        ("<button disabled>Add to cart</button><p>Not available for store pickup</p>", True),
        (
            "<p>Size</p><ul><li><button>S</button></li><li><button disabled>L</button><p>Sold out</p></li>"
            "</ul><button disabled>Add to cart</button>",
            True,
        ),
    ],
)
def test_a_disabled_button_needs_a_notice_about_the_product(button, in_stock):
    head = json_ld({"price": 40, "availability": "InStock"})
    assert read(PRICE, button=button, head=head)[0].in_stock is in_stock


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Free return shipping", "shipping", None),
        ("No free shipping for this item", "shipping", None),
        ("Express delivery: $9.00</p><p>Standard delivery: $3.00", "shipping", 3),
        ("Sold by the metre", "seller", None),
        ("Sold by The Pan Shop", "seller", "The Pan Shop"),
        ("GTIN/EAN: 4 006381 333931", "gtin", "4006381333931"),
        ("SKU: KET-M", "product_id", "KET-M"),
        ("★★★★☆", "rating", 4),
    ],
)
def test_details(line, field, value):
    assert getattr(read(f"{PRICE}<p>{line}</p>")[0], field) == value


PRODUCTS = [{"id": f"P10{n}", "name": name, "url": f"/p/{n}"} for n, (name, _) in enumerate(GOODS)]
BY_ID = {f"P10{n}": price for n, (_, price) in enumerate(GOODS)}


@pytest.mark.parametrize(
    "data",
    [
        {"columns": ["name", "price"], "rows": GOODS},
        {"fields": [{"name": "title"}, {"name": "price"}], "data": GOODS},
        {"values": [["Product name", "Price"], *GOODS]},
        {"name": [name for name, _ in GOODS], "price": [price for _, price in GOODS]},
        {"products": PRODUCTS, "prices": BY_ID},
        {
            "products": PRODUCTS,
            "prices": [{"productId": code, "price": BY_ID[code]} for code in reversed(BY_ID)],
        },
        [{**one, "price": BY_ID[one["id"]], "salePrice": 9.99, "onSale": False} for one in PRODUCTS],
        [
            {**one, "price": 50.5 + n, "comparePrice": BY_ID[one["id"]], "formattedComparePrice": "-"}
            for n, one in enumerate(PRODUCTS)
        ],
    ],
)
def test_shapes_of_json(data):
    assert priced(extract_page(json.dumps(data)).offers) == GOODS


def test_prices_are_not_joined_by_their_own_numbering():
    products = [{**one, "id": n} for n, one in enumerate(PRODUCTS, 1)]
    prices = [{"id": n, "amount": 9.5 + n} for n in (1, 2, 3)]
    assert not extract_page(json.dumps({"products": products, "prices": prices})).offers


@pytest.mark.parametrize(
    "table",
    [
        "Handle,Title,Option1 Value,Variant SKU,Variant Price,Image Src\n"
        "k,Steel Kettle,S,K1,24.99,/k.jpg\nk,,L,K2,29.99,\n"
        "k,,,,,/k2.jpg\np,Iron Pan,Default Title,P1,42.25,/p.jpg",
        "ID,SKU,Name,Regular price,Parent,Attribute 1 value(s)\n"
        '7,K,Steel Kettle,,,"S, L"\n8,K1,Steel Kettle,24.99,K,S\n'
        "9,K2,Steel Kettle,29.99,id:7,L\n10,P1,Iron Pan,42.25,,Black",
        "# Required | The title,# Required | The price,# Optional,# Optional\n"
        "title,price,item_group_id,size\n"
        "Steel Kettle,24.99 USD,K,S\nSteel Kettle,29.99 USD,K,L\nIron Pan,42.25 USD,,",
    ],
    ids=["rows that go on", "rows with a parent", "a template's comments"],
)
def test_an_exports_rows_are_variants(table, tmp_path):
    (path := tmp_path / "export.csv").write_text(table)
    assert [(one.title, one.variant, float(one.price)) for one in extract(path, workers=1)] == [
        ("Steel Kettle", "S", 24.99),
        ("Steel Kettle", "L", 29.99),
        ("Iron Pan", None, 42.25),
    ]
