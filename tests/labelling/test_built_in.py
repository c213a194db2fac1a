"""Titles written for these tests, labelled by the built-in packs."""

import pytest

from fiex_pipeline.labelling import known_values, segment
from tests.labelling.helpers import built_in, spans_of, values_of

NOTEBOOKS = [
    ("Notebook Acer Ci5 8gb256gb W11", {"processor": ["Ci5"], "ram": ["8gb"], "storage": ["256gb"]}),
    ("Notebook Asus 16GBRAM 512ssd", {"ram": ["16GBRAM"], "storage": ["512ssd"]}),
    ("Notebook Acer Aspire 5 8gb512ssd", {"model": ["Aspire 5"], "ram": ["8gb"], "storage": ["512ssd"]}),
    ("Notebook Dell 8GBRAM256SSD", {"ram": ["8GBRAM"], "storage": ["256SSD"]}),
    ("Notebook Dell 16gb Ssd 256gb", {"ram": ["16gb"], "storage": ["Ssd 256gb"]}),
    ("Notebook Dell 32GB 4GB", {"ram": ["4GB"], "storage": ["32GB"]}),
    ("Notebook Dell 8GB-256GB", {"ram": ["8GB"], "storage": ["256GB"], "model": None}),
    ("HP Victus 16GB, 1TB SSD, RTX 3070 8GB", {"ram": ["16GB"], "gpu": ["RTX 3070 8GB"]}),
    ("Notebook LG, Placa de Vídeo de 2GB, 4GB, 1TB", {"gpu": ["2GB"], "ram": ["4GB"], "storage": ["1TB"]}),
    ("Laptop 256GB SSD (expandable to 2TB SSD)", {"storage": ["256GB SSD"]}),
    ("AMD Ryzen 5 5500U Lenovo Laptop", {"brand": ["Lenovo"], "processor": ["AMD Ryzen 5 5500U"]}),
    ("Dell Intel® Core™ i7-1255U 12ª Geração", {"processor": ["Intel® Core™ i7-1255U 12ª Geração"]}),
    (
        'Apple MacBook Air 13" M2 256GB',
        {"model": ["MacBook Air"], "screen_size": ['13"'], "processor": ["M2"]},
    ),
    ("Dell XPS 512GB M.2 SSD", {"storage": ["512GB M.2 SSD"], "processor": None}),
    ("Notebook Acer Aspire E5-571G-52B7 4GB", {"model": ["Aspire E5-571G-52B7"], "storage": None}),
    ("Notebook Dell Latitude 5420 8GB", {"model": ["Latitude 5420"]}),
    ("Notebook Zentrix Corvo 14X Celeron", {"brand": ["Zentrix"], "model": ["Corvo 14X"]}),
    ("Notebook Lenovvo IdeaPad", {"brand": ["Lenovvo"]}),
    ("Sleeve for Dell laptop", {"brand": None, "product_type": None}),
]
PHONES = [
    ("Celular Nokia 8GB Preto", {"storage": ["8GB"], "ram": None}),
    ("Galaxy A15 4G 128GB 4GB", {"model": ["Galaxy A15"], "storage": ["128GB"], "ram": ["4GB"]}),
    ("Poco X6 Pro 12/512GB", {"ram": ["12"], "storage": ["512GB"]}),
    ("iPhone 6 16GB Prata, iOS 9, 16GB", {"model": ["iPhone 6"], "storage": ["16GB", "16GB"], "ram": None}),
    ("Moto G4 Plus XT1644, Câmera 16MP + 5MP", {"model": ["Moto G4 Plus XT1644"], "camera": ["16MP", "5MP"]}),
    ("Galaxy S23+ 256GB, 108MP Pro Camera", {"model": ["Galaxy S23+"]}),
    ("Xiaomi 13 (Fjord Green, 256GB)", {"model": ["13"], "color": ["Fjord Green"]}),
    ("Redmi 12 - Azul Lagoa", {"color": ["Azul Lagoa"]}),
    ("Huawei Honor 7X 64GB", {"brand": ["Huawei"], "model": ["Honor 7X"]}),
    ("Pixel 8 Camera and 24-hour battery", {"camera": None}),
]
TVS = [
    ("Smart TV Philco 32 LED HD PTV32G70", {"screen_size": ["32"], "model": ["PTV32G70"]}),
    ("TV LG 4K UHD 120 Hz HDMI USB", {"resolution": ["4K UHD"], "inputs": ["HDMI", "USB"]}),
    ("TCL 139 cm (55 inches) QLED TV", {"screen_size": ["139 cm", "55 inches"]}),
]
CASES = (
    [("notebook", *c) for c in NOTEBOOKS] + [("smartphone", *c) for c in PHONES] + [("tv", *c) for c in TVS]
)


@pytest.mark.parametrize(("pack", "title", "expected"), CASES)
def test_a_title_alone(pack, title, expected):
    [values] = values_of([title], built_in()[pack])
    assert {name: values.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    "size", ['15.6"', "15,6”", "15.6″", "15,6''", "15.6´´", "15.6-Inch", "15,6 polegadas"]
)
def test_every_inch_mark_gives_one_size(size):
    [result] = segment([f"NOTEBOOK ACER {size} 1TB CINZA"], built_in())
    assert result.values["screen_size"] == [size]
    assert result.specs == {"brand": "Acer", "screen_inches": 15.6, "storage_gb": 1024, "color": "Gray"}


def test_a_misspelt_brand_gets_its_one_spelling():
    [result] = segment(["Smartphone Samsumg Galaxy A54"], built_in())
    assert result.values["brand"] == ["Samsumg"]
    assert result.specs["brand"] == "Samsung"


def test_the_rest_of_a_title_is_more_info():
    [spans] = spans_of(["TV LG com Conversor Digital, HDMI (novo)"], built_in()["tv"])
    assert [value.text for value in spans if value.attribute == "more_info"] == [
        "com Conversor Digital",
        "novo",
    ]


def test_a_guess_is_less_confident_than_a_listed_value():
    known, guessed = spans_of(["Notebook Acer 8GB", "Notebook Zentrix 8GB"], built_in()["notebook"])
    assert known[1].confidence > 0.9 > guessed[1].confidence > 0.5


def test_known_values_guess_nothing_and_leave_prices_alone():
    values = known_values("Notebook Zentrix Corvo 8GB\nR$ 1.299,00", built_in()["notebook"])
    assert [value.text for value in values] == ["Notebook", "8GB"]
