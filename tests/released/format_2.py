"""The database that commit d7b0132 wrote, and the files that it was made from.

`laptops` was saved over its own page on 1, 2 and 3 March. `rival` sells four of the same laptops, and has
dated snapshots. The fall of 2 March was delivered. The fall of 3 March was refused by its recipient, so it
waits in the outbox. The user also has a table and a view, and their names are ones that format 3 uses.

To write it again, in a checkout of that commit: python -m tests.released.format_2
"""

import gzip
import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import duckdb

from tests.examples import fiex
from tests.shop import ACER, ASUS, DELL, FIRST, HP, LENOVO, MSI, Shop

FILE = Path(__file__).with_name("format-2.duckdb.gz")
FOLDER = Path("/tmp/shop-format-2")  # where the database believes its pages to be

RULE = "event = 'fell'"
LAPTOPS_ON_DAY_2 = [ACER.at(449), ASUS, DELL.at(None), LENOVO, MSI]
LAPTOPS_ON_DAY_3 = [ACER.at(449), ASUS.at(799), DELL, LENOVO, MSI]
RIVAL = [
    card._replace(price=card.price + 20, link=f"https://rival.example/item/{number}")
    for number, card in enumerate([ACER, ASUS, HP, LENOVO], 1)
]
USERS_OBJECTS = f"""
    CREATE TABLE my_products AS SELECT '{HP.title}' AS title, 350 AS budget;
    CREATE VIEW watches AS SELECT title, price FROM offers WHERE price < 500
"""


def unpack(db):
    """Write the pinned database to this path."""
    db.write_bytes(gzip.decompress(FILE.read_bytes()))
    return db


def save_rule(shop, address):
    shop.save("fiex.yaml", json.dumps({"alerts": [{"when": RULE, "notify": address}]}).encode())


def save_last_pages(shop):
    """The pages as they lay when the database was last run."""
    shop.save("laptops/1.html", LAPTOPS_ON_DAY_3, day=3)
    shop.save("rival/2026-03-01/1.html", RIVAL, day=1)
    shop.save("rival/2026-03-03/1.html", RIVAL, day=3)


class _Recipient(BaseHTTPRequestHandler):
    status = 200

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.status)
        self.end_headers()


def _write(shop):
    server = HTTPServer(("127.0.0.1", 0), _Recipient)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    save_rule(shop, f"json://127.0.0.1:{server.server_port}/")
    shop.save("laptops/1.html", FIRST, day=1)
    shop.save("rival/2026-03-01/1.html", RIVAL, day=1)
    fiex("run", cwd=shop.folder)
    shop.save("laptops/1.html", LAPTOPS_ON_DAY_2, day=2)
    fiex("run", cwd=shop.folder)
    _Recipient.status = 500
    save_last_pages(shop)
    fiex("run", cwd=shop.folder, status=1)
    with duckdb.connect(shop.db) as connection:
        connection.execute(USERS_OBJECTS)
    FILE.write_bytes(gzip.compress(shop.db.read_bytes(), mtime=0))


if __name__ == "__main__":
    os.environ["PYTHONPATH"] = str(Path.cwd())
    FOLDER.mkdir()
    try:
        _write(Shop(FOLDER))
    finally:
        shutil.rmtree(FOLDER)
