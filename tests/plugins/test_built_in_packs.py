import json

import duckdb
import jsonschema
import pytest
import yaml

from fiex_pipeline.authoring.check import check_pack
from fiex_pipeline.formats import FIELDS
from fiex_plugins.builtin import BUILT_IN_FOLDER, register_packs
from fiex_plugins.names import OFFER_FIELDS, SQL_KEYWORDS
from fiex_plugins.registry import load_packs
from fiex_plugins.schema import json_schema

SHARED = "product_type brand model screen_size color os processor more_info price"


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("notebook", "ram storage gpu"),
        ("smartphone", "ram storage camera"),
        ("tv", "resolution screen_type refresh_rate inputs"),
    ],
)
def test_the_attributes_of_the_thesis_all_have_values(name, own):
    filled = {attribute.name for attribute in load_packs()[name].attributes if attribute.values}
    assert filled >= set(f"{SHARED} {own}".split())


@pytest.mark.parametrize("folder", register_packs(), ids=lambda folder: folder.name)
def test_a_built_in_pack_passes_its_check_and_the_schema(folder):
    assert check_pack(folder.name, pytest.fail).errors == []
    jsonschema.validate(yaml.safe_load((folder / "pack.yaml").read_text("utf-8")), json_schema())


def test_the_published_schema_is_current():
    published = json.loads((BUILT_IN_FOLDER / "pack.schema.json").read_text("utf-8"))
    assert published == json_schema(), "run: fiex pack schema > kb_packs/pack.schema.json"


def test_the_schema_refuses_a_misspelt_key_and_allows_any_scalar_as_a_value():
    jsonschema.validate({"attributes": {"size": {"values": [1.1, False, "XL"]}}}, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"attributes": {"size": {"value": []}}}, json_schema())


def test_no_column_can_take_the_name_of_a_field_or_of_a_keyword():
    reserved = duckdb.sql(
        "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"
    ).fetchall()
    assert {word for (word,) in reserved} - SQL_KEYWORDS == set()
    assert {"title", "price", "currency", "pack"} <= OFFER_FIELDS & set(FIELDS)
