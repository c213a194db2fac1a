import csv
import json
import shutil
from decimal import Decimal
from xml.etree import ElementTree

import pyarrow.parquet
import pytest

from tests.examples import PAGES, changed_copy, fiex


@pytest.mark.parametrize("format", ["jsonl", "csv", "xml"])
def test_a_file_holds_what_extract_prints(examples_db, tmp_path, format):
    out = tmp_path / "new folder" / f"offers.{format.upper()}"
    assert "Wrote 82 offers" in fiex("export", out, "--db", examples_db).stderr
    assert out.read_text(encoding="utf-8") == fiex("extract", PAGES, "--format", format).stdout


def test_parquet_holds_the_same_offers_with_exact_money(examples_db, tmp_path):
    out = tmp_path / "it's [new].parquet"
    fiex("export", out, "--db", examples_db)
    with out.open("rb") as stream:
        rows = pyarrow.parquet.read_table(stream).to_pylist()
    printed = [json.loads(line, parse_float=Decimal) for line in fiex("extract", PAGES).stdout.splitlines()]
    for row in rows:
        row["values"] = dict(row["values"])
        row["specs"] = json.loads(row["specs"], parse_float=Decimal)
        row["confidence"] = Decimal(str(row["confidence"]))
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


@pytest.mark.parametrize("out", ["offers.xlsx", "fiex.duckdb", ""])
def test_an_unknown_extension_is_wrong_usage(tmp_path, out):
    assert ".parquet" in fiex("export", out, cwd=tmp_path, status=2).stderr


def test_without_a_database_nothing_is_written(tmp_path):
    assert "fiex.duckdb: no such database" in fiex("export", "offers.csv", cwd=tmp_path, status=1).stderr
    assert list(tmp_path.iterdir()) == []
