"""The database that commit 8a6d138 wrote, and the pages that it was made from.

`laptops` was saved over its own page on 1 and 2 March, and its page is still in the database. `dated` had
snapshots of 1 and 2 March, and the first was then deleted, so only its history is left. `kettles` uses
the user's own pack. The user also has a table and a view.

To write it again, in a checkout of that commit: python -m tests.released.format_1
"""

import gzip
import os
import shutil
import tempfile
from pathlib import Path

import duckdb

from tests.examples import fiex
from tests.shop import ACER, ASUS, DELL, FIRST, HP, LENOVO, MSI, SECOND, Card, Shop

FILE = Path(__file__).with_name("format-1.duckdb.gz")

LAPTOPS_ON_DAY_2 = [ACER.at(449), ASUS, DELL.at(None), LENOVO, MSI]
DATED_ON_DAY_2 = [SECOND[0].at(699), *SECOND[1:]]
KETTLES = [
    Card(f"{brand} Electric Kettle {litres} L Steel", 20 + number, f"/p/300{number}")
    for number, (brand, litres) in enumerate([("Brewa", 1.7), ("Tepid", 1.5), ("Brewa", 1), ("Hissler", 2)])
]
KETTLE_PACK = """\
description: Electric kettles
extends: common
attributes:
  product_type:
    values: [Kettle, Electric Kettle]
  brand:
    values: [Brewa, Hissler, Tepid]
  finish:
    column: finish
    values: [Steel, Glass]
"""
USERS_OBJECTS = f"""
    CREATE TABLE wishlist AS SELECT '{HP.title}' AS title, 350 AS budget;
    CREATE VIEW bargains AS SELECT title, price FROM offers WHERE price < 500
"""


def unpack(db):
    """Write the pinned database to this path."""
    db.write_bytes(gzip.decompress(FILE.read_bytes()))
    return db


def save_last_pages(shop):
    """The pages and the pack as they lay when the database was last run."""
    (shop.folder / "kb_packs" / "kettle").mkdir(parents=True, exist_ok=True)
    (shop.folder / "kb_packs" / "kettle" / "pack.yaml").write_text(KETTLE_PACK, "utf-8")
    shop.save("laptops/1.html", LAPTOPS_ON_DAY_2, day=2)
    shop.save("dated/2026-03-02/1.html", DATED_ON_DAY_2, day=2)
    shop.save("kettles/1.html", KETTLES, day=2)


def _write(shop):
    shop.save("laptops/1.html", FIRST, day=1)
    shop.save("dated/2026-03-01/1.html", SECOND, day=1)
    fiex("run", cwd=shop.folder)
    save_last_pages(shop)
    fiex("run", cwd=shop.folder)
    shutil.rmtree(shop.pages / "dated" / "2026-03-01")
    fiex("run", cwd=shop.folder)
    with duckdb.connect(shop.db) as connection:
        connection.execute(USERS_OBJECTS)
    FILE.write_bytes(gzip.compress(shop.db.read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="shop-") as scratch:
        os.environ["PYTHONPATH"] = str(Path.cwd())
        _write(Shop(Path(scratch)))
