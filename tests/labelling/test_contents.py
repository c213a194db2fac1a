import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_pipeline.labelling import segment
from fiex_pipeline.labelling.contents import read_size_line
from tests.labelling.helpers import built_in


def content_of(*titles):
    specs = segment(titles, built_in(), "generic")[0].specs
    return tuple(specs.get(name) for name in ("weight_g", "volume_ml", "pieces"))


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Hazelnut Wafers 7x24.6g", (24.6, None, 7)),
        ("Lager 6 x 330 ml", (None, 330, 6)),
        ("Cola 330ml x 24", (None, 330, 24)),
        ("Cola 330mlx24", (None, 330, 24)),
        ("Dry Gin 70cl", (None, 700, None)),
        ("Ground Coffee, 12 oz", (340.19, None, None)),
        ("Cologne 3.4 oz / 100 ml", (None, 100, None)),
        ("Shampoo 12 Fl Oz (Pack of 2)", (None, 354.88, 2)),
        ("Arroz Tipo 1 1,5 Kg", (1500, None, None)),
        ("Farinha 1.000 g", (1000, None, None)),
        ("Acqua Naturale 1.500 L", (None, 1500, None)),
        ("Kit 3 Sabonetes 90g", (90, None, 3)),
        ("Oat Bars 5 pack, 40g each", (40, None, 5)),
        ("Whey 2kg, 24g protein", (2000, None, None)),
        ("Sports Socks 3 Pack White", (None, None, 3)),
        ("Eau de Parfum 3.4oz", (None, 100.55, None)),
        ("Corn Chips, 1 oz Bags, 40 Count", (28.35, None, 40)),
        ("Lip Balm 4g", (4, None, None)),
        ("Молоко 2,5% 900 мл", (None, 900, None)),
        ("天然水 500ml×24本", (None, 500, 24)),
        ("Chocolate Bars x6 132g", (None, None, 6)),
        ("Shampoo 300ml + Conditioner 200ml", (None, None, None)),
    ],
)
def test_net_content(title, expected):
    assert content_of(title) == expected


@pytest.mark.parametrize(
    "title",
    [
        "Watercolour Paper A4 300gsm",
        "Copy Paper 80 g/m²",
        "Outdoor Antenna 5G",
        "Router 4g LTE",
        "Washing Machine 9kg",
        "Kettle 1.7 L",
        "Office Chair up to 120 kg",
        "Dog Harness 4-8kg",
        "Slim Jeans 32L",
        "Hoop Earrings 18ct Gold",
        "Photo Frame 10 x 15 cm",
        "Roof Bars BMW X5",
        "Relay AB12-43CT",
        "Camera Battery NB-5L",
    ],
)
def test_numbers_that_are_no_content(title):
    assert content_of(title) == (None, None, None)


def test_among_machines_a_bare_weight_is_a_load():
    assert content_of("Torvik WD13 13kg", *(f"Torvik Washer {load}kg" for load in (7, 8, 9)))[0] is None


def test_a_line_gives_a_size_only_if_it_says_little_else():
    assert read_size_line("Size: 6 x 33cl cans").size.amount == 330
    assert read_size_line("70cl / 40%").size.amount == 700
    assert read_size_line("100g", before="£1.10 /").size is None
    assert read_size_line("Free 50ml sample with each order").size is None


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"016.,x-gL枚( ", "500", "kg", "ml", "oz", "pack"]), max_size=12))
def test_any_title_gives_spans_that_index_it(pieces):
    title = "".join(pieces)
    [result] = segment([title], built_in(), "generic")
    assert all(title[value.start : value.end] == value.text for value in result.spans)
    assert all(amount > 0 for name, amount in result.specs.items() if name not in ("brand", "color"))
