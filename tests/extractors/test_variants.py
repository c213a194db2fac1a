import html
import json
import random
from decimal import Decimal

import pytest

from fiex_pipeline import FiexError, extract, extract_html
from fiex_pipeline.extraction import variants as variants_stage
from fiex_pipeline.extractors.data.variants import variants_in
from tests.extractors.shop_pages import NAME, json_ld, product_page

URL = "https://shop.example/kettle"
PRICE = '<p class="price">$29.90</p>'
SIZES = [("Small", "29.90", True), ("Medium", "39.90", True), ("Large", "49.90", False)]
EXPECTED = [(size, Decimal(price)) for size, price, _ in SIZES]


def each(template):
    return "".join(
        template.format(n=7001 + n, size=size, price=price) for n, (size, price, _) in enumerate(SIZES)
    )


def script(value):
    return f'<script type="application/json">{json.dumps(value)}</script>'


MENU = f'<label>Size</label><select name="id">{each("<option value={n}>{size}</option>")}</select>'
IN_CENTS = [
    {
        "id": 7001 + n,
        "option1": size,
        "sku": f"K-{size}",
        "price": int(100 * Decimal(price)),
        "available": is_in,
    }
    for n, (size, price, is_in) in enumerate(SIZES)
]
BY_SLUG = [
    {"attributes": {"attribute_size": size.lower()}, "display_price": float(price), "is_in_stock": is_in}
    for size, price, is_in in SIZES
]
BY_OPTION = {
    "attributes": {
        "93": {"options": [{"label": size, "products": [n]} for n, (size, *_) in enumerate(SIZES, 501)]}
    },
    "optionPrices": {
        n: {"finalPrice": {"amount": float(price)}} for n, (_, price, _) in enumerate(SIZES, 501)
    },
}
GROUP = {
    "@type": "ProductGroup",
    "name": NAME,
    "hasVariant": [
        {"@type": "Product", "name": f"{NAME} - {size}", "offers": {"price": price}}
        for size, price, _ in SIZES
    ],
}
PAGES = {
    "data in cents": PRICE + MENU + script({"title": NAME, "variants": IN_CENTS}),
    "an attribute": f'{PRICE}<div data-product_variations="{html.escape(json.dumps(BY_SLUG))}">'
    + '<select name="size">'
    + "".join(f"<option value={size.lower()}>{size}" for size, *_ in SIZES)
    + "</select></div>",
    "options that list ids": PRICE + MENU + script(BY_OPTION),
    "a ProductGroup": f'{PRICE}<script type="application/ld+json">{json.dumps(GROUP)}</script>',
    "a menu": f"{PRICE}<select>{each('<option>{size} - ${price}')}</select>",
    "a menu's attributes": f"{PRICE}<select name=size>{each('<option data-price={price}>{size}')}</select>",
    "surcharges": f"{PRICE}<label>Size</label><select><option>Small<option>Medium (+$10.00)"
    "<option>Large (+$20.00)</select>",
    "radio buttons": PRICE + each("<label><input type=radio name=v>{size} <b>${price}</b></label>"),
    "tiles": f"{PRICE}<p>Size:</p><ul>{each('<li><button>{size}<br>${price}</button></li>')}</ul>",
    "tiles that are links": f"{PRICE}<p>Size:</p>"
    f"<ul>{each('<li><a href=?v={n}><b>{size}</b> <b>${price}</b></a></li>')}</ul>",
    "a saving called a discount price": PRICE
    + MENU
    + script({"title": NAME, "variants": [one | {"discountPrice": 500} for one in IN_CENTS]}),
    "a table": f"{PRICE}<table><tr><th>Size<th>Price{each('<tr><td>{size}<td>${price}')}</table>",
}
NO_VARIANTS = {
    "sizes without prices": MENU,
    "a warranty": "<select><option>No warranty $29.90<option>2-year warranty $36.90</select>",
    "a subscription": "<label><input type=radio name=p checked>One-time $29.90</label>"
    "<label><input type=radio name=p>Subscribe $26.90</label>",
    "quantities": "<label>Quantity</label><select><option>1 - $29.90<option>2 - $59.80</select>",
    "two priced menus": "<label>Size</label><select><option>S<option>L (+$5.00)</select>"
    "<label>Colour</label><select><option>Red<option>Gold (+$9.00)</select>",
    "another product's": script({"title": "Thistle Milk Frother", "variants": IN_CENTS}),
    "another product's, in the same sizes": MENU
    + script({"title": "Thistle Milk Frother", "variants": [one | {"id": 0} for one in IN_CENTS]}),
    "prices that the page contradicts": MENU
    + script({"title": NAME, "variants": [one | {"price": one["price"] - 500} for one in IN_CENTS]}),
}


def offers(box, url=URL, **options):
    return extract_html(product_page(box), url=url, **options)


@pytest.mark.parametrize("box", PAGES.values(), ids=PAGES)
def test_every_variant_with_a_price_is_an_offer(box):
    found = offers(box, variants="all")
    assert [(offer.variant, offer.price) for offer in found] == EXPECTED
    assert {offer.title for offer in found} == {NAME}


@pytest.mark.parametrize("box", NO_VARIANTS.values(), ids=NO_VARIANTS)
def test_what_the_page_does_not_state_is_no_variant(box):
    assert [offer.price for offer in offers(PRICE + box, variants="all")] == [Decimal("29.90")]


def test_a_variant_has_its_own_id_and_stock():
    found = offers(PAGES["data in cents"], variants="all")
    assert [(one.product_id, one.in_stock) for one in found] == [(f"K-{size}", has) for size, _, has in SIZES]


@pytest.mark.parametrize(
    ("query", "shown"), [("", SIZES[0]), ("?variant=7003", SIZES[2]), ("?size=medium", SIZES[1])]
)
def test_by_default_the_offer_is_the_variant_in_the_address_or_else_the_selected_one(query, shown):
    (offer,) = offers(PAGES["data in cents"], URL + query)
    assert (offer.variant, str(offer.price.quantize(Decimal("0.01"))), offer.in_stock) == shown


def test_a_variants_name_does_not_change_with_its_stock():
    (offer,) = offers(f"{PRICE}<label>Size</label><select><option>S<option selected>L - Sold out</select>")
    assert offer.variant == "L"


def test_nothing_is_selected_while_a_menu_shows_its_prompt():
    (offer,) = offers(f"{PRICE}<label>Size</label><select><option>Choose a size<option>S<option>L</select>")
    assert offer.variant is None


def test_a_variants_words_overrule_the_titles():
    menu = "<label>Size</label><select><option>250 g - $8.00<option>1 kg - $24.00</select>"
    page = product_page(f"<p class=price>$8.00</p>{menu}", "Harbour Roast Coffee Beans 250 g")
    assert [one.unit_price for one in extract_html(page, variants="all")] == [32, 24]
    menu = "<select><option>128GB - $499.00<option>256GB - $599.00</select>"
    page = product_page(f"<p class=price>$499.00</p>{menu}", "Samsung Galaxy S24 Smartphone 128GB")
    assert [one.specs["storage_gb"] for one in extract_html(page, variants="all")] == [128, 256]


def test_a_listings_data_gives_variants_only_when_asked(tmp_path):
    names = [NAME, "Thistle Milk Frother", "Rowan Toaster Duo", "Alder Stand Mixer"]
    rows = [
        {"title": name, "id": n, "variants": [{"title": size, "price": price} for size, price, _ in SIZES]}
        for n, name in enumerate(names, 100)
    ]
    (tmp_path / "products.json").write_text(json.dumps({"products": rows}))
    assert [(one.title, one.variant) for one in extract(tmp_path)] == [(name, "Small") for name in names]
    (tmp_path / "fiex.yaml").write_text("variants: all\n")
    assert [(one.variant, one.price) for one in extract(tmp_path)] == 4 * EXPECTED
    assert len(extract(tmp_path, variants="shown")) == 4


def test_past_the_limit_a_product_is_one_offer(monkeypatch):
    monkeypatch.setattr(variants_stage, "MAX_VARIANTS", 2)
    assert len(offers(PAGES["data in cents"], variants="all")) == 1


def test_offers_of_several_sellers_are_no_variants():
    sellers = [{"price": price, "sku": size, "seller": {"name": f"{size} Co"}} for size, price, _ in SIZES]
    assert len(extract_html(product_page(PRICE, head=json_ld(sellers)), variants="all")) == 1


def test_an_unknown_value_is_refused(tmp_path):
    with pytest.raises(FiexError, match="variants must be 'shown' or 'all'"):
        extract(tmp_path, variants="every")


def test_any_data_is_read_without_an_error():
    draws = random.Random(1)
    keys = [*IN_CENTS[0], "variants", "options", "title", "attributes", "size", "node", "sale_price", "12"]

    def value(depth):
        if depth and draws.random() < 0.7:
            entries = {draws.choice(keys): value(depth - 1) for _ in range(draws.randrange(5))}
            return entries if draws.random() < 0.6 else list(entries.values())
        return draws.choice([None, True, 0, -1, 12, 1e300, float("nan"), "12", "", "S", "²", "9" * 5000])

    for _ in range(500):
        rows = [{key: value(3) for key in draws.sample(keys, 6)} for _ in range(3)]
        found = variants_in({"variants": rows, "attributes": value(4)}, "Mug", "12")
        assert all(Decimal(one.price) > 0 for one in found if one.price)


def test_a_stored_collection_follows_the_flag_and_then_its_settings(shop):
    shop.save("kettle.html", product_page(PAGES["data in cents"]).encode(), day=1)
    shop.run()
    redone = shop.run(variants="all")
    assert redone["labelled_records"] and not redone["content_regions"]
    assert shop.rows("SELECT variant, price FROM offers ORDER BY position") == EXPECTED
    shop.run(variants="")
    assert shop.column("SELECT variant FROM offers") == ["Small"]
    assert shop.count("offer_events") == 0


@pytest.mark.parametrize(
    ("box", "variant"),
    [
        ("<p>Size: <b>2 litre</b></p>", "2 litre"),
        ('<ul><li class="swatch">Red</li><li class="swatch active">Blue</li></ul>', "Blue"),
        ("<p>Delivery: <b>2 days</b></p>", None),
    ],
)
def test_a_page_may_only_name_the_variant_that_it_shows(box, variant):
    (offer,) = extract_html(product_page(PRICE + box))
    assert offer.variant == variant


def listed_in_data(tmp_path, sizes, **options):
    """The first product of a response has these sizes, each with its price and stock."""

    def product(number, name, its):
        variants = [
            {"id": 900 + 10 * number + at, "option1": size, "price": price, "available": is_in}
            for at, (size, price, is_in) in enumerate(its)
        ]
        return {"id": number, "title": name, "handle": f"p{number}", "variants": variants}

    others = [product(n, f"Orla Planter No {n}", [("Default Title", f"1{n}.50", True)]) for n in range(2, 6)]
    (tmp_path / "products.json").write_text(json.dumps({"products": [product(1, NAME, sizes), *others]}))
    offers = extract(tmp_path, **options)
    assert [offer.variant for offer in offers if offer.title != NAME] == [None] * 4
    return [(offer.variant, offer.price) for offer in offers if offer.title == NAME]


def test_a_listed_product_names_the_variant_whose_price_it_has(tmp_path):
    assert listed_in_data(tmp_path, SIZES) == EXPECTED[:1]
    assert listed_in_data(tmp_path, [("Small", "29.90", False), *SIZES[1:]]) == EXPECTED[1:2]
    assert listed_in_data(tmp_path, [(size, "29.90", True) for size in "SM"]) == [(None, Decimal("29.90"))]


def test_a_products_last_size_is_still_a_variant(tmp_path):
    assert listed_in_data(tmp_path, SIZES[:1], variants="all") == EXPECTED[:1]
