import csv
import io
import json
import shutil
from decimal import Decimal
from xml.etree import ElementTree

import openpyxl
import polars
import pyarrow.parquet
import pytest

from fiex_pipeline import table
from tests.examples import PAGES, changed_copy, fiex

STORED_ONLY = ("store", "captured_at", "offer_key")


def records(text, format):
    if format == "xml":
        return [
            one.attrib | {name: [tag.text for tag in one.findall(name)] for name in {tag.tag for tag in one}}
            for one in ElementTree.fromstring(text)
        ]
    rows = csv.DictReader(io.StringIO(text)) if format == "csv" else map(json.loads, text.splitlines())
    return [row | {"specs": json.loads(row["specs"])} if format == "csv" else row for row in rows]


@pytest.mark.parametrize("format", ["jsonl", "csv", "xml"])
def test_a_file_holds_what_extract_prints_and_what_the_database_adds(examples_db, tmp_path, format):
    out = tmp_path / "new folder" / f"offers.{format.upper()}"
    printed = records(fiex("extract", PAGES, "--format", format).stdout, format)
    assert f"Wrote {len(printed)} offers" in fiex("export", out, "--db", examples_db).stderr
    exported = records(out.read_text(encoding="utf-8"), format)
    assert all(row["offer_key"] and row["captured_at"] for row in exported)
    assert [{name: row[name] for name in row if name not in STORED_ONLY} for row in exported] == printed


def test_a_workbook_has_typed_cells_and_no_formula(examples_db, tmp_path):
    db = changed_copy(examples_db, tmp_path, "update labelled_records set title = '=1+1' where pack = 'tv'")
    fiex("export", tmp_path / "offers.xlsx", "--db", db)
    book = openpyxl.load_workbook(tmp_path / "offers.xlsx")
    assert {"notebook offers", "tv offers", "best prices", "changes"} <= set(book.sheetnames)
    tv = {column[0].value: column[1] for column in book["tv offers"].columns}
    assert [tv[name].data_type for name in ("title", "price", "screen_inches", "captured_at")] == list("snnd")
    assert tv["title"].value == "=1+1" and "ram_gb" not in tv
    assert book["best prices"].max_row > 1 and book["changes"].max_row > 1


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_has_flat_specs_and_prices_that_multiply(examples_db, library):
    frame = table(db=examples_db, library=library)
    assert (frame["price"] * 1.2).max() == pytest.approx(1.2 * frame["price"].max())
    assert 15.6 in list(frame["screen_inches"]) and "specs" not in frame.columns
    assert list(table("select ? + 0.5 as price", [1], db=examples_db, library=library)["price"]) == [1.5]


def test_polars_reads_a_spec_that_is_whole_in_the_first_rows(examples_db, tmp_path):
    specs = """case when position = 1 then '{"size": 14}' else '{"size": 15.6}' end"""
    db = changed_copy(examples_db, tmp_path, f"update labelled_records set specs = {specs}")
    fiex("export", tmp_path / "offers.jsonl", "--db", db)
    lines = (tmp_path / "offers.jsonl").read_text(encoding="utf-8").splitlines()
    only_specs = "\n".join(json.dumps(json.loads(line)["specs"]) for line in lines)
    assert set(polars.read_ndjson(only_specs.encode(), infer_schema_length=1)["size"]) == {14, 15.6}


def test_parquet_holds_the_same_offers_with_exact_money(examples_db, tmp_path):
    out = tmp_path / "it's [new].parquet"
    fiex("export", out, "--db", examples_db)
    with out.open("rb") as stream:
        rows = pyarrow.parquet.read_table(stream).to_pylist()
    printed = [json.loads(line, parse_float=Decimal) for line in fiex("extract", PAGES).stdout.splitlines()]
    for row in rows:
        assert [row.pop(name) for name in STORED_ONLY][-1]
        row["values"] = dict(row["values"])
        row["specs"] = json.loads(row["specs"], parse_float=Decimal)
        row.update({name: Decimal(str(value)) for name, value in row.items() if isinstance(value, float)})
    assert rows == printed
    assert list(tmp_path.iterdir()) == [out]


def test_a_formula_in_a_title_stays_text(examples_db, tmp_path):
    db = changed_copy(examples_db, tmp_path, "update labelled_records set title = '=1+1'")
    fiex("export", tmp_path / "offers.csv", "--db", db)
    with (tmp_path / "offers.csv").open(encoding="utf-8", newline="") as stream:
        assert {row["title"] for row in csv.DictReader(stream)} == {"'=1+1"}


def test_a_folder_gets_a_file_for_each_readable_page(tmp_path):
    shop = tmp_path / "pages" / "shop" / "tv"
    shop.mkdir(parents=True)
    shutil.copy(PAGES / "sabia-tvs" / "tvs1.htm", shop / "list?page=1.htm")
    shutil.copy(PAGES / "sabia-tvs" / "tvs2.htm", shop / "list_page=1.htm")
    (shop / "about.html").write_text("<p>About us</p>")
    (shop / "About.html").write_text("<p>About us, again</p>")
    (shop / "broken.html").touch()
    fiex("run", "pages", cwd=tmp_path)
    fiex("export", "xml", cwd=tmp_path)
    files = list((tmp_path / "xml" / "shop" / "tv").iterdir())
    assert sorted(len(ElementTree.parse(file).getroot()) for file in files) == [0, 0, 6, 9]
    assert len({file.name.casefold() for file in files if "?" not in file.name}) == 4


def test_older_files_in_the_folder_are_kept_and_mentioned(examples_db, tmp_path):
    older = tmp_path / "sabia-tvs" / "gone.htm.xml"
    older.parent.mkdir()
    older.write_text("<records/>")
    assert "1 older XML file" in fiex("export", tmp_path, "--db", examples_db).stderr
    assert older.exists()
    assert len(ElementTree.parse(older.with_name("tvs1.htm.xml")).getroot()) == 9


@pytest.mark.parametrize("out", ["offers.ods", "fiex.duckdb", ""])
def test_an_unknown_extension_is_wrong_usage(tmp_path, out):
    assert ".parquet" in fiex("export", out, cwd=tmp_path, status=2).stderr


def test_without_a_database_nothing_is_written(tmp_path):
    assert "fiex.duckdb: no such database" in fiex("export", "offers.csv", cwd=tmp_path, status=1).stderr
    assert list(tmp_path.iterdir()) == []
