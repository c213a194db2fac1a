import duckdb
import pytest

from fiex_pipeline.store.database import open_read_only
from fiex_pipeline.store.forget import forget
from fiex_plugins.errors import FiexError
from tests.examples import query
from tests.packs import write_pack
from tests.shop import FIRST, SECOND

STAGE_TABLES = (
    "raw_pages cleaned_text regular_regions content_regions knowledge_bases blocks labelled_records"
)


def execute(db, sql):
    with duckdb.connect(db) as connection:
        connection.execute(sql)


@pytest.fixture
def filled(shop):
    shop.save("a/1.html", FIRST)
    shop.run()
    return shop


def test_every_table_view_and_column_has_a_comment(examples_db):
    for catalogue in ("duckdb_tables()", "duckdb_views()", "duckdb_columns()"):
        assert query(examples_db, f"FROM {catalogue} WHERE NOT internal AND comment IS NULL") == []


def test_each_stage_has_rows_and_private_columns(examples_db):
    for table in STAGE_TABLES.split():
        assert query(examples_db, f"FROM {table} LIMIT 1")
        comments = query(examples_db, f"SELECT comment FROM duckdb_columns() WHERE table_name = '{table}'")
        assert all(comment.startswith("Private: ") for (comment,) in comments)


def test_a_value_is_found_at_its_span(examples_db):
    found = query(
        examples_db,
        "SELECT DISTINCT title[span_start + 1 : span_end] = value"
        " FROM offer_values JOIN offers USING (collection, page, position) WHERE source = 'title'",
    )
    assert found == [(True,)]


def test_clients_back_to_duckdb_1_4_can_open_the_file(examples_db):
    [(tags,)] = query(examples_db, "SELECT tags FROM duckdb_databases() WHERE NOT internal")
    assert tags["storage_version"].startswith("v1.4")


def test_a_pack_has_a_wide_typed_view(filled):
    assert filled.rows(
        "SELECT brand, min(price) FROM notebook_offers WHERE ram_gb >= 16 GROUP BY 1 ORDER BY 2"
    ) == [
        ("Lenovo", 649),
        (filled.column("SELECT brand FROM notebook_offers WHERE position = 2")[0], 899),
    ]
    assert filled.rows("SELECT storage_gb, processor FROM notebook_offers WHERE position = 5") == [
        (1024, "Ryzen 7")
    ]
    assert filled.count("tv_offers") == 0


def test_a_view_goes_with_its_pack_but_a_table_of_the_users_stays(filled):
    execute(filled.db, "CREATE VIEW taken_offers AS SELECT 42")
    folders = [
        write_pack(name, "attributes:\n  brand:\n    values: [Zorblax]\n") for name in ("mine", "taken")
    ]
    filled.run()
    assert filled.count("mine_offers") == 0
    assert "gets no view" in filled.warnings[0]
    for folder in folders:
        (folder / "pack.yaml").unlink()
    filled.run()
    assert filled.column("FROM taken_offers") == [42]
    assert filled.rows("FROM duckdb_views() WHERE view_name = 'mine_offers'") == []


def test_a_newer_format_is_refused_untouched(filled):
    execute(filled.db, "UPDATE fiex_format SET version = 99")
    before = filled.db.read_bytes()
    filled.save("a/2.html", SECOND)
    for use in (filled.run, open_read_only(filled.db).__enter__, lambda: forget(filled.db, "a", print)):
        with pytest.raises(FiexError, match="newer release"):
            use()
    assert filled.db.read_bytes() == before


@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
def test_what_the_user_put_in_the_place_of_a_packs_view_is_kept(filled, kind):
    write_pack("mine", "attributes:\n  brand:\n    values: [Zorblax]\n")
    filled.run()
    execute(filled.db, f"DROP VIEW mine_offers; CREATE {kind} Mine_Offers AS SELECT 42")
    write_pack("mine", "attributes:\n  brand:\n    values: [Quux]\n")
    filled.run()
    assert filled.column("FROM mine_offers") == [42]
    assert "gets no view" in filled.warnings[0]


def test_a_packs_column_keeps_a_name_that_offers_has_gained(filled):
    write_pack("mine", "attributes:\n  brand:\n    values: [Acer]\n  unit:\n    values: [SSD]\n")
    filled.run(pack="mine")
    assert filled.rows("SELECT DISTINCT unit, gtin FROM mine_offers") == [("SSD", None)]
    assert "the column unit is the pack's own" in filled.warnings[0]


def test_a_pack_named_product_has_product_offers_while_it_lasts(filled):
    folder = write_pack("product", "attributes:\n  brand:\n    values: [Zorblax]\n")
    filled.run()
    assert (filled.rows("SELECT brand FROM product_offers"), filled.count("best_prices")) == ([], 5)
    assert "FIEX's is _fiex.product_offers" in filled.warnings[0]
    (folder / "pack.yaml").unlink()
    filled.run()
    assert filled.count("product_offers WHERE level = 'same'") == 5


def test_pages_has_a_row_a_page_with_or_without_offers(filled):
    filled.save("a/2.html", b"<p>About us</p>")
    filled.run()
    assert filled.rows("SELECT page, offers FROM pages ORDER BY 1") == [("1.html", 5), ("2.html", 0)]


def test_a_database_of_the_users_own_gains_the_tables(shop):
    execute(shop.db, "CREATE TABLE mine AS SELECT 1")
    shop.save("a/1.html", FIRST)
    shop.run()
    assert (shop.count("mine"), shop.count("offers")) == (1, 5)


@pytest.mark.parametrize("own", ["TABLE offers", "VIEW offers", "TABLE metrics"])
def test_a_clash_with_a_name_of_the_users_is_refused_untouched(shop, own):
    execute(shop.db, f"CREATE {own} AS SELECT 1")
    before = shop.db.read_bytes()
    shop.save("a/1.html", FIRST)
    with pytest.raises(FiexError, match="a name that FIEX needs"):
        shop.run()
    assert shop.db.read_bytes() == before


@pytest.mark.parametrize(
    "content", [b"title,price\n" * 999, b"SQLite format 3\0" + bytes(5000)], ids=["csv", "sqlite"]
)
def test_a_file_of_another_kind_is_refused_untouched(shop, content):
    shop.db.write_bytes(content)
    shop.save("a/1.html", FIRST)
    with pytest.raises(FiexError, match="cannot be opened as a DuckDB database"):
        shop.run()
    assert shop.db.read_bytes() == content


def test_an_empty_file_a_link_and_the_files_mode_are_kept_to(shop):
    target = shop.folder / "real.duckdb"
    target.touch(mode=0o600)
    shop.db.symlink_to(target)
    shop.save("a/1.html", FIRST)
    shop.run()
    assert (shop.db.is_symlink(), target.stat().st_mode & 0o777, shop.count("offers")) == (True, 0o600, 5)
