import pytest

from fiex_pipeline.labelling import fill_from_details
from fiex_pipeline.model.offer import values_by_attribute
from tests.labelling.helpers import built_in, spans_of


def filled(title, details, pack="notebook"):
    [spans] = spans_of([title], built_in()[pack])
    values = fill_from_details(spans, details, built_in()[pack])
    assert values[: len(spans)] == spans
    added = values[len(spans) :]
    assert all(
        value.source == "details" and details[value.start : value.end] == value.text for value in added
    )
    return values_by_attribute(added)


def test_only_what_the_title_lacks_is_filled():
    details = "Intel Core i5 Processor\n16 GB DDR4 RAM\n512 GB SSD\n39.6 cm Display\nRJ11 and BT52 ports"
    assert filled("Acer Laptop 8GB RAM", details) == {
        "processor": ["Intel Core i5"],
        "storage": ["512 GB SSD"],
        "screen_size": ["39.6 cm"],
    }


@pytest.mark.parametrize("between", [": ", ":\n", "\n"])
def test_an_entrys_name_says_whose_value_it_is(between):
    entries = [
        ("Storage", "32 GB"),
        ("RAM", "16"),
        ("Color", "Moonbeam"),
        ("Model", "Corvo 14"),
        ("Weight", "2"),
    ]
    details = "\n".join(name + between + value for name, value in entries)
    expected = {"storage": ["32 GB"], "ram": ["16"], "color": ["Moonbeam"], "model": ["Corvo 14"]}
    assert filled("Acer Laptop", details) == expected


def test_a_cue_does_not_reach_the_line_before():
    assert filled("Celular Nokia", "16 GB\nRAM 2 GB", "smartphone") == {"storage": ["16 GB"], "ram": ["2 GB"]}
