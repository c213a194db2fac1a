import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline import extract
from fiex_pipeline.model.source import RawPage
from fiex_pipeline.pages.parse import parse

EAN = "4006381333931"
NAMES = ["Steel Kettle 1.7 l", "Glass Teapot 900 ml", "Cast Iron Pan 28 cm", "Oak Chopping Board Large"]


def script(document):
    return f'<script type="application/ld+json">{json.dumps(document)}</script>'


def stated(markup, *fields):
    return [
        tuple(getattr(offer, field) for field in fields)
        for offer in parse(RawPage("page", markup.encode())).products
    ]


def kettle(**properties):
    return {"@type": "Product", "name": "Kettle", **properties}


def test_references_are_followed_across_scripts():
    product = kettle(offers={"@id": "#offer"}, brand={"@id": "#brand"}, gtin13=EAN, mpn="K-1", sku=7)
    offer = {"@id": "#offer", "@type": "Offer", "price": "19.90", "itemCondition": "schema:UsedCondition"}
    markup = script({"@graph": [product, {"@id": "#brand", "name": "Brewo"}]}) + script(offer)
    found = stated(markup, "price", "brand", "gtin", "mpn", "sku", "condition")
    assert found == [("19.90", "Brewo", EAN, "K-1", "7", "used")]


def test_json_ld_with_comments_and_trailing_commas_is_read():
    text = '//<![CDATA[\n{"@type": "Product", "name": "Kettle", "offers": {"price": 19.5,},};\n//]]>'
    assert stated(f'<script type="application/ld+json">{text}</script>', "name", "price") == [
        ("Kettle", "19.5")
    ]


def test_a_gtin_with_a_wrong_check_digit_is_dropped():
    assert stated(script(kettle(gtin13=EAN[:-1] + "2")), "gtin") == [(None,)]


def test_price_specifications_give_the_price_that_anyone_pays():
    parts = [
        {"price": 15, "validForMemberTier": {"name": "Gold"}},
        {"price": 3, "referenceQuantity": {"unitCode": "KGM"}},
        {"price": 12, "eligibleQuantity": {"minValue": 10}},
        {"price": 30, "priceType": "https://schema.org/StrikethroughPrice"},
        {"price": 20, "priceCurrency": "eur"},
    ]
    markup = script(kettle(offers={"priceSpecification": parts}))
    assert stated(markup, "price", "list_price", "currency") == [("20", "30", "EUR")]


def test_an_aggregate_is_a_range_or_the_offers_in_it():
    offer = {"@type": "AggregateOffer", "lowPrice": 5, "highPrice": 9, "priceCurrency": "GBP"}
    assert stated(script(kettle(offers=offer)), "price", "max_price") == [("5", "9")]
    offer["offers"] = [{"@type": "Offer", "price": 5}, {"@type": "Offer", "price": 9}]
    assert stated(script(kettle(offers=offer)), "price", "currency") == [("5", "GBP"), ("9", "GBP")]


def test_variants_inherit_from_their_group():
    variants = [{"@type": "Product", "sku": "S", "offers": {"price": 5}}, kettle(name="Kettle XL", sku="L")]
    markup = script(kettle(**{"@type": "ProductGroup"}, brand="Brewo", hasVariant=variants))
    assert stated(markup, "name", "group", "sku", "brand", "price") == [
        ("Kettle", "Kettle", "S", "Brewo", "5"),
        ("Kettle XL", "Kettle", "L", "Brewo", None),
    ]


@pytest.mark.parametrize(
    "document",
    [
        {"@type": "Offer", "price": "1.299,00", "itemOffered": kettle()},
        kettle(**{"@type": ["Thing", "https://schema.org/Car"]}, offers=[{"price": "$1,299.00"}]),
        kettle(**{"@type": "Book"}, Offers={"Price": {"@value": "1299.00"}}),
    ],
)
def test_other_ways_to_state_an_offer(document):
    assert stated(script(document), "name", "price") == [("Kettle", "1299.00")]


def test_listed_and_related_products_are_marked():
    markup = script(
        [kettle(isRelatedTo=kettle(name="Lid")), {"itemListElement": [{"item": kettle(name="Pot")}]}]
    )
    assert stated(markup, "name", "relation") == [
        ("Kettle", "subject"),
        ("Lid", "related"),
        ("Pot", "listed"),
    ]


def test_microdata_takes_text_values_and_lists_of_names():
    markup = f"""<div itemscope itemtype="https://schema.org/Product">
      <p itemprop="brand" itemscope itemtype="https://schema.org/Brand"><b itemprop="name">Brewo</b></p>
      <a itemprop="name url" href="/kettle">Steel <b>Kettle</b></a> <i itemprop="sku gtin13">{EAN}</i>
      <div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><s itemprop="price">1.500</s>
        <span itemprop="price">1.299</span><link itemprop="availability" href="https://schema.org/InStock">
      </div></div>"""
    found = stated(markup, "name", "url", "brand", "sku", "gtin", "price", "in_stock")
    assert found == [("Steel Kettle", "/kettle", "Brewo", EAN, EAN, "1299", True)]


def test_open_graph():
    tags = {"og:title": "Kettle", "product:price:amount": "30", "product:sale_price:amount": "19,90"}
    tags |= {"product:price:currency": "EUR", "product:availability": "out of stock", "product:ean": EAN}
    markup = "".join(f'<meta property="{name}" content="{value}">' for name, value in tags.items())
    found = stated(markup, "name", "price", "list_price", "currency", "in_stock", "gtin")
    assert found == [("Kettle", "19.90", "30", "EUR", False, EAN)]


def listing(tmp_path, offers, extra=""):
    products = [kettle(name=name, offers=offers(10 + place)) for place, name in enumerate(NAMES)]
    cards = "".join(
        f'<li><h3><a href="/p/{place}">{name}</a></h3><span class="price">${10 + place}.00</span>{extra}</li>'
        for place, name in enumerate(NAMES)
    )
    (tmp_path / "page.html").write_text(f"{script({'itemListElement': products})}<ul>{cards}</ul>")
    return [(offer.currency, offer.in_stock, offer.product_id) for offer in extract(tmp_path)]


def test_a_cards_microdata_does_not_hide_its_json_ld(tmp_path):
    def offers(price):
        return {"price": price, "priceCurrency": "CAD", "availability": "OutOfStock"}

    assert listing(tmp_path, offers, '<meta itemprop="position" content="1">') == [("CAD", False, None)] * 4


def test_the_variant_at_the_shown_price_is_the_cards(tmp_path):
    def offers(price):
        return [
            {"price": price + 50, "priceCurrency": "CAD", "availability": "InStock", "sku": "large"},
            {"price": price, "priceCurrency": "CAD", "availability": "OutOfStock", "sku": f"s{price}"},
        ]

    assert listing(tmp_path, offers) == [("CAD", False, f"s{price}") for price in range(10, 14)]


_KEYS = "@id @type @value name offers price hasVariant isVariantOf itemOffered priceSpecification brand"
_GRAPHS = st.recursive(
    st.sampled_from(["Product", "Offer", "#a", "#b", "1.5", "", "\ud800", 3, None, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS.split()), inner),
    max_leaves=25,
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(_GRAPHS)
def test_any_graph_gives_sound_offers(graph):
    for name, price in stated(script([kettle(**{"@id": "#a"}, offers=graph), graph]), "name", "price"):
        assert name.encode() is not None
        assert price is None or float(price) > 0


SALE = {"price": 8, "priceType": "https://schema.org/SalePrice"}
BOTTLE = {"value": 200, "unitCode": "MLT", "valueReference": {"value": 100, "unitCode": "MLT"}}


@pytest.mark.parametrize(
    ("parts", "prices"),
    [
        ([{"price": 10}, SALE], ("8", "10")),
        ([SALE | {"validThrough": "2024-02-29"}, {"price": 10}], ("10", None)),
        ([SALE | {"validFrom": "2024-03-02"}, {"price": 10}], ("10", None)),
        ([SALE | {"validFrom": "2024-02-01", "validThrough": "2024-03-01"}, {"price": 10}], ("8", "10")),
        ([{"price": 8, "validThrough": "2020-12-31"}, {"price": 10, "priceType": "ListPrice"}], ("8", "10")),
        ([{"price": 10, "valueAddedTaxIncluded": False}, {"price": 12}], ("12", None)),
        ([{"price": 10, "valueAddedTaxIncluded": False}], ("10", None)),
        ([{"price": 6, "referenceQuantity": BOTTLE}], ("6", None)),
        ([{"price": 3, "referenceQuantity": {"value": 100, "unitCode": "MLT"}}], (None, None)),
        ([{"price": "1.25E7"}], ("12500000", None)),
    ],
)
def test_sales_tax_and_reference_quantities_on_the_day_of_saving(parts, prices):
    markup = script(kettle(offers={"priceSpecification": parts}))
    [found] = parse(RawPage("page", markup.encode(), saved_on=date(2024, 3, 1))).products
    assert (found.price, found.list_price) == prices


def test_category_rating_seller_and_shipping_are_read():
    delivery = {"shippingRate": {"value": 0, "currency": "EUR"}}
    offer = {"price": 9, "priceCurrency": "EUR", "seller": {"name": "Pots Ltd"}, "shippingDetails": delivery}
    rating = {"ratingValue": 90, "bestRating": 100, "reviewCount": "1,204"}
    markup = script(kettle(offers=offer, category="Kitchen > Kettles", aggregateRating=rating))
    assert stated(markup, "category", "rating", "reviews", "seller", "shipping") == [
        (("Kitchen", "Kettles"), 4.5, 1204, "Pots Ltd", "0")
    ]


def test_a_variant_is_named_by_what_its_group_varies_by():
    variants = [kettle(color="Blue", size=size, material="Steel", offers={"price": 9}) for size in "SL"]
    group = kettle(hasVariant=variants, variesBy=["https://schema.org/color", "size"])
    assert stated(script(group), "variant") == [("Blue / S",), ("Blue / L",)]
