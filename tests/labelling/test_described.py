"""Small packs that describe their attributes by units, patterns, cues and matchers."""

import re

from fiex_plugins.pack import Attribute
from tests.labelling.helpers import make_pack, values_of

BRAND = Attribute("brand", ("Acme", "Borel"), cues=("by",), column="brand")


def side(name, **settings):
    return Attribute(name, units={"cm": 1}, column=name, type="number", **settings)


def test_a_range_tells_two_attributes_of_one_unit_apart():
    pack = make_pack(side("depth", maximum=50), side("height", minimum=100))
    assert values_of(["Shelf 180 cm 30cm 70cm"], pack) == [{"height": ["180 cm"], "depth": ["30cm"]}]


def test_the_order_of_other_titles_settles_a_tie():
    pack = make_pack(BRAND, side("height", cues=("tall",), maximum=99), side("width", minimum=10))
    alone = "Acme 60cm"
    wide = [f"Borel {width}cm" for width in range(100, 130)]
    assert values_of([alone], pack)[0]["height"] == ["60cm"]
    assert values_of([alone, *wide], pack)[0]["width"] == ["60cm"]


def test_a_cue_overrules_the_order():
    pack = make_pack(BRAND, side("height", cues=("tall",), maximum=99), side("width", minimum=10))
    wide = [f"Borel {width}cm" for width in range(100, 130)]
    assert values_of(["Acme 60cm tall", *wide], pack)[0]["height"] == ["60cm"]


def test_two_numbers_before_an_unshared_unit_are_one_value():
    pack = make_pack(Attribute("capacity", units={"kg": 1}, minimum=3, maximum=30))
    assert values_of(["Lava e Seca 11/7kg"], pack) == [{"capacity": ["11/7kg"]}]


def test_cues_choose_between_attributes_with_one_pattern():
    front, rear = (
        Attribute(name, patterns=(r"r\d\d",), cues=(name,), column=name) for name in ("front", "rear")
    )
    assert values_of(["Tyres: rear R17, front R19"], make_pack(front, rear)) == [
        {"rear": ["R17"], "front": ["R19"]}
    ]


def test_a_pattern_matches_whole_words_only():
    pack = make_pack(Attribute("grade", patterns=(r"a\d",)))
    assert values_of(["A4 BA5 A66"], pack) == [{"grade": ["A4"]}]


def test_patterns_with_flags_and_back_references_work_beside_others():
    twin = Attribute("twin", patterns=(r"(\d)x\1", r"(?i)DUO"), many=True)
    pack = make_pack(Attribute("grade", patterns=(r"(a)\d",)), twin)
    assert values_of(["A4, 3x3, 3x4, Duo"], pack) == [{"grade": ["A4"], "twin": ["3x3", "Duo"]}]


def test_a_matcher_sees_the_title_as_written():
    def capitals(title):
        return (found.span() for found in re.finditer("[A-Z]{3,}", title))

    pack = make_pack(Attribute("code", matchers=(capitals,)))
    assert values_of(["Lamp XYZ abc"], pack) == [{"code": ["XYZ"]}]


def test_a_value_inside_a_code_is_no_value():
    assert values_of(["Lamp 12ACME34"], make_pack(BRAND)) == [{}]


def test_a_bare_attribute_is_guessed_beside_described_ones():
    scent = Attribute("scent", ("Wild Rose", "Sea Salt", "Green Fig", "Wild Mint", "Sea Breeze"))
    titles = [f"Acme {name} 20cm" for name in (*scent.values, "Wild Fig")]
    values = values_of(titles, make_pack(BRAND, scent, side("height")))
    assert values[-1] == {"brand": ["Acme"], "scent": ["Wild Fig"], "height": ["20cm"]}
