"""The built-in packs for drinks, memory and drives, beside the other packs and a user's own."""

import pytest

from fiex_pipeline.authoring.catalogue import read_catalogue
from fiex_pipeline.labelling import choose_packs
from fiex_plugins.registry import load_packs
from tests.packs import empty_folder, fiex, write  # noqa: F401

WHISKY = "Talisker 10 Year Old Single Malt Whisky 70cl"


@pytest.mark.parametrize(
    ("title", "pack"),
    [
        (WHISKY, "wine_spirits"),
        ("Aspall Red Wine Vinegar 350ml", "generic"),
        ("Crucial BX500 480GB SATA SSD", "storage_drive"),
        ("Dell Latitude 5420 Core i5 16GB 256GB SSD", "notebook"),
        ("Memória RAM Kingston Fury Beast 16GB DDR4 para Notebook", "memory_module"),
        ("Acer Aspire 5 Laptop 8GB DDR4 SO-DIMM 512GB SSD", "notebook"),
    ],
)
def test_a_component_or_a_drink_gets_its_pack_only_where_it_is_what_is_sold(title, pack):
    assert choose_packs([title], load_packs()) == [pack]


def test_a_users_pack_for_the_same_products_wins():
    fiex("pack", "new", "dram", "--from", write("a.csv", b"Type,Brand,Age (years)\nWhisky,Talisker,18\n"))
    assert choose_packs([WHISKY.removesuffix(" 70cl")], load_packs()) == ["dram"]


def test_kits_and_codes_stay_text_and_the_example_is_one_row(tmp_path):
    (path := tmp_path / "parts.csv").write_text(
        "Type,Kit,Form,Spin (rpm),Speed\n"
        "SSD,2x16GB,M.2,,6000 MT/s\nHDD,4x8GB,3.5 inch,7200,3200 MHz\nHDD,1x8GB,2.5 inch,5400,2666 MHz\n"
    )
    catalogue = read_catalogue(path, "parts")
    types = {draft.name: draft.type for draft in catalogue.attributes}
    assert (types["kit"], types["form"], types["speed"]) == ("text", "text", "integer")
    assert catalogue.titles == ["SSD 2x16GB M.2 6000 MT/s"]
