"""Only the latest snapshot stays in the stages, and nothing that users read is lost by that."""

import os
import shutil

import duckdb
import pytest

from fiex_pipeline.runner.retention import compact
from fiex_pipeline.runner.survey import survey
from tests.packs import write_pack
from tests.shop import ACER, BINARY, SECOND
from tests.store.test_history import OTHERS, changes

DAYS = [f"2026-03-0{day}" for day in range(1, 5)]


@pytest.fixture
def shop(shop, empty_db):
    shutil.copy(empty_db, shop.db)
    for number, day in enumerate(DAYS):
        shop.save(f"a/{day}/1.html", [ACER.at(400 + number), *OTHERS])
    shop.save(f"a/{DAYS[1]}/broken.html", BINARY)
    shop.run()
    return shop


def snapshots(shop, table):
    return shop.column(f"SELECT DISTINCT snapshot FROM {table} ORDER BY 1")


def test_old_days_leave_the_stages_and_are_neither_scanned_nor_redone(shop):
    for table in ("raw_pages", "cleaned_text", "content_regions", "blocks", "labelled_records"):
        assert snapshots(shop, table) == DAYS[-1:], table
    for table in ("price_history", "metrics", "metrics_history"):
        assert snapshots(shop, table) == DAYS, table
    assert (snapshots(shop, "page_errors"), shop.summary.bad_pages) == ([DAYS[1]], [])
    assert set(shop.run().values()) == {0}
    with duckdb.connect(shop.db, read_only=True) as connection:
        assert [day for _, day in survey(connection, [shop.pages], shop.db).found] == [DAYS[0], DAYS[-1]]
    write_pack("mine", "attributes:\n  brand:\n    values: [Zorblax]\n")
    (shop.pages / "fiex.yaml").write_text("store: Laptop Land")
    os.utime(shop.pages / "a" / DAYS[2] / "1.html")
    assert shop.run()["labelled_records"] == 1
    assert (shop.count("price_history"), shop.count("page_errors"), len(changes(shop))) == (20, 1, 3)


def test_the_bytes_of_a_page_go_once_it_has_a_newer_answer(shop):
    stored = shop.column("SELECT count(DISTINCT blob) FROM _fiex.blobs")
    shop.save("a/2026-03-05/1.html", [ACER.at(390), *OTHERS])
    shop.run()
    assert shop.column("SELECT count(DISTINCT blob) FROM _fiex.blobs") == stored
    assert shop.column("SELECT blob NOT NULL FROM _fiex.last_good_pages ORDER BY capture") == [False, True]


def test_a_page_that_comes_late_joins_its_old_day(shop):
    shop.save(f"a/{DAYS[1]}/2.html", SECOND)
    assert shop.run()["labelled_records"] == 2
    assert shop.column(f"SELECT value FROM metrics WHERE name = 'offers' AND snapshot = '{DAYS[1]}'") == [10]
    assert (shop.count("price_history"), shop.count("page_errors"), snapshots(shop, "blocks")) == (
        25,
        1,
        DAYS[-1:],
    )


def test_the_day_before_comes_back_when_the_latest_is_deleted(shop):
    shutil.rmtree(shop.pages / "a" / DAYS[-1])
    shop.run()
    assert (snapshots(shop, "offers"), snapshots(shop, "pages")) == ([DAYS[-2]], [DAYS[-2]])
    assert (shop.count("price_history"), shop.count("stale_stages")) == (20, 0)


def test_days_of_nothing_but_bad_pages_keep_the_last_good_offers(shop):
    for day in (5, 6):
        shop.save(f"a/2026-03-0{day}/1.html", BINARY)
        shop.run()
    assert (snapshots(shop, "offers"), len(shop.summary.bad_pages)) == (DAYS[-1:], 1)


def test_a_setting_keeps_everything(shop):
    (shop.pages / "fiex.yaml").write_text("keep: all")
    shop.run()
    assert (snapshots(shop, "cleaned_text"), shop.count("price_history"), shop.count("offers")) == (
        DAYS,
        20,
        5,
    )


def test_shrinking_the_file_keeps_what_the_user_made(shop):
    with duckdb.connect(shop.db) as connection:
        connection.execute("""
            CREATE SEQUENCE ids; CREATE TYPE mood AS ENUM ('keen');
            CREATE TABLE mine (id INT PRIMARY KEY DEFAULT nextval('ids'), mood mood);
            INSERT INTO mine (mood) VALUES ('keen'); COMMENT ON TABLE mine IS 'wishes';
            CREATE MACRO twice(x) AS 2 * x; CREATE SCHEMA own; CREATE VIEW own.cheap AS FROM main.offers;
            CREATE TABLE bulk AS SELECT md5(range::VARCHAR) FROM range(100000); CHECKPOINT;
            CREATE TABLE last AS SELECT 1; CHECKPOINT; DROP TABLE bulk
        """)
    before = shop.db.stat().st_size
    compact(shop.db, print)
    assert shop.db.stat().st_size < before - 1_000_000
    with duckdb.connect(shop.db) as connection:
        connection.execute("INSERT INTO mine (mood) VALUES ('keen')")
        assert connection.sql("SELECT DISTINCT twice(id) FROM mine, own.cheap ORDER BY 1").fetchall() == [
            (2,),
            (4,),
        ]
        connection.execute("CREATE VIEW broken AS FROM last; DROP TABLE last")
    compact(shop.db, print)
    assert shop.count("duckdb_views() WHERE view_name = 'broken'") == 1
