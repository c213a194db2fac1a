import os
import pickle
import shutil

import pytest

from fiex_plugins.errors import FiexError
from fiex_plugins.registry import load_packs, select_pack
from tests.packs import attribute, empty_folder, fiex, write, write_pack  # noqa: F401

KETTLE = """
    attributes:
      brand:
        values: [Acme, HP: [Hewlett-Packard]]
      capacity:
        units: {l: 1}
        maximum: 3
"""


def load():
    warnings = []
    return load_packs(warnings.append), warnings


def test_a_folder_in_kb_packs_needs_no_registration(tmp_path):
    write_pack("Electric-Kettle", KETTLE)
    packs, warnings = load()
    assert warnings == []
    assert packs["electric_kettle"].origin == str(tmp_path / "kb_packs/Electric-Kettle")
    capacity = attribute(packs["electric_kettle"], "capacity")
    assert (capacity.type, capacity.column, capacity.units) == ("number", "capacity", {"l": 1})


def test_fiex_packs_names_packs_or_folders_of_them(monkeypatch):
    write_pack("kettle", KETTLE, root="many")
    monkeypatch.setenv("FIEX_PACKS", os.pathsep.join(["many", str(write_pack("urn", KETTLE, "one")), "gone"]))
    packs, warnings = load()
    assert {"kettle", "urn"} <= packs.keys()
    assert warnings == ["FIEX_PACKS names gone, which holds no pack"]


def test_values_come_from_every_yaml_and_csv_file():
    folder = write_pack("kettle", KETTLE)
    write(folder / "a.yaml", "brand: [NO, on, 1.10, 010]")
    write(folder / "b.CSV", "Attribute;Value;Spelling\nBrand;Britânia;\nbrand;Akme;Acme\n".encode("cp1252"))
    write(folder / "~$b.csv", b"\0")
    write(folder / "empty.csv", "")
    brand = attribute(load()[0]["kettle"], "brand")
    assert brand.values == ("Acme", "HP", "Hewlett-Packard", "NO", "on", "1.10", "010", "Britânia", "Akme")
    assert (brand.spellings["Hewlett-Packard"], brand.spellings["Akme"]) == ("HP", "Acme")


def test_extending_adds_to_lists_and_replaces_settings():
    write_pack("kettle", KETTLE)
    write_pack("urn", "extends: kettle\nattributes: {brand: {values: Bolt}, capacity: {maximum: 30}}")
    urn = load()[0]["urn"]
    assert attribute(urn, "brand").values == ("Acme", "HP", "Hewlett-Packard", "Bolt")
    assert (attribute(urn, "capacity").maximum, attribute(urn, "capacity").units) == (30, {"l": 1})


def test_a_pack_may_extend_the_built_in_one_of_its_name():
    write_pack("tv", "extends: tv\nattributes: {brand: {values: [Zorbex]}}")
    packs, warnings = load()
    assert {"Zorbex", "Samsung"} <= set(attribute(packs["tv"], "brand").values)
    assert warnings == []


def test_a_clash_of_names_is_reported_and_the_users_pack_wins():
    write_pack("tv", KETTLE)
    packs, [warning] = load()
    assert "Samsung" not in attribute(packs["tv"], "brand").values
    assert warning.startswith("name clash: the pack 'tv'")


def test_a_users_pack_does_not_change_what_built_in_ones_extend():
    before = load()[0]["tv"]
    write_pack("device", KETTLE)
    assert load()[0]["tv"].fingerprint == before.fingerprint


@pytest.mark.parametrize("name", ["kettle", "tv"])
def test_a_broken_pack_is_skipped_unless_it_is_asked_for(name):
    write_pack(name, "attributes:\n  brand:\n    value: [Acme]\n")
    packs, [warning] = load()
    assert packs["tv"].origin == "built-in" and "kettle" not in packs
    assert f"kb_packs/{name}/pack.yaml:3: unknown key 'value'; did you mean 'values'?" in warning
    with pytest.raises(FiexError, match="unknown key 'value'"):
        select_pack(packs, name)


def test_a_pack_is_selected_by_name_or_folder():
    packs, _ = load()
    write_pack("kettle", KETTLE, root="elsewhere")
    folder = write_pack("urn", "extends: kettle", root="elsewhere")
    assert select_pack(packs, "tv") is packs["tv"]
    assert select_pack(packs, "TV").name == "tv"
    assert {select_pack(packs, each).name for each in (folder, f"{folder}/", folder / "pack.yaml")} == {"urn"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("notbook", "did you mean 'notebook'"), ("./none", "has no pack.yaml"), ("common", "abstract")],
)
def test_what_cannot_be_selected(name, message):
    with pytest.raises(FiexError, match=message):
        select_pack(load()[0], name)


def test_a_fingerprint_follows_inherited_content_and_not_place_or_comments():
    parent, child = write_pack("kettle", KETTLE), write_pack("urn", "extends: kettle")
    first = load()[0]["urn"].fingerprint
    write(child / "pack.yaml", "# An urn\nextends: kettle\nexamples: [title: Acme]")
    assert select_pack({}, shutil.move(child, "urn") + "/").fingerprint == first
    write(parent / "more.csv", "attribute,value\nbrand,Bolt\n")
    assert select_pack({}, "./urn").fingerprint != first


def test_packs_can_be_sent_to_workers():
    packs, _ = load()
    assert pickle.loads(pickle.dumps(packs)) == packs


def test_a_users_kb_packs_folder_does_not_shadow_the_built_in_packs():
    write("kb_packs/__init__.py", "")
    write_pack("kettle", KETTLE)
    listed = [line.split()[0] for line in fiex("pack", "list").stdout.splitlines()]
    assert {"kettle", "notebook"} <= set(listed)
