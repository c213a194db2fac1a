"""The pinned files of older formats, read and upgraded by this release."""

import duckdb
import pytest

import fiex_pipeline
from fiex_pipeline.store import schema
from fiex_pipeline.store.draft import Draft
from tests.examples import fiex, query
from tests.released import format_1, format_2
from tests.shop import ACER, HP, listing


@pytest.fixture
def old(shop):
    format_1.unpack(shop.db)
    return shop


def upgrade(shop):
    with Draft(shop.db, shop.warnings.append) as draft:
        draft.publish()


def test_the_upgrade_keeps_every_row_and_a_copy_of_the_file(old):
    before = old.db.read_bytes()
    (old.folder / "fiex.format-1.duckdb").write_text("another file")
    upgrade(old)
    copy = old.folder / "fiex.format-1-2.duckdb"
    assert copy.read_bytes() == before
    assert copy.name in old.warnings[0]
    assert old.column("FROM fiex_format") == [schema.FORMAT]
    tables = "SELECT schema_name || '.' || table_name FROM duckdb_tables()"
    for (table,) in query(copy, f"{tables} WHERE table_name NOT IN ('fiex_format', 'visits')"):
        columns = ", ".join(f'"{name}"' for name, *_ in query(copy, f"DESCRIBE {table}"))
        rows = f"SELECT {columns} FROM {table} ORDER BY ALL"
        assert old.rows(rows) == query(copy, rows), table


def test_a_format_2_file_keeps_its_rows_keys_and_products_and_its_history_goes_on(shop):
    format_2.unpack(shop.db)
    upgrade(shop)
    copy = shop.folder / "fiex.format-2.duckdb"
    views = "offers price_history price_changes offer_events products product_offers my_products watches"
    for view in views.split():
        columns = ", ".join(f'"{name}"' for name, *_ in query(copy, f"DESCRIBE {view}"))
        rows = f"SELECT {columns} FROM {view} ORDER BY ALL"
        assert shop.rows(rows) == query(copy, rows) != [], view
    format_2.save_last_pages(shop)
    shop.save("laptops/1.html", [ACER.at(429), HP, *format_2.LAPTOPS_ON_DAY_3[1:]], day=4)
    shop.run()
    keys = "SELECT collection, title, offer_key, product FROM product_offers"
    assert set(shop.rows(keys)) > set(query(copy, keys))
    assert shop.rows("SELECT event, title, lowest_before FROM _fiex.events WHERE NOT muted ORDER BY 1") == [
        ("back_in_stock", HP.title, 379),
        ("fell", ACER.title, 449),
    ]


def test_an_upgraded_file_has_the_columns_of_a_new_one(old, examples_db):
    upgrade(old)
    names = [*(each.name for each in schema.relations()), *schema.public_names()]
    described = " UNION ALL ".join(
        f"SELECT '{name}', column_name, column_type FROM (DESCRIBE {name})" for name in names
    )
    assert set(old.rows(described)) == set(query(examples_db, described))


@pytest.mark.parametrize("own", ["TABLE pages", "VIEW Pages", "OR REPLACE VIEW offer_events"])
def test_an_object_of_the_users_keeps_its_name(old, own):
    name = own.split()[-1].lower()
    with duckdb.connect(old.db) as connection:
        connection.execute(f"CREATE {own} AS SELECT 42")
    format_1.save_last_pages(old)
    old.run()
    assert old.column(f"FROM {name}") == [42]
    assert old.count(f"_fiex.{name}") > 1
    assert f"{name} is a table or view of your own" in old.warnings[0]


def test_commands_that_only_read_need_no_run_and_change_nothing(old):
    before = old.db.read_bytes()
    assert fiex_pipeline.sql("SELECT sum(offers) AS n FROM pages", db=old.db) == [{"n": 14}]
    assert fiex_pipeline.sql("SELECT count(*) AS n FROM kettle_offers, wishlist", db=old.db) == [{"n": 4}]
    assert "Wrote 14 offers" in fiex("export", "offers.csv", cwd=old.folder).stderr
    fiex("report", "report.html", cwd=old.folder)
    assert "Kettle" in (old.folder / "report.html").read_text("utf-8")
    assert old.db.read_bytes() == before
    assert [file.name for file in old.folder.glob("*.duckdb")] == ["fiex.duckdb"]


def test_its_history_joins_up_with_this_releases_under_the_old_keys(old):
    keys = "SELECT collection, title, offer_key FROM offers WHERE collection = 'laptops' ORDER BY ALL"
    before = old.rows(keys)
    format_1.save_last_pages(old)
    cheaper, *others = format_1.LAPTOPS_ON_DAY_2
    html = listing([cheaper.at(429), *others]).replace(
        'class="card"><img', 'class="card" data-sku="X"><img', 1
    )
    old.save("laptops/1.html", html.encode(), day=3)
    old.run()
    assert old.rows(keys) == before
    changes = (
        "SELECT old_price, new_price FROM price_changes WHERE collection = 'laptops' ORDER BY captured_at"
    )
    assert old.rows(changes) == [(499, 449), (449, 429)]
    assert old.rows("FROM offer_events WHERE day(captured_at) = 3") == []


def test_its_stages_stay_until_the_user_compacts_them(old):
    format_1.save_last_pages(old)
    old.save("dated/2026-03-03/1.html", format_1.DATED_ON_DAY_2)
    old.run()
    days = "SELECT snapshot FROM cleaned_text WHERE collection = 'dated' ORDER BY 1"
    assert old.column(days) == ["2026-03-02", "2026-03-03"]
    observations = old.count("price_history")
    assert "1 old snapshot" in fiex("compact", cwd=old.folder).stderr
    assert (old.column(days), old.count("price_history")) == (["2026-03-03"], observations)
