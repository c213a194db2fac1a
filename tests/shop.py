"""A made-up shop whose pages a test saves, and a database to run them into."""

import os
from contextlib import chdir, contextmanager
from datetime import UTC, datetime
from functools import cache
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from fiex_pipeline.model.run import Listener, Request
from fiex_pipeline.runner.run import run_stages
from fiex_pipeline.runner.stages.knowledge_bases import KNOWLEDGE_BASES
from fiex_plugins import registry
from fiex_plugins.build import build_pack
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.folder import read_folder
from tests.examples import query


class Card(NamedTuple):
    title: str
    price: int | None  # None is sold out
    link: str | None = None
    sign: str = "£"

    def at(self, price):
        return self._replace(price=price)


ACER = Card("Acer Aspire 5 Laptop Core i5 8GB RAM 256GB SSD", 499, "/p/1001")
ASUS = Card("Asus Zenbook 14 Laptop Core i7 16GB RAM 512GB SSD", 899, "/p/1002")
DELL = Card("Dell Inspiron 15 Laptop Ryzen 5 8GB RAM 512GB SSD", 549, "/p/1003")
HP = Card("HP Pavilion 14 Laptop Core i3 4GB RAM 128GB SSD", 379, "/p/1004")
LENOVO = Card("Lenovo IdeaPad 3 Laptop Ryzen 7 16GB RAM 1TB SSD", 649, "/p/1005")
MSI = Card("MSI Modern 15 Laptop Core i7 32GB RAM 1TB SSD", 999, "/p/1006")
FIRST = [ACER, ASUS, DELL, HP, LENOVO]
SECOND = [
    Card(f"Samsung Galaxy Book{n} Laptop Core i5 {8 * n}GB RAM 512GB SSD", 700 + 30 * n, f"/p/200{n}")
    for n in range(1, 6)
]
BINARY = bytes(range(256)) * 8


def listing(cards):
    items = "".join(map(_card, cards))
    head = '<head><meta charset="utf-8"><base href="https://shop.example/"><title>Laptops</title></head>'
    return f'<html lang="en">{head}<body><h1>Laptops</h1><ul class="grid">{items}</ul></body></html>'


def _card(card):
    title = escape(card.title)
    name = f'<a href="{escape(card.link)}">{title}</a>' if card.link else title
    price = f'<p class="price">{card.sign}{card.price}.00</p>' if card.price else "<p>Out of stock</p>"
    return f'<li class="card"><img src="/a.jpg" alt=""><h3>{name}</h3>{price}</li>\n'


# Reading the built-in packs is half of a small run's time, and they are the same in every test.
_BUILT_IN = {}


def _once(folders, work, *arguments):
    if any(folder.parent != BUILT_IN_FOLDER for folder in folders):
        return work(*arguments)
    if (key := (work, *folders)) not in _BUILT_IN:
        _BUILT_IN[key] = work(*arguments)
    return _BUILT_IN[key]


def _read_folder(path):
    return _once([path], read_folder, path)


def _build_pack(lineage, *rest):
    return _once([each.path for each in lineage], build_pack, lineage, *rest)


@cache
def _empty_database():
    """So are the tables and the built-in packs' views, which cost more to make than a small run."""
    with TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, FIEX_PACKS=""):
        path = Path(folder, "empty.duckdb")
        run_stages(path, Request([Path(folder)]), Listener(), [KNOWLEDGE_BASES.name])
        return path.read_bytes()


@contextmanager
def _starting_from_empty_tables(db):
    is_new = not any(db.parent.glob(f"{db.name}*"))
    if is_new:
        db.write_bytes(_empty_database())
    try:
        yield
    except BaseException:
        if is_new and db.read_bytes() == _empty_database():
            db.unlink()
        raise


class Shop:
    """`run` calls the one function that the assets call, without Dagster's seconds."""

    def __init__(self, folder):
        self.folder = folder
        self.pages = folder / "pages"
        self.db = folder / "fiex.duckdb"
        self.warnings = []
        self.summary = None

    def save(self, name, content, day=None, minute=0):
        """Save cards or bytes as a page, on a day of March 2026."""
        path = self.pages / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else listing(content).encode())
        if day is not None:
            when = datetime(2026, 3, day, 9, minute, tzinfo=UTC).timestamp()
            os.utime(path, (when, when))
        return path

    def run(self, *paths, steps=None, **options):
        """Returns how much each stage redid."""
        request = Request(paths or (self.pages,), **{"workers": 1} | options)
        with (
            patch.multiple(registry, read_folder=_read_folder, build_pack=_build_pack),
            _starting_from_empty_tables(self.db),
        ):
            outcome = run_stages(self.db, request, Listener(self.warnings.append), steps)
        self.summary = outcome.summary
        if outcome.failure:
            raise outcome.failure
        return outcome.redone

    def rows(self, sql):
        return query(self.db, sql)

    def column(self, sql):
        return [value for (value,) in self.rows(sql)]

    def count(self, table):
        return self.column(f"SELECT count(*) FROM {table}")[0]
