"""A program written against a release keeps working: every name that it could use is still there."""

import json
from pathlib import Path

import pytest

from tests.released import format_1, surface

RELEASED = json.loads(Path(__file__).with_name("format-2.json").read_text("utf-8"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def assert_callable_as_before(old, new):
    positional = [each for each in old if each["kind"] in BY_POSITION]
    assert new[: len(positional)] == positional
    assert [each for each in old if each not in new] == []
    added = [each for each in new if each not in old and not each["kind"].startswith("VAR_")]
    assert [each for each in added if each["default"] == "required"] == []


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_public_name_keeps_its_signature_and_members(name):
    old, new = RELEASED["python"][name], surface.python_names()[name]
    if name == "fiex_pipeline.Offer":  # programs read offers, and do not make them
        assert {each["name"] for each in old["parameters"]} <= {each["name"] for each in new["parameters"]}
    else:
        assert_callable_as_before(old.get("parameters", []), new.get("parameters", []))
    for kind in ("members", "bases"):
        assert set(old.get(kind, ())) <= set(new.get(kind, ()))


def test_the_hooks_stay():
    assert RELEASED["hooks"].items() <= surface.hooks().items()


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command):
    old, new = RELEASED["commands"][command], surface.commands()[command]
    for flag, before in old.items():
        assert new[flag]["default"] == before["default"], flag
        assert new[flag]["required"] <= before["required"], flag
        assert set(before["choices"]) <= set(new[flag]["choices"]), flag
    assert [flag for flag in new if flag not in old and new[flag]["required"]] == []


def assert_columns_stay(db):
    now = surface.tables(db)
    for table, columns in RELEASED["tables"].items():
        assert set(map(tuple, columns)) <= set(map(tuple, now[table])), table


def test_a_new_database_has_the_released_columns(examples_db):
    assert_columns_stay(examples_db)


def test_the_released_database_opens_whole_after_a_run(shop):
    format_1.unpack(shop.db)
    kept = {
        "wishlist": "FROM wishlist",
        "bargains": "FROM bargains ORDER BY ALL",
        "kettles": "SELECT title, brand, finish, price FROM kettle_offers ORDER BY ALL",
        "history": "SELECT collection, offer_key, title, price, captured_at FROM price_history ORDER BY ALL",
        "changes": "SELECT collection, title, old_price, new_price FROM price_changes ORDER BY ALL",
        "events": "SELECT collection, title, event, captured_at FROM offer_events ORDER BY ALL",
    }
    before = {name: shop.rows(query) for name, query in kept.items()}
    assert all(before.values())
    format_1.save_last_pages(shop)
    shop.run()
    assert {name: shop.rows(query) for name, query in kept.items()} == before
    assert_columns_stay(shop.db)
