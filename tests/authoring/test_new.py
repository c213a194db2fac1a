from pathlib import Path

import jsonschema
import pytest
import yaml

from fiex_pipeline.authoring.check import check_pack
from fiex_pipeline.authoring.columns import draft_attribute
from fiex_pipeline.authoring.new import new_pack
from fiex_pipeline.labelling import segment
from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs
from fiex_plugins.schema import json_schema
from tests.packs import attribute, empty_folder, write  # noqa: F401

CLEAN = """type,brand,capacity,voltage
Lavadora,Acme,12 kg,127V
Máquina de Lavar,Bolt,8.5 kg,220V
Lavadora,Corvo,15 kg,Bivolt
"""
TITLES = [
    "Lavadora Bolt 10,5kg Turbo Branca 110v",
    "Lavadora Acme XK12B 11/7kg Inox 220V",
    "Máquina de Lavar Corvo 13 Kg Preta",
]


def make(text, name="washer", root="kb_packs"):
    return new_pack(name, Path(root), write("catalogue.csv", text))


def test_a_pack_from_nothing_works_and_is_commented():
    folder, _ = new_pack("Air Fryer", Path("kb_packs"), None)
    findings = check_pack("air_fryer", pytest.fail)
    assert (findings.errors, findings.warnings) == ([], [])
    assert findings.examples[0][1].specs == {"brand": "Acme", "color": "Black"}
    assert (folder / "pack.yaml").read_text().count("#") > 10
    assert Path("kb_packs/pack.schema.json").is_file()


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (CLEAN, "capacity_kg"),
        ("Tipo;Marca;Capacidade (kg)\nLavadora;Acme;12\nMáquina de Lavar;Bolt;8,5\n", "capacidade_kg"),
        ("title,brand,capacity_kg\nLavadora Acme 12kg,Acme,12\nLavadora Bolt 9kg,Bolt,9\n", "capacity_kg"),
        ("attribute,value\ntype,Lavadora\nbrand,Acme\nbrand,Bolt\nload,12kg\nload,9 kg\n", "load_kg"),
    ],
)
def test_a_catalogue_becomes_a_pack_that_is_chosen_unasked(text, column):
    folder, _ = make(text)
    results = segment(TITLES, load_packs(pytest.fail))
    assert [(result.pack, result.specs.get(column)) for result in results] == [
        ("washer", 10.5),
        ("washer", 11),
        ("washer", 13),
    ]
    assert check_pack("washer", pytest.fail).errors == []
    jsonschema.validate(yaml.safe_load((folder / "pack.yaml").read_text("utf-8")), json_schema())


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"Washers, spring list\n\n{CLEAN}".encode("utf-8-sig"),
        f"Washers,,,\n,,,\n{CLEAN},,,\n".encode(),
        f"{CLEAN}Total,,35.5 kg,\n".encode(),
        CLEAN.replace("voltage", "voltage\n,,kg,V").encode(),
        CLEAN.replace("type,brand,capacity,voltage", "TYPE, Brand, Capacity, VOLTAGE").encode(),
    ],
)
def test_a_catalogue_as_people_save_it_gives_the_same_pack(saved):
    folders = make(CLEAN, root="clean")[0], make(saved, root="saved")[0]
    clean, other = ({file.name: file.read_bytes() for file in folder.iterdir()} for folder in folders)
    assert other == clean


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("Capacity", ["11 kg", "9kg"], ("capacity", "capacity_kg", "number", 3, 40)),
        ("Capacity in kg", ["11", "9"], ("capacity", "capacity_in_kg", "number", 3, 40)),
        ("Peso [g]", ["900", "1,2 kg"], ("peso", "peso_g", "number", 40, 30000)),
        ("Spin", ["1.200 rpm", "1 400 RPM"], ("spin", "spin_rpm", "integer", 400, 5000)),
        ("rpm", ["1200"], ("rpm", "rpm", "integer", 400, 4000)),
        ("Tensão", ["127", "127/220", "Bivolt"], ("tensao", "tensao_v", "integer", 40, 400)),
        ("Hob", ["4 bocas", "5 bocas"], ("hob", "hob_bocas", "integer", 1, 20)),
        ("Doors", ["2", "3"], ("doors", "doors", "integer", 0.6, 9)),
        ("Modelo", ["8500", "9100"], ("model", "modelo", "text", None, None)),
        ("Energy class", ["A++", "B"], ("energy_class", "energy_class", "text", None, None)),
        ("Group", ["Home"], ("product_group", "product_group", "text", None, None)),
        ("Position", ["Front"], ("product_position", "product_position", "text", None, None)),
    ],
)
def test_a_columns_name_type_and_range_are_inferred(header, cells, expected):
    draft = draft_attribute(header, cells)
    assert (draft.name, draft.column, draft.type, draft.minimum, draft.maximum) == expected


def test_columns_that_are_no_attribute_are_left_out_with_a_note():
    _, catalogue = make("brand,SKU,Valor,Wi-Fi,notes,\nAcme,17,R$ 9,Sim,-,x\nBolt,18,R$ 8,Não,N/A,y\n")
    assert [draft.name for draft in catalogue.attributes] == ["product_type", "brand", "model"]
    assert sum(note.startswith("left out") for note in catalogue.notes) == 5


def test_headers_that_come_down_to_one_name_stay_apart():
    make("brand,maker,capacity_kg,capacity_l\nAcme,Bolt,9,60\n")
    columns = [each.column for each in load_packs(pytest.fail)["washer"].attributes if each.column]
    assert {"brand", "maker", "capacity_kg", "capacity_l"} <= set(columns)


def test_odd_values_survive_yaml_and_spreadsheets():
    folder, _ = make('brand,code\n"a: [b] #c",NO\n=SUM(1),010x5\n')
    assert attribute(load_packs(pytest.fail)["washer"], "brand").values == ("a: [b] #c", "=SUM(1)")
    assert "brand,'=SUM(1)" in (folder / "values.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("washer", "", "is empty"),
        ("washer", "brand,size\n", "no rows"),
        ("washer", "price\n10\n", "about the sale"),
        ("washer", "title\nLavadora Acme\n", "a column an attribute"),
        ("washer", CLEAN.partition("\n")[2], "Add a header"),
        ("../washer", CLEAN, "cannot name a pack"),
        ("3d", CLEAN, "cannot name a pack"),
        ("common", CLEAN, "is taken"),
    ],
)
def test_a_refusal_leaves_nothing_behind(name, text, message):
    with pytest.raises(FiexError, match=message):
        make(text, name)
    assert not Path("kb_packs").exists()


def test_a_pack_is_never_overwritten():
    mine = write("kb_packs/washer/pack.yaml", "# mine")
    with pytest.raises(FiexError, match="exists already"):
        make(CLEAN)
    assert mine.read_text() == "# mine"
