"""What a page says besides a title: brands, sizes and conditions."""

import json
from decimal import Decimal

import pytest

from fiex_pipeline import extract_html
from fiex_pipeline.labelling import segment
from tests.labelling.helpers import built_in
from tests.listings import TEAPOTS
from tests.packs import empty_folder, write_pack  # noqa: F401

MAKERS = ["Torvik", "Halden & Moor", "Quorra", "Torvik", "Brisa Nova", "Quorra"]


def offers_of(titles, lines=(), before="", heading="Shop", prices=(), **options):
    cards = (
        f'<li class="card"><img src="/{n}.jpg"><h2><a href="/p/{n}">{title}</a></h2>'
        f"{lines[n] if lines else ''}"
        f'<p class="price">{prices[n] if prices else f"${20 + n}.00"}</p></li>'
        for n, title in enumerate(titles)
    )
    html = f"<html><head><title>{heading}</title></head><body>{before}<ul>{''.join(cards)}</ul></body></html>"
    offers = extract_html(html, **options)
    assert [offer.title for offer in offers] == list(titles)
    for offer in offers:
        for value in offer.spans:
            text = offer.title if value.source == "title" else offer.details
            assert text[value.start : value.end] == value.text
    return offers


def brands(offers):
    return [offer.specs.get("brand") for offer in offers]


def sources(offers, attribute):
    return {value.source for offer in offers for value in offer.spans if value.attribute == attribute}


def test_a_brand_line_is_known_by_its_class():
    offers = offers_of(TEAPOTS, [f'<p class="card-vendor">{maker}</p>' for maker in MAKERS])
    assert (brands(offers), sources(offers, "brand")) == (MAKERS, {"details"})


def test_a_brand_line_is_known_by_the_well_known_brands_in_it():
    makers = ["WMF", "Bialetti", "Torvik", "Le Creuset", "Quorra", "Melitta"]
    assert brands(offers_of(TEAPOTS, [f"<p>{maker}</p>" for maker in makers])) == makers


def test_a_sellers_line_is_no_brand_line():
    titles = [f"Toaster {maker} Silber" for maker in ("Bosch", "Braun", "Tefal", "Smeg", "Miele")]
    sellers = [
        f"<p>{name}</p>" for name in ("Philips", "Billigheim", "Philips", "Kaufrausch", "Philips", "Philips")
    ]
    assert brands(offers_of([*titles, TEAPOTS[0]], sellers)) == [
        "Bosch",
        "Braun",
        "Tefal",
        "Smeg",
        "Miele",
        None,
    ]


def test_the_pages_data_gives_brands():
    products = [
        {"@type": "Product", "name": title, "brand": {"@type": "Brand", "name": maker}}
        for title, maker in zip(TEAPOTS, MAKERS, strict=True)
    ]
    offers = offers_of(TEAPOTS, before=f'<script type="application/ld+json">{json.dumps(products)}</script>')
    assert (brands(offers), sources(offers, "brand")) == (MAKERS, {"data"})


def test_the_filters_name_the_brands_in_titles():
    options = "".join(f'<li><a href="?b={name}">{name} (3)</a></li>' for name in ("Morgenrot", "Alte Mühle"))
    colours = '<h3>Größe</h3><ul><li><a href="?g=1">Kleiner</a></li><li><a href="?g=2">Sieb</a></li></ul>'
    offers = offers_of(TEAPOTS, before=f"<aside><h3>Marke</h3><ul>{options}</ul>{colours}</aside>")
    assert brands(offers) == ["Morgenrot", None, "Alte Mühle", None, None, None]


def test_known_brands_show_where_the_unknown_stand():
    titles = {
        "Heinz Tomato Soup 400g": "Heinz",
        "Knorr Chicken Soup 300g": "Knorr",
        "Maggi Onion Soup 60g": "Maggi",
        "Torvik Tomato Soup 400g": "Torvik",
        "Halden Moor Onion Soup 400g": "Halden Moor",
        "Halden Moor Pea Soup 400g": "Halden Moor",
        "Chicken Broth 1L": None,
        "Apple Soup 1L": None,
    }
    assert brands(segment(list(titles), built_in())) == list(titles.values())


@pytest.mark.parametrize("title", ["Salmon Fillets", "Seat Cover for Toyota", "Giant Teddy Bear"])
def test_words_that_only_look_like_a_brand(title):
    assert brands(segment([title], built_in())) == [None]


def test_one_title_in_two_sizes_has_two_unit_prices():
    titles = ["Old Harrow Single Malt"] * 2 + ["Kestrel Ridge Rye Whiskey", "Tidewater Spiced Rum"]
    sizes = [f"<p>{size}</p>" for size in ("50ml", "750ml", "1.75L", "750ml")]
    small, large, *_ = offers = offers_of(titles, sizes, prices=["$3.99", "$57.99", "$40.00", "$21.00"])
    assert (small.specs["volume_ml"], small.unit_price, small.unit) == (50, Decimal("79.8"), "l")
    assert (large.specs["volume_ml"], large.unit_price) == (750, Decimal("77.32"))
    assert sources(offers, "net_volume") == {"details"}


def test_the_pages_unit_price_stands_and_tells_each_from_all():
    titles = ["Oat Crunch Bars x6 150g", "Nut Crunch Bars x4 50g", "Ginger Snaps 250g", "Plain Rusks 500g"]
    prices = [f"£3.00 <small>£{unit} / 100g</small>" for unit in ("2.00", "1.50", "1.20", "0.60")]
    offers = offers_of(titles, prices=prices)
    assert [offer.specs["weight_g"] for offer in offers] == [25, 50, 250, 500]
    assert [offer.unit_price for offer in offers] == [20, 15, 12, 6]


@pytest.mark.parametrize(
    ("title", "condition"),
    [
        ("Apple iPhone 12 64GB (Renewed)", "refurbished"),
        ("Notebook Dell Latitude Seminovo", "used"),
        ("중고노트북 HP 프로북", "used"),
        ("Used Bosch Drill", "used"),
        ("Smart TV LG 50 Open-Box", "open_box"),
        ("Used Nikon D90 - For Parts", "for_parts"),
        ("Nikon D90, flash DOESN'T WORK", "for_parts"),
        ("Lego Castle (New)", "new"),
        ("Cafetière Delonghi Dedica · Occasion", "used"),
        ("Satin Dress for Any Occasion", None),
        ("New Balance 574", None),
        ("Adapter used with most tripods", None),
        ("Sony Headphones, not refurbished", None),
    ],
)
def test_condition_in_a_title_of_any_pack(title, condition):
    assert segment([title], built_in())[0].condition == condition


def test_new_is_a_condition_only_where_other_cards_have_another():
    def conditions(*badges):
        return [offer.condition for offer in offers_of(TEAPOTS[:4], [f"<p>{badge}</p>" for badge in badges])]

    assert conditions("New", "Pre-Owned · Brass", "New", "3 used & new offers") == [
        "new",
        "used",
        "new",
        None,
    ]
    assert conditions("New", "Sale", "New", "Bestseller") == [None] * 4


@pytest.mark.parametrize(
    ("heading", "condition"), [("Refurbished teapots | Shop", "refurbished"), ("New and used teapots", None)]
)
def test_a_heading_gives_the_condition_of_all(heading, condition):
    assert {offer.condition for offer in offers_of(TEAPOTS, heading=heading)} == {condition}


def test_a_packs_own_attributes_keep_their_names_and_values():
    write_pack(
        "pots",
        """
        extends: generic
        attributes:
          condition: {type: text, cues: [grade], values: [Mint, Chipped]}
          capacity: {column: volume_ml, units: {l: 1}}
        """,
    )
    offer, *_ = offers_of([f"{title} 2 l Chipped (Used)" for title in TEAPOTS], pack="pots")
    assert offer.specs == {"condition": "Chipped", "volume_ml": 2}
    assert (offer.values["condition"], offer.condition, offer.unit_price) == (["Chipped"], "used", None)


def test_an_accessory_is_cheap_in_a_currency_of_three_decimals_too():
    titles = ["Brassard Sport iPhone 13 Bleu", *(f"Smartphone Apple iPhone {n} 128 Go" for n in (13, 14, 15))]
    offers = offers_of(titles, prices=["14,900 DT", "2 899,000 DT", "3 749,000 DT", "4 099,000 DT"])
    assert [offer.pack for offer in offers] == ["generic", *["smartphone"] * 3]
