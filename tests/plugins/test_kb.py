import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fiex_plugins.errors import FiexError
from fiex_plugins.kb import parse_entries, read_kb
from tests.packs import empty_folder, write  # noqa: F401

CLEAN = 'attribute,value\nbrand,Britânia\nsize,"15,6"""\nbrand,NO\n'
SAVED = {
    "semicolons": 'attribute;value\nbrand;Britânia\nsize;15,6"\nbrand;NO\n'.encode(),
    "tabs": 'attribute\tvalue\nbrand\tBritânia\nsize\t15,6"\nbrand\tNO\n'.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "title row": f"My values; second try,\n,\n{CLEAN}".encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,\n").encode(),
    "header case": CLEAN.replace("attribute,value", " Attribute , VALUE").encode(),
    "attribute case": CLEAN.replace("brand,NO", "Brand,NO").encode(),
    "sep line": f"sep=,\n{CLEAN}".encode(),
    "other columns": 'n,value,attribute\n1,Britânia,brand\n2,"15,6""",size\n3,NO,brand,,\n'.encode(),
    "header again": CLEAN.replace("size", "attribute,value\nsize").encode(),
}


def values(pack):
    return {attribute.name: attribute.values for attribute in pack.attributes}


@pytest.mark.parametrize("form", SAVED)
def test_a_kb_as_people_save_it_equals_the_clean_one(form):
    [pack] = read_kb(write("saved/kb.csv", SAVED[form])).values()
    assert values(pack) == {"brand": ("Britânia", "NO"), "size": ('15,6"',)}
    assert pack.fingerprint == read_kb(write("kb.csv", CLEAN))[""].fingerprint


def test_rows_with_no_category_belong_to_every_category():
    packs = read_kb(write("kb.csv", "category,attribute,value\nTea,flavor,Mint\n,brand,Acme\n"))
    assert values(packs["Tea"]) == {"flavor": ("Mint",), "brand": ("Acme",)}
    assert values(packs[""]) == {"brand": ("Acme",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "kb.csv:1: no header"),
        ("brand,Acme\n", "kb.csv:1: no header"),
        ("attribute,value\n", "kb.csv: no values"),
        ("attribute,value\nbrand,Acme\nsize,15,6\n", "kb.csv:3: 3 cells"),
        ("attribute,value\n\n,Acme\n", "kb.csv:3: the value 'Acme' has no attribute"),
        ('attribute,value\nbrand,"Acme\nbrand,Bolt\n', "kb.csv:2: a quote is opened"),
    ],
)
def test_a_mistake_has_its_line(text, message):
    with pytest.raises(FiexError, match=message):
        read_kb(write("kb.csv", text))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text('ab1é,;|"', min_size=1), min_size=1), st.sampled_from(",;\t|"))
def test_whatever_a_spreadsheet_writes_is_read_back(written, delimiter):
    stream = io.StringIO()
    rows = [("attribute", "value"), *(("x", value) for value in written)]
    csv.writer(stream, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert [entry.value for entry in parse_entries(stream.getvalue(), Path("kb.csv"))] == written
