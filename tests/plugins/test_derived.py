"""Shared units, implied values and derived columns in a user's pack."""

import pytest

from fiex_pipeline.labelling import segment
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs, select_pack
from tests.packs import empty_folder, write_pack  # noqa: F401


def specs_of(pack_text, *titles):
    write_pack("mine", pack_text)
    return [result.specs for result in segment(titles, load_packs(pytest.fail), "mine")]


def test_a_named_unit_reads_its_whole_family():
    found = specs_of("attributes: {size: {unit: ml, units: {dram: 35}}}", "Gin 70cl", "Rum 1 L", "Rye 2 dram")
    assert found == [{"size": 700}, {"size": 1000}, {"size": 70}]


def test_a_line_implies_its_brand_and_a_form_spells_a_column():
    pack = """
        extends: common
        attributes:
          brand: {values: [Torvik, Quorra], implied_by: {Torvik: [Stormline]}}
          model: {values: [Stormline]}
          energy_class: {patterns: ['class [a-g]']}
        derived:
          energy_letter: {of: energy_class, forms: {'class ([a-g])': '{1}'}}
        """
    assert specs_of(pack, "Stormline class b", "Quorra Stormline") == [
        {"brand": "Torvik", "energy_letter": "B"},
        {"brand": "Quorra"},
    ]


def test_an_own_column_keeps_the_name_of_an_inherited_derived_one():
    pack = "extends: notebook\nattributes: {processor: {column: cpu, type: text}}"
    assert specs_of(pack, "Intel Core i5") == [{"cpu": "Intel Core i5", "cpu_maker": "Intel"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attributes: {size: {unit: mll}}", "pack.yaml:1: unknown unit 'mll'; did you mean 'ml'"),
        ("attributes: {a: }\nderived: {b: {of: c}}", "pack.yaml:2: unknown attribute 'c'"),
        ("attributes: {a: }\nderived: {b: {of: a, forms: {'(': x}}}", "is not valid"),
        ("attributes: {a: }\nderived: {b: {of: a, forms: {x: '{1}'}}}", "only the pattern's groups"),
        ("attributes: {a: }\nderived: {b: {of: a, forms: {x: '{0.real}'}}}", "only the pattern's groups"),
        ("attributes: {a: }\nderived: {price: {of: a}}", "is a field of every offer"),
    ],
)
def test_mistakes_are_named(text, message):
    write_pack("mine", text)
    with pytest.raises(FiexError, match=message):
        select_pack({}, "mine")
