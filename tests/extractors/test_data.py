import json
from decimal import Decimal
from urllib.parse import quote

import pytest

from fiex_pipeline import extract
from fiex_pipeline.extractors.data.explanation import explain
from fiex_pipeline.extractors.data.proposal import propose
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

NAMES = [
    "Steel Kettle 1.7 l",
    "Glass Teapot with Infuser",
    "Cast Iron Pan 28 cm",
    "Oak Chopping Board Large",
    "Copper Milk Jug Small",
    "Linen Tea Towel Set",
]
OTHERS = [f"Garden Hose Reel {length} m" for length in range(10, 90, 10)]
CENTS = [2499, 1850, 4200, 1595, 1225, 899]
PRICES = [cents / 100 for cents in CENTS]
EXPECTED = list(zip(NAMES, PRICES, strict=True))
EAN = "4006381333931"


def items(shape=lambda name, price: {"name": name, "price": price}, names=NAMES):
    return [
        {"id": 700 + place, "url": f"/p/{name[-9:].replace(' ', '-')}", **shape(name, PRICES[place % 6])}
        for place, name in enumerate(names)
    ]


def view(content):
    is_markup = isinstance(content, str)
    text = content if is_markup else json.dumps(content)
    return PageView(parse(RawPage("page", text.encode(), "html" if is_markup else "json")))


def cards(content):
    return propose([view(content)], [{}])[0].cards


def offers(content):
    return [(card.lines[0].text, card.prices.price and float(card.prices.price)) for card in cards(content)]


def cents(price):
    return round(price * 100)


def index_array(document):
    table = []

    def add(value):
        table.append(None)
        place = len(table) - 1
        if isinstance(value, dict):
            value = {key: add(entry) for key, entry in value.items()}
        elif isinstance(value, list):
            value = [add(entry) for entry in value]
        table[place] = value
        return place

    add(document)
    return table


def flight():
    stream = f'1:T5,héy!2:{json.dumps(items())}\n3:["$","$L9",null,{{"products":"$2","note":"$1"}}]\n'
    halves = stream[:90], stream[90:]
    return "".join(
        f"<script>self.__next_f.push({json.dumps([1, half], separators=',:')})</script>" for half in halves
    )


def apollo():
    cache = {f"Money:{item['id']}": {"amount": item["price"]} for item in items()}
    cache |= {f"Product:{item['id']}": item | {"price": {"__ref": f"Money:{item['id']}"}} for item in items()}
    cache["ROOT_QUERY"] = {"search": [{"__ref": f"Product:{item['id']}"} for item in items()]}
    return f"<script>window.cache = {json.dumps(cache)};</script>"


STATE = json.dumps({"products": items()})
LITERALS = ",".join(
    f"{{name:'{name}',price:{price},url:'/p',seen:!0,at:f(1,[2]),}}" for name, price in EXPECTED
)
SHARED = ",".join(
    f'{{id:1,name:"{name}",price:{key},url:g}}' for name, key in zip(NAMES, "abcdef", strict=True)
)
PACKINGS = {
    "json script": f'<script type="application/json">{STATE}</script>',
    "assignment": f"<script>if (a < 1) {{ go('x') }}; window.anything = {STATE}; done()</script>",
    "string": f"<script>var state = {json.dumps(STATE)};</script>",
    "string in json": {"body": STATE},
    "JSON.parse": f"<script>state = JSON.parse('{STATE.replace(chr(34), chr(92) + 'x22')}')</script>",
    "percent-encoded": f'<script>state = JSON.parse(decodeURIComponent("{quote(STATE)}"))</script>',
    "angular": f'<script type="application/json">{STATE.replace(chr(34), "&q;")}</script>',
    "literal": f"<script>var shop = {{ // all\n products: [{LITERALS}], draw() {{ go() }} }}</script>",
    "nuxt 2": f"<script>n=(function(a,b,c,d,e,f,g){{return {{products:[{SHARED}]}}}}"
    f"({str(PRICES)[1:-1]},'/p'))</script>",
    "nuxt 3": f"<script>{json.dumps(index_array({'products': items()}))}</script>",
    "flight": flight(),
    "apollo": apollo(),
    "a call each": "".join(f"<script>products.push({json.dumps(item)})</script>" for item in items()),
    "an attribute each": "".join(f"<div data-item='{json.dumps(item)}'></div>" for item in items()),
    "map by id": {"byId": {str(item["id"]): item for item in items()}},
    "wrappers and adverts": {
        "tiles": [{"advert": {"title": "Win a holiday"}}, *({"item": one} for one in items())]
    },
    "sibling arrays": {"kitchen": items()[:3], "dining": items()[3:]},
    "sections": {
        "aisles": [
            {"title": "Kitchen", "products": items()[:4]},
            {"title": "Dining", "products": items()[4:]},
        ]
    },
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_every_packing_gives_the_list(packing):
    assert offers(PACKINGS[packing]) == EXPECTED


SHAPES = {
    "rival names": lambda name, price: {
        "brand": {"name": f"{name.split()[0]} and Sons Trading"},
        "image": {"title": f"A picture of {name}"},
        "label": name,
        "price": price,
    },
    "rival prices": lambda name, price: {
        "name": name,
        "pricing": {
            "unit": {"price": price * 4},
            "was": price + 5,
            "net": round(price / 1.2, 2),
            "instalment": round(price / 3, 2),
            "member": price - 1,
            "shipping": 4.5,
            "now": price,
        },
    },
    "a rounded copy": lambda name, price: {"name": name, "price": int(price), "priceText": f"${price}"},
    "the store's own cost": lambda name, price: {"name": name, "price": price, "costPrice": price - 4},
    "constants": lambda name, price: {"name": name, "pricing": {"unit_price": price, "min_amount": 1.0}},
    "no sale": lambda name, price: {"name": name, "price": price, "salePrice": 0, "oldPrice": -1},
    "some on sale": lambda name, price: (
        {"name": name} | ({"price": price + 3, "special_price": price} if price > 20 else {"price": price})
    ),
    "only some have a sale price": lambda name, price: (
        {"name": name}
        | ({"regularPrice": price + 3, "salePrice": price} if price > 10 else {"regularPrice": price})
    ),
    "a saving": lambda name, price: {"name": name, "price": price, "oldPrice": price + 4, "discountPrice": 4},
    "formatted": lambda name, price: {"title": {"text": name}, "tag": f"{price:.2f} €".replace(".", ",")},
    "by language": lambda name, price: {"name": {"en": name}, "price": {"value": str(price)}},
    "by kind": lambda name, price: {
        "name": name,
        "prices": [{"type": "list", "value": price + 9}, {"type": "sale", "value": price}],
    },
    "variants": lambda name, price: {
        "title": name,
        "variants": [
            {"title": f"{name} {size}", "price": f"{price + more:.2f}", "available": size != "Tiny"}
            for size, more in (("Tiny", -2), ("Large", 6), ("Medium", 0))
        ],
    },
    "units and nanos": lambda name, price: {
        "name": name,
        "price": {"units": int(price), "nanos": cents(price) % 100 * 10**7},
    },
    "whole and decimals": lambda name, price: {
        "name": name,
        "price": {"whole": str(int(price)), "decimals": f"{price:.2f}"[-2:]},
    },
    "declared minor units": lambda name, price: {
        "name": name,
        "price": {"centAmount": cents(price), "fractionDigits": 2},
    },
    "a divisor": lambda name, price: {"name": name, "price": {"amount": cents(price) * 10, "divisor": 1000}},
    "a formatted copy": lambda name, price: {"name": name, "price": cents(price), "display": f"${price:.2f}"},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_fields_are_found_among_their_rivals(shape):
    document = {"results": items(SHAPES[shape])}
    assert offers(document) == EXPECTED
    assert min(card.prices.certainty for card in cards(document)) > 0.6


@pytest.mark.parametrize("currency", ["EUR", None])
def test_undeclared_minor_units_are_never_sure(currency):
    found = cards(items(lambda name, price: {"name": name, "price": cents(price), "currency": currency}))
    assert len(found) == len(NAMES)
    assert max(card.prices.certainty for card in found) < 0.7


def test_whole_prices_in_a_currency_of_small_units_stay():
    found = cards(items(lambda name, price: {"name": name, "price": cents(price) * 10, "currency": "CLP"}))
    assert [card.prices.price for card in found] == [amount * 10 for amount in CENTS]
    assert found[0].prices.certainty > 0.9


def test_the_list_wins_over_larger_rivals():
    document = {
        "recommendations": items(names=OTHERS),
        "filters": [{"name": f"Up to {limit} euros", "maxPrice": limit} for limit in range(10, 200, 10)],
        "blocks": [{"type": "RelatedProducts", "products": items(names=OTHERS)}, {"products": items()}],
    }
    assert offers(document) == EXPECTED


@pytest.mark.parametrize(
    "document",
    [
        {"recommendations": items()},
        {"cart": {"items": items()}},
        {"shippingMethods": [{"name": f"Courier in {days} days", "price": 9.5 - days} for days in range(5)]},
        {"stores": [{"name": name, "id": 3, "rating": 4.5} for name in NAMES]},
        {"price": "Price", "name": "Product name", "total": "Total amount"},
        [],
    ],
)
def test_other_data_gives_no_offers(document):
    assert offers(document) == []


def test_a_row_states_its_other_fields():
    def shape(name, price):
        codes = {"ean": EAN if name == NAMES[0] else "123", "brand": {"id": 4, "name": "Brewo"}}
        amounts = {"price": price, "listPrice": 50, "memberPrice": price - 1, "currency": "eur"}
        return {"name": name, "inStock": False, "images": [{"src": "/i.jpg"}], **codes, **amounts}

    card = cards(items(shape))[0]
    assert (card.product_id, card.link, card.image) == ("700", "/p/tle-1.7-l", "/i.jpg")
    assert (card.stated.gtin, card.stated.brand, card.stated.in_stock) == (EAN, "Brewo", False)
    assert (card.prices.list_price, card.prices.member_price) == (50, Decimal("23.99"))
    assert card.prices.currency == "EUR"


@pytest.mark.parametrize("by_measure", ["$0.50 per 100g", {"price": 5, "measure": "kg"}])
def test_a_unit_price_is_by_the_kilo(by_measure):
    prices = cards(items(lambda name, price: {"name": name, "price": price, "unitPrice": by_measure}))[
        0
    ].prices
    assert (prices.price, prices.unit_price, prices.unit) == (Decimal("24.99"), 5, "kg")


def test_a_response_with_one_product_is_a_product_page():
    product = items(SHAPES["variants"])[0] | {"image": "/i.jpg"}
    proposal = propose([view({"product": product})], [{}])[0]
    assert (proposal.page_type, offers({"product": product})) == ("product", EXPECTED[:1])


def test_a_product_page_states_its_own_product():
    state = {"related": items(names=OTHERS), "page": {"product": items()[1] | {"ean": EAN}}}
    [proposal] = propose([view(f"<h1>{NAMES[1]}</h1><script>s = {json.dumps(state)}</script>")], [{}])
    assert [(one.name, one.price, one.gtin) for one in proposal.stated] == [(NAMES[1], "18.50", EAN)]


def test_each_decision_is_explained():
    decisions = explain(view({"results": items(SHAPES["a formatted copy"])}))
    assert decisions["list"][0].name == "results[]"
    assert decisions["title"][0].name == "name"
    assert {rival.name for rival in decisions["price"]} == {"price", "display"}
    assert "bare_price_key" in {term.feature for rival in decisions["price"] for term in rival.terms}


def extracted(tmp_path, markup, state):
    (tmp_path / "page.html").write_text(f"<h1>Kitchen</h1>{markup}<script>s = {json.dumps(state)}</script>")
    return [(one.title, float(one.price), one.product_id, one.extractor) for one in extract(tmp_path)]


def grid(count, price='<span class="price">${:.2f}</span>'):
    cards = (
        f'<li class="card"><h3><a href="/x{cost}">{name}</a></h3>{price.format(cost - 1)}'
        "<button>Add to cart</button></li>"
        for name, cost in EXPECTED[:count]
    )
    return f"<ul>{''.join(cards)}</ul>"


def test_a_list_whose_keys_say_nothing_is_known_by_its_values():
    rows = [{"n": name, "p": f"${price:.2f}", "u": f"/p/{price}"} for name, price in EXPECTED]
    assert offers({"r": rows}) == EXPECTED


def test_a_response_that_wraps_markup_is_read_as_that(tmp_path):
    (tmp_path / "more.json").write_text(json.dumps({"ok": True, "data": {"html": grid(6)}}))
    assert [(one.title, float(one.price + 1)) for one in extract(tmp_path)] == EXPECTED


def test_the_shown_price_wins_and_the_data_adds_ids_and_the_rest(tmp_path):
    assert extracted(tmp_path, grid(4), {"products": items()}) == [
        (name, round(price - (place < 4), 2), str(700 + place), "cards" if place < 4 else "data")
        for place, (name, price) in enumerate(EXPECTED)
    ]


def test_cards_whose_only_amounts_are_in_prose_take_the_datas_prices(tmp_path):
    markup = grid(6, "<p>Members who order this week get back ${:.2f} in points for later.</p>")
    assert [row[:2] for row in extracted(tmp_path, markup, {"products": items()})] == EXPECTED


def test_an_offer_in_text_and_in_data_is_one(tmp_path):
    text = "<br>".join(f"{name}<br>${price - 1:.2f}" for name, price in EXPECTED[:5])
    found = extracted(tmp_path, f"<p>{text}</p>", {"products": items()})
    assert [row[:3] for row in found] == [
        (name, round(price - (place < 5), 2), str(700 + place))
        for place, (name, price) in enumerate(EXPECTED)
    ]


def test_a_name_with_the_brand_added_is_the_same_offer_at_the_same_price(tmp_path):
    state = items(lambda name, price: {"name": name.replace(" ", " Brewo ", 1), "price": round(price - 1, 2)})
    found = extracted(tmp_path, grid(6), {"products": state})
    assert [(row[0], row[2]) for row in found] == [(name, str(700 + at)) for at, name in enumerate(NAMES)]


def test_a_teaser_in_the_markup_does_not_hide_the_list_in_the_data(tmp_path):
    names = [f"Garden Hose Reel {length} m" for length in range(10, 34)]
    assert [row[0] for row in extracted(tmp_path, grid(4), {"products": items(names=names)})] == names


def test_another_list_in_the_data_is_not_added_to_the_markup(tmp_path):
    found = extracted(tmp_path, grid(6), {"products": items(names=OTHERS)})
    assert [row[0] for row in found] == NAMES


@pytest.mark.parametrize(("setting", "less"), [("cash", 1), ("card", 0)])
def test_the_setting_chooses_between_cash_and_card(tmp_path, setting, less):
    document = items(lambda name, price: {"name": name, "price": {"current": price, "pix": price - 1}})
    (tmp_path / "page.json").write_text(json.dumps(document))
    (tmp_path / "fiex.yaml").write_text(f"price: {setting}")
    assert [float(offer.price) for offer in extract(tmp_path)] == [round(price - less, 2) for price in PRICES]


def test_a_guessed_scale_shows_in_the_offers_confidence(tmp_path):
    document = items(lambda name, price: {"name": name, "price": cents(price) * 1000, "currency": "MYR"})
    (tmp_path / "page.json").write_text(json.dumps(document))
    found = list(extract(tmp_path))
    assert len(found) == len(NAMES)
    assert max(offer.confidence for offer in found) < 0.5


@pytest.mark.parametrize(("currency", "times"), [(None, 1), ("KWD", 1), ("USD", 1), ("CLP", 1000)])
def test_a_point_before_three_digits_is_decimal_unless_the_data_says_otherwise(currency, times):
    document = items(lambda name, price: {"name": name, "price": f"{price:.3f}", "currency": currency})
    assert offers(document) == [(name, round(price * times, 2)) for name, price in EXPECTED]


@pytest.mark.parametrize("count", [1, 2])
def test_a_response_may_list_few_products(count):
    assert offers(items()[:count]) == offers({"products": items()[:count]}) == EXPECTED[:count]


def test_a_shopify_product_is_in_cents(tmp_path):
    variants = [{"id": 41, "title": "Small", "price": 2400, "sku": "K-S"}, {"title": "Large", "price": 3100}]
    product = {"id": 7, "title": NAMES[0], "price": 2400, "price_varies": True, "variants": variants}
    (tmp_path / "kettle.js").write_text(json.dumps(product))
    [one] = extract(tmp_path)
    assert (one.title, one.price, one.product_id) == (NAMES[0], 24, "K-S")
    assert [(one.variant, one.price) for one in extract(tmp_path, variants="all")] == [
        ("Small", 24),
        ("Large", 31),
    ]


def test_a_quantity_is_no_price():
    assert offers(items(lambda name, price: {"name": name, "pricing": {"total_units": len(name)}})) == []


@pytest.mark.parametrize(
    ("terms", "less"), [({"minQuantity": 1}, 2), ({"minQuantity": 3}, 0), ({"membersOnly": True}, 0)]
)
def test_a_promotion_counts_only_if_anyone_can_have_it_for_one(terms, less):
    def shape(name, price):
        return {"name": name, "price": price, "promotion": {"price": round(price - 2, 2), **terms}}

    assert offers(items(shape)) == [(name, round(price - less, 2)) for name, price in EXPECTED]


def test_a_row_states_its_category_rating_seller_and_shipping():
    more = {
        "breadcrumbs": [{"id": 1, "name": "Home"}, {"id": 2, "name": "Pots"}],
        "reviews": {"averageRating": 4.5, "count": 12},
        "seller": {"name": "Pots Ltd", "rating": 3},
        "shipping": {"price": 4.9, "freeAbove": 50, "days": 2},
    }
    stated = cards(items(lambda name, price: {"name": name, "price": price, **more}))[0].stated
    assert (stated.category, stated.rating, stated.reviews) == (("Home", "Pots"), 4.5, 12)
    assert (stated.seller, stated.shipping) == ("Pots Ltd", "4.9")


def test_the_data_adds_no_variants_to_products_that_the_page_shows(tmp_path):
    colours = [one | {"url": f"/colour/{one['id']}", "id": one["id"] + 50} for one in items()]
    assert [row[0] for row in extracted(tmp_path, grid(6), {"products": items() + colours})] == NAMES


def test_a_reference_is_no_amount_and_no_currency():
    def shape(name, price):
        variant = {"name": name, "sellers": [{"offer": {"Price": price, "AvailableQuantity": 5}}]}
        return {"productName": name, "productReference": f"R{len(name)}", "items": [variant]}

    assert offers(items(shape)) == EXPECTED
    assert {card.prices.sign for card in cards(items(shape))} == {None}


def test_big_integers_and_objects_with_no_prototype_are_read():
    rows = items(lambda name, price: {"name": name, "priceCents": f"$n{cents(price)}"})
    chunk = json.dumps([1, f"1:{json.dumps({'products': rows})}\n"], separators=",:")
    assert offers(f"<script>self.__next_f.push({chunk})</script>") == EXPECTED
    table = [
        ["null", *(part for pair in entry.items() for part in pair)] if isinstance(entry, dict) else entry
        for entry in index_array({"products": items()})
    ]
    assert offers(f"<script>{json.dumps(table)}</script>") == EXPECTED


def prices_of(content):
    return [float(card.prices.price) for card in cards(content)]


def test_of_prices_by_quantity_that_for_one_piece_counts():
    def tiers(name, price):
        breaks = [{"quantity": 1, "price": price}, {"quantity": 10, "price": round(0.8 * price, 2)}]
        return {"name": name, "priceBreaks": breaks}

    assert prices_of({"products": items(tiers)}) == PRICES


def test_a_setting_beside_the_price_is_no_sale_price():
    listed = items(lambda name, price: {"name": name, "pricing": {"unit_price": price, "selling_kind": 1}})
    assert prices_of({"products": [{**one, "id": at} for at in range(3) for one in listed]}) == PRICES


def test_colours_that_the_page_skips_are_no_further_offers(tmp_path):
    listed = [
        {"name": f"{name}{colour}", "price": price, "url": f"/p/{at}{colour.strip()}"}
        for at, (name, price) in enumerate(EXPECTED)
        for colour in ("", " Red", " Blue")
    ]
    shown = "".join(
        f'<li class="card"><a href="/p/{at}">{name}</a><p>${price:.2f}</p></li>'
        for at, (name, price) in enumerate(EXPECTED)
    )
    script = f'<script type="application/json">{json.dumps({"products": listed})}</script>'
    (tmp_path / "page.html").write_text(f"<h1>Kitchen</h1><ul>{shown}</ul>{script}")
    assert [offer.title for offer in extract(tmp_path)] == NAMES


@pytest.mark.parametrize(
    "header",
    [
        "Artikelbezeichnung;Einkaufspreis;Verkaufspreis",
        "omschrijving;inkoopprijs;verkoopprijs",
        "Наименование;Цена закупки;Цена продажи",
        "UrunAdi;AlisFiyati;SatisFiyati",
        "PRODUCTNAME;PRICE;PRICE_VAT",
    ],
)
def test_a_price_lists_selling_price_is_not_its_cost_or_its_net_price(tmp_path, header):
    rows = [f"{name};{price / 1.21:.2f};{price:.2f}" for name, price in EXPECTED]
    (tmp_path / "list.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    assert [(one.title, float(one.price)) for one in extract(tmp_path / "list.csv")] == EXPECTED
