"""What is one product and what is not, in files so short that no word is known to be common."""

import random

import pytest

from fiex_pipeline.runner.match import explain_titles, match
from fiex_plugins.registry import load_packs

GTIN, OTHER_GTIN = "4006381333931", "5901234123457"


@pytest.fixture(scope="module", autouse=True)
def _packs_loaded_once():
    packs = load_packs()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fiex_pipeline.runner.match.load_packs", lambda *_: packs)
        yield


def products(*rows, level="same"):
    rows = [{"title": row} if isinstance(row, str) else row for row in rows]
    listed = [{"id": number, "store": f"store {number}"} | row for number, row in enumerate(rows)]
    return [found.product for found in match(listed, level=level)]


def are_one(*rows, level="same"):
    return len(set(products(*rows, level=level))) == 1


@pytest.mark.parametrize(
    "titles",
    [
        ("Sony WH-1000XM5 Wireless Headphones, Black", "SONY WH1000XM5 noise cancelling headphones black"),
        ("Samsung Galaxy A54 5G 128GB 8GB RAM Preto", "Smartphone Samsung Galaxy A54 128 GB Violeta 5G"),
        ("Apple iPhone 15 128GB Black", "iPhone 15 (128 GB) - Black"),
        ("Bosch SMS4HVW33G Serie 4 Dishwasher White", "Bosch Freestanding Dishwasher SMS4HVW33G"),
        ("Makita DHP484Z cordless combi drill, body only", "Parafusadeira de impacto DHP484Z Makita 18V"),
        ("Ardbeg 10 Yr. Scotch", "Ardbeg 10 Year"),
        ("Motorola Moto G4 Plus XT1640 32GB", "Smartphone Moto G4 Plus 32GB Preto"),
        ("MSI RTX 5070 Ventus 2X OC 12GB GDDR7", "Placa de Vídeo MSI GeForce RTX 5070 Ventus 2X OC 12GB"),
        ("Tide & Timber IV: Harbour", "Tide and Timber 4 Harbour"),
        ("Osprey Dart DDR4-3600 16GB (2x8GB) Grey", "Osprey Dart 16GB (2 x 8GB) DDR4 3600 MHz Grey"),
        ("Glengoyne 18 Year", "Glengoyne 18 Yr"),
        ("Ardbeg Ten", "Ardbeg 10"),
        ("Balvenie Twenty-One Years Old", "Balvenie 21 Year"),
        ("MSI GeForce RTX 4070 Ti 12G Ventus 3X OC", "MSI RTX 4070 Ti Ventus 3X OC 12GB"),
        ("Heinz Tomato Ketchup 910g", "HEINZ Ketchup Tomato 910 g"),
        ("Coca-Cola Zero Sugar 1.5L", "Coca Cola Zero Sugar 1500 ml"),
        ('Smart TV 55" LG 55UR8750PSA 4K', "LG 55UR8750PSA 55 inch 4K UHD Smart TV"),
        ("Logitech MX Master 3S Wireless Mouse", "Logitech MX Master 3S Mouse"),
        (
            "Lenovo IdeaPad Slim 3 15IAH8 Laptop Core i5-12450H 16GB RAM 512GB SSD",
            "Notebook Lenovo IdeaPad Slim 3 15IAH8, Intel Core i5-12450H, 16 GB, SSD 512 GB",
        ),
        (
            "Placa de Vídeo Asus Dual GeForce RTX 4060 OC, 8GB GDDR6",
            "ASUS GeForce RTX4060 Dual OC 8 GB Graphics Card",
        ),
    ],
)
def test_one_thing_in_two_wordings(titles):
    assert are_one(*titles)


@pytest.mark.parametrize(
    "titles",
    [
        ("Apple iPhone 15 128GB Black", "Apple iPhone 15 256GB Black"),
        ("Samsung Galaxy A54 128GB 6GB RAM", "Samsung Galaxy A54 128GB 8GB RAM"),
        ("Samsung Crystal CU7700 Smart TV 4K 50 inch", "Samsung Crystal CU7700 Smart TV 4K 55 inch"),
        ("TCL S5400 Smart TV Full HD 42 inch", "TCL S5400 Smart TV Full HD 43 inch"),
        ("Kingston NV2 NVMe drive 500GB", "Kingston NV2 NVMe drive 1TB"),
        ("Coca-Cola Zero Sugar 1.5L", "Coca-Cola Zero Sugar 2L"),
        ("Pilsner Urquell Lager 6 x 330ml", "Pilsner Urquell Lager 12 x 330ml"),
        ("Pilsner Urquell Lager 6 x 330ml", "Pilsner Urquell Lager 330ml"),
        ("MSI GeForce RTX 4060 OC 8GB Graphics Card", "Zotac GeForce RTX 4060 OC 8GB Graphics Card"),
        ("Apple iPhone 15 128GB Black (Used)", "Apple iPhone 15 128GB Black Refurbished"),
        ("Apple iPhone 15 Black", "Case for Apple iPhone 15 Black"),
        ("Kindle Paperwhite Signature", "Kindle Paperwhite Signature Leather Cover"),
        ("Sony PlayStation 5 Slim Console 1TB", "Sony PlayStation 5 Slim Console 1TB + DualSense Controller"),
        ("Nintendo Switch OLED Console White", "Nintendo Switch OLED Console White Mario Kart Bundle"),
        ("Ardbeg 10 Year", "Ardbeg 25 Yr. Scotch"),
        ("Trapiche Malbec Red Wine 2019 75cl", "Trapiche Malbec Red Wine 2021 75cl"),
        ("Osprey Dart DDR4-3600 16GB (2x8GB)", "Osprey Dart DDR4-3600 16GB (1x16GB)"),
        ("Fellside Trail Running Tee, Size Large", "Fellside Trail Running Tee XL"),
        ("Apple iPhone 12 64GB", "Apple iPhone 6S 64GB"),
    ],
)
def test_a_clash_forbids_even_a_possible_match(titles):
    assert not are_one(*titles, level="possible")


@pytest.mark.parametrize(
    "rows",
    [
        ("Apple iPhone 15 128GB Black", "Apple iPhone 15 Plus 128GB Black"),
        ("Samsung Galaxy S21 5G 128GB", "Samsung Galaxy S21+ 5G 128GB"),
        ("Asus Dual RTX 4060 OC 8GB Graphics Card", "Asus Dual RTX 4060 8GB Graphics Card"),
        ("Sony WH-1000XM5 Wireless Headphones", "Sony WH-1000XM4 Wireless Headphones"),
        ("Bosch SMS4HVW33G Serie 4 Dishwasher", "Bosch SMS4HVI33G Serie 4 Dishwasher"),
        ("Danone Activia Yogurt Strawberry 170g", "Danone Activia Yogurt Peach 170g"),
        ("Nike Air Zoom Pegasus 40 Running Shoes Men", "Nike Air Zoom Pegasus 40 Running Shoes Women"),
        ("Nike Air Zoom Pegasus 40 Running Shoes", "Nike Air Zoom Pegasus 41 Running Shoes"),
        ("Heinz Tomato Ketchup 910g", "Heinz Tomato Ketchup 460g"),
        ("Apple iPhone 15 128GB Black", "Apple iPhone 15 128GB Black Refurbished"),
        ("Motorola Moto G7 64GB (Unlocked)", "Motorola Moto G7 64GB (Verizon)"),
        ("AMD Ryzen 7 5800X Processor", "AMD Ryzen 7 5800X3D Processor"),
        ("Intel Core i7-8700K Processor", "Intel Core i7 8700 Processor"),
        ("Intel Xeon E5-2620 v3 Processor", "Intel Xeon E5-2620 v4 Processor"),
        ("Corsair Vengeance 32GB (2x16GB) DDR5 6000MHz", "Corsair Vengeance 32GB (2x16GB) DDR5 5600MHz"),
        ("Bosch KGN39VW35G Fridge Freezer", "Bosch KGN39VW35G Fridge Freezer Door Shelf"),
        ("Zenbo Kettle K200 1.7L Steel", "Arvox Kettle K200 1.7L Steel"),
        ("Coca-Cola Original Taste 2L", "Coca-Cola Cherry Original Taste 2L"),
        ("Xiaomi Redmi Note 13 Pro + 5G 256GB 8GB RAM", "Xiaomi Redmi Note 13 Pro 5G 256GB 8GB RAM"),
        ("Blue shirt", "Blue shirt"),
        ("Garmin Forerunner 255S Replacement Band", "Garmin Forerunner 255S"),
        ("Asus Zenbook 14 laptop", "Asus Zenbook 14 Laptop Core i7 16GB RAM 512GB SSD"),
        ("Tide & Timber IV: Harbour", "Tide & Timber: Harbour"),
        ("Nature Valley Vitamin D Tablets 90 Count", "Nature Valley Vitamin E Tablets 90 Count"),
        ("Michelin Primacy 4 Tyre 205/55 R16", "Michelin Primacy 4 Tyre 205/55 R17"),
        ("Twinings Pure Camomile Herbal Tea 40 Bags", "Twinings Pure Peppermint Herbal Tea 40 Bags"),
        ("Adidas Samba OG Trainers White Size 42", "Adidas Samba OG Trainers White Size 44"),
        ("Nespresso Vertuo Pop Coffee Machine", "Nespresso Vertuo Pop Coffee Machine + Milk Frother"),
        ("Dyson V15 Detect Absolute", "Roller Brush for Dyson V15 Detect Absolute"),
        (
            {"title": "Dyson V15 Detect Absolute", "price": 599},
            {"title": "Dyson V15 Detect Absolute", "price": 39},
        ),
        ("KitchenAid Artisan 5KSM175PS Empire Red", "KITCHENAID 5KSM175PS Artisan Mixer - Onyx Black"),
        ("Ardbeg Ten", "Ardbeg 17"),
    ],
)
def test_near_misses_are_not_the_same(rows):
    assert not are_one(*rows)


@pytest.mark.parametrize(
    ("title", "size", "prices", "is_sure"),
    [
        ("Heinz Tomato Ketchup", "910g", (3.9, 4.1), True),
        ("Heinz Tomato Ketchup", "910g", (2.8, 4.1), False),
        ("Heinz Tomato Ketchup", "910g", (None, None), False),
        ("Apple iPhone 15 Black", "256GB", (None, None), False),
        ("Osprey Dome Camera OD-4410X", "3 pack", (None, None), False),
        ("Philips Airfryer HD9252/91", "4.1L", (80, 120), True),
        ("Glengoyne 12 Year", "70cl", (None, None), True),
        ("Glengoyne 12 Year", "1L", (45, 52), False),
    ],
)
def test_a_size_that_one_title_omits_needs_other_evidence(title, size, prices, is_sure):
    rows = {"title": title, "price": prices[0]}, {"title": f"{title} {size}", "price": prices[1]}
    assert are_one(*rows) == is_sure
    assert are_one(*rows, level="possible")


def test_a_gtin_settles_a_match_only_if_it_is_valid_and_nothing_clashes():
    pen, caneta = {"title": "Point 88 fineliner"}, {"title": "Caneta ponta fina"}
    assert are_one(pen | {"gtin": GTIN}, caneta | {"gtin": f"0{GTIN}"})
    for bad in ("4006381333932", "0000000000000", "20001230", "9912345678909"):
        assert not are_one(pen | {"gtin": bad}, caneta | {"gtin": bad}, level="possible")
    assert not are_one(pen | {"gtin": GTIN}, pen | {"gtin": GTIN, "condition": "used"}, level="possible")
    assert not are_one(pen | {"gtin": GTIN}, pen | {"gtin": OTHER_GTIN}, level="possible")


def test_a_brands_initials_or_a_shared_long_code_keep_two_brands_from_forbidding_a_match():
    drive = "Blue 250GB SATA Solid State Drive"
    rows = [{"title": f"{brand} {drive}", "brand": brand} for brand in ("WD", "Western Digital")]
    assert are_one(*rows, level="possible")
    rows = [
        {"title": f"{brand} WN781ND PCI Express Wireless", "brand": brand} for brand in ("Scheda", "TP-Link")
    ]
    assert are_one(*rows, level="possible") and not are_one(*rows)


def test_a_brand_with_its_part_number_settles_a_match():
    drill = {"title": "Makita cordless combi drill", "mpn": "DHP484Z"}
    assert are_one(drill, {"title": "Parafusadeira de impacto Makita", "mpn": "dhp-484z"})
    assert are_one(drill, "Parafusadeira de impacto DHP484Z Makita")
    assert not are_one(drill, {"title": "Ikea lampshade", "mpn": "DHP484Z"})


def test_a_title_that_fits_two_products_chains_neither_and_is_sure_of_neither():
    small, large = "Samsung Galaxy S23 5G 128GB", "Samsung Galaxy S23 5G 256GB"
    rows = (small, small, large, large, "Samsung Galaxy S23 5G")
    possible, same = products(*rows, level="possible"), products(*rows)
    assert possible[0] == possible[1] != possible[2] == possible[3]
    assert same[0] == same[1] and len(set(same)) == 3


def test_a_bottle_is_sure_among_others_of_its_distillery():
    others = ["Uigeadail", "An Oa", "25 Year", "Wee Beastie", "Corryvreckan", "19 Year Traigh Bhan"]
    rows = [{"title": f"Ardbeg {name}", "store": "a", "price": 70} for name in ("10 Year", *others)]
    found = products({"title": "Ardbeg 10 Yr. Scotch", "store": "b", "price": 65}, *rows)
    assert found[0] == found[1] and len(set(found)) == len(rows)


def test_an_age_and_a_volume_make_a_bottle_in_a_list_of_other_goods():
    others = [f"Norvale Kettle K{number}" for number in range(100, 125)]
    first, second, *_ = products("Glenfiddich 12 yr 70cl", "Glenfiddich 12yo 700ml 40%", *others)
    assert first == second


def test_one_stores_offers_under_a_vague_title_stay_apart():
    assert not are_one(*({"title": "Corolla", "store": "cars", "price": price} for price in (9000, 9900)))


def test_the_order_of_the_rows_does_not_matter():
    chance = random.Random(1)
    rows = [
        {"id": number, "store": chance.choice("abcd"), "price": chance.choice([90, 100, 130]), "title": title}
        for number in range(120)
        for title in [
            f"Acme {chance.choice(['Drill', 'Saw'])} X{chance.randrange(100, 115)} "
            + chance.choice(["Pro", "", "18V"])
        ]
    ]
    for level in ("same", "possible"):
        first = set(match(rows, level=level))
        assert 10 < len({found.product for found in first}) < 120
        assert set(match(chance.sample(rows, len(rows)), level=level)) == first


def test_thousands_that_share_a_title_are_one_product():
    assert are_one(*["Sony WH-1000XM5 Wireless Headphones"] * 3000)


def test_a_phone_is_one_product_across_many_stores_that_word_it_in_a_few_ways():
    wordings = [
        "Apple iPhone SE - Silver - 64 GB - UK Version",
        "SIM Free iPhone SE 64GB Mobile Phone - Gold",
        'Apple iPhone SE 10.2 cm (4") 64 GB 12 MP Single SIM Black',
    ]
    found = products(*wordings * 12, "Apple iPhone SE 128GB Silver", level="possible")
    assert len(set(found[:-1])) == 1 and found[-1] != found[0]


def test_any_text_is_a_title():
    found = products(
        "", "", "***", "ソニー ワイヤレスヘッドホン WH-1000XM5", "x" * 5000, "\ud800 ٣٤٥ ²³ 1e999 9" * 3
    )
    assert len(set(found)) == 6
    assert match([]) == []
    assert products("***") != products("")


def test_an_explanation_gives_the_verdict_and_its_grounds():
    text = explain_titles("Apple iPhone 15 128GB", "Apple iPhone 15 256GB")
    assert "Not one product." in text and "storage_gb: 128 against 256" in text
    text = explain_titles("Bosch SMS4HVW33G Dishwasher White", "Bosch Freestanding Dishwasher SMS4HVW33G")
    assert "One product." in text and "Only B has: freestanding" in text and "from the sum of" in text
    assert "Not one product." in explain_titles("Oak dining table", "Garden hose")
