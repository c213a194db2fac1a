import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_plugins.pack import Attribute, Pack
from fiex_plugins.registry import load_packs
from fiex_plugins.specs import typed_specs

PACKS = load_packs()


def spec(attribute, *texts):
    return typed_specs(Pack("test", (attribute,), ""), {attribute.name: texts}).get(attribute.column)


@pytest.mark.parametrize(
    ("pack", "attribute", "texts", "expected"),
    [
        ("notebook", "ram", ["8GB"], {"ram_gb": 8}),
        ("notebook", "ram", ["DDR4 16 gb"], {"ram_gb": 16}),
        ("notebook", "ram", ["2x8GB"], {"ram_gb": 16}),
        ("notebook", "ram", ["5000GB"], {}),
        ("smartphone", "ram", ["512MB"], {"ram_gb": 0.5}),
        ("smartphone", "ram", ["1,5 GB"], {"ram_gb": 1.5}),
        ("notebook", "storage", ["1TB"], {"storage_gb": 1024}),
        ("notebook", "storage", ["1.000 GB"], {"storage_gb": 1000}),
        ("notebook", "storage", ["SSD M.2 2280 256GB"], {"storage_gb": 256}),
        ("notebook", "storage", ["Ssd256"], {"storage_gb": 256}),
        ("notebook", "storage", ["512ssd"], {"storage_gb": 512}),
        ("notebook", "storage", ["256GB SSD", "1 TB HDD"], {"storage_gb": 1024}),
        ("notebook", "storage", ["SSD"], {}),
        ("notebook", "screen_size", ["15,6”"], {"screen_inches": 15.6}),
        ("notebook", "screen_size", ["14 polegadas"], {"screen_inches": 14}),
        ("notebook", "screen_size", ["39.62 cm"], {"screen_inches": 15.6}),
        ("notebook", "screen_size", ["14/35.6cm"], {"screen_inches": 14}),
        ("smartphone", "screen_size", ["16.94cm"], {"screen_inches": 6.67}),
        ("tv", "screen_size", ["108 cm", "43 inches"], {"screen_inches": 43}),
        ("tv", "screen_size", ["55-Inch"], {"screen_inches": 55}),
        ("tv", "refresh_rate", ["120Hz"], {"refresh_hz": 120}),
        ("smartphone", "camera", ["8MP", "50 Mpx", "2MP"], {"camera_mp": 50}),
        ("notebook", "brand", ["ACER®"], {"brand": "Acer"}),
        ("notebook", "brand", ["hewlett packard"], {"brand": "HP"}),
        ("notebook", "brand", ["ZORBEX"], {"brand": "Zorbex"}),
        ("notebook", "brand", ["Zorbex", "Dell"], {"brand": "Dell"}),
        ("tv", "brand", ["Samung"], {"brand": "Samsung"}),
        ("tv", "brand", ["Phillips"], {"brand": "Philips"}),
        ("tv", "brand", ["Toshbia"], {"brand": "Toshiba"}),
        ("tv", "brand", ["Toshima"], {"brand": "Toshima"}),
        ("notebook", "color", ["PRETO"], {"color": "Black"}),
        ("smartphone", "color", ["Ouro Rosa"], {"color": "Rose Gold"}),
        ("smartphone", "color", ["Walrus Grey"], {"color": "Gray"}),
        ("notebook", "os", ["Win11 Home 64 bits"], {"os": "Windows 11"}),
        ("notebook", "os", ["Windows 8,1"], {"os": "Windows 8.1"}),
        ("gpu", "chip", ["rtx4060ti"], {"chip": "RTX 4060 Ti"}),
        ("gpu", "chip", ["rtx 9990 TI"], {"chip": "RTX 9990 Ti"}),
    ],
)
def test_built_in_specs(pack, attribute, texts, expected):
    assert typed_specs(PACKS[pack], {attribute: texts}) == expected


def test_the_first_of_two_numbers_shares_their_unit():
    assert spec(Attribute("load", column="load", type="number", units={"kg": 1}), "11/7kg") == 11


def test_the_range_tells_thousands_from_decimals():
    weight = Attribute("weight", column="weight", type="number", units={"kg": 1, "g": 0.001}, maximum=10)
    assert [spec(weight, text) for text in ("1.250 kg", "1.250 g")] == [1.25, 1.25]


def test_a_synonym_may_stand_for_a_number():
    assert spec(Attribute("count", column="count", type="integer", spellings={"dozen": "12"}), "Dozen") == 12


@pytest.mark.parametrize(("normaliser", "expected"), [(len, 4), (lambda _: "7", 7), (lambda _: "many", None)])
def test_a_normalisers_result_takes_the_columns_type(normaliser, expected):
    assert spec(Attribute("count", column="count", type="integer", normaliser=normaliser), "text") == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('0123456789.,/x "gbtcm²٣', max_size=40))
def test_any_text_gives_a_number_in_range_or_nothing(text):
    for attribute in PACKS["notebook"].attributes:
        if attribute.type != "text":
            number = typed_specs(PACKS["notebook"], {attribute.name: [text]}).get(attribute.column)
            assert number is None or attribute.minimum <= number <= attribute.maximum
