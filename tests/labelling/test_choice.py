import pytest

from fiex_pipeline.labelling import choose_packs
from fiex_plugins.pack import Attribute
from tests.labelling.helpers import bare_pack, built_in, make_pack

WASHER = make_pack(
    Attribute("product_type", ("Washer",)),
    Attribute("brand", ("Samsung", "LG", "Electrolux")),
    Attribute("capacity", ("11 kg", "12 kg"), units={"kg": 1}, minimum=3, maximum=60),
    Attribute("voltage", ("127 V", "220 V"), units={"V": 1}, minimum=40, maximum=700),
    name="washer",
)
MIXED = {
    "Notebook Acer Aspire 5": "notebook",
    "HP Pavilion Ryzen 5 8GB 512GB SSD": "notebook",
    'Smart TV LG 50" 4K': "tv",
    "Apple iPhone 15 Pro Max 256GB Preto": "smartphone",
    "Xiaomi 13 Dual SIM 256 GB azul 8 GB RAM": "smartphone",
    "Sleeve for Dell laptop": "generic",
    "Capa para iPhone 13 Preta": "generic",
    "Suporte de parede para TV 55 polegadas": "generic",
    "Mesa Portátil Dobrável Branca": "generic",
    "PC Gamer Ryzen 7 RTX 4060 16GB SSD 1TB": "desktop",
    "Nike Air Max 90 Black": "generic",
    "Gold Heart Necklace 18 inch": "generic",
}


def test_a_mixed_collection_is_chosen_title_by_title():
    assert dict(zip(MIXED, choose_packs(list(MIXED), built_in()), strict=True)) == MIXED


def test_the_collection_decides_a_title_that_says_little_but_not_an_accessory():
    phones = [f"Smartphone Samsung Galaxy A{number} 128GB" for number in range(10, 40)]
    assert choose_packs(["LG K30"], built_in()) == ["generic"]
    assert choose_packs(["LG K30", "Case for Galaxy A10", *phones], built_in())[:2] == [
        "smartphone",
        "generic",
    ]


def test_something_that_comes_with_a_product_does_not_make_it_an_accessory():
    assert choose_packs(["Notebook Dell Inspiron i5 + Mochila"], built_in()) == ["notebook"]


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["Lava e Seca Samsung 11kg Inox 127V", "Lavadora LG 13kg", "Lava e Seca WD13T 13kg"] * 3, "washer"),
        (["Geladeira Samsung 460L Inox 127V", "Geladeira LG Branca 220V"] * 5, "generic"),
    ],
)
def test_a_small_pack_in_another_language_is_known_by_its_units(titles, expected):
    assert set(choose_packs(titles, built_in() | {"washer": WASHER})) == {expected}


def test_without_a_generic_pack_the_best_one_is_taken():
    packs = {"tea": bare_pack(flavor="Earl Grey|Chai"), "shoe": bare_pack(kind="Sneaker|Boot")}
    assert choose_packs(["Leather Boot", "Spiced Chai"], packs) == ["shoe", "tea"]


@pytest.mark.parametrize(
    ("title", "pack"),
    [
        ("Smoked Ham Quad Pack 400 G", "generic"),
        ("Memória RAM Kingston Fury 16GB DDR4 3200MHz", "memory_module"),
        ("Corsair Vengeance RGB 32GB DDR5 6000MHz", "memory_module"),
        ("Samsung 870 EVO 500GB SATA 6Gb/s SSD", "generic"),
        ("realme 12 Pro 5G (Blue, 256 GB) (8 GB RAM)", "smartphone"),
        ("Hydrogel Shield pour iPhone 12 Mini", "generic"),
        ("Portable Monitor for Laptop 15.6 inch FHD IPS HDMI", "monitor"),
        ("Dell OptiPlex 7060 i5 16GB 512GB SSD", "desktop"),
        ("Samsung Galaxy Tab S9 128GB", "tablet"),
    ],
)
def test_a_page_full_of_one_kind(title, pack):
    assert set(choose_packs([title] * 30, built_in())) == {pack}


def test_neighbours_and_the_heading_tell_a_desktop_from_a_laptop():
    title = "HP 800 G3 Core i5 16GB 512GB SSD Windows 11"
    assert choose_packs([title], built_in()) == ["notebook"]
    assert choose_packs([title, *["Dell OptiPlex 7060 Core i5 8GB"] * 5], built_in())[0] == "desktop"
    assert choose_packs([title] * 5, built_in(), headings=["Desktops | Shop"] * 5)[0] == "desktop"


def test_an_iphone_at_a_cases_price_is_not_one():
    titles = ["iPhone 13 Silikon Armor Blue", *(f"Apple iPhone {n} 128GB" for n in (12, 13, 14, 15))]
    assert choose_packs(titles, built_in(), prices=[450, 400, 500, 600, 700])[0] == "smartphone"
    assert choose_packs(titles, built_in(), prices=[9, 400, 500, 600, 700]) == [
        "generic",
        *["smartphone"] * 4,
    ]
