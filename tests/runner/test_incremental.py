import os
import shutil
from dataclasses import replace
from decimal import Decimal

import pytest

from fiex_pipeline.extraction import steps as stages
from fiex_pipeline.runner import plan
from fiex_pipeline.runner.stages import STAGES
from fiex_pipeline.store import results
from fiex_plugins.errors import FiexError
from tests.packs import write_pack
from tests.shop import ACER, BINARY, FIRST, SECOND

STEPS = [stage.name for stage in STAGES]
BRANDS = "attributes:\n  brand:\n    values: [{}]\n"


@pytest.fixture
def two(shop):
    """Two collections, run once."""
    shop.save("a/1.html", FIRST)
    shop.save("a/2.html", SECOND)
    shop.save("b/1.html", FIRST)
    shop.run()
    return shop


def offers_by_collection(shop):
    return dict(shop.rows("SELECT collection, count(*) FROM offers GROUP BY 1"))


def counts(redone):
    names = "raw_pages cleaned_text content_regions knowledge_bases blocks labelled_records metrics"
    return [redone[name] for name in names.split()]


def stale(shop):
    return set(shop.rows("SELECT collection, stage FROM stale_stages"))


def onward(collection, name):
    [first] = [stage for stage in STAGES if stage.name == name]
    return {(collection, stage.name) for stage in STAGES if stage.follows(first)}


def test_a_run_with_nothing_to_do_leaves_the_very_same_file(two):
    before = two.db.stat()
    assert set(two.run().values()) == {0}
    assert (two.db.stat().st_ino, two.db.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_changed_page_redoes_only_its_own_collection_and_is_the_only_one_parsed(two):
    two.save("a/1.html", FIRST[:4])
    assert counts(two.run()) == [1, 1, 2, 0, 2, 2, 1]
    assert offers_by_collection(two) == {"a": 9, "b": 5}


def test_only_the_part_with_the_changed_page_is_redone(shop, monkeypatch):
    monkeypatch.setattr("fiex_pipeline.extraction.parts.PAGES_A_PART", 2)
    for number in range(6):
        shop.save(f"a/{number}.html", [ACER.at(100 + number), *FIRST[1:]])
    shop.run()
    shop.save("a/5.html", SECOND[:4])
    assert shop.run()["labelled_records"] == 2
    assert shop.count("offers") == 29


def test_results_that_span_many_pieces_and_batches_come_back_whole(shop, monkeypatch):
    monkeypatch.setattr(results, "PIECE_BYTES", 50)
    monkeypatch.setattr(results, "BATCH_BYTES", 700)
    for cards in (FIRST, SECOND):
        for name in "abc":
            shop.save(f"{name}/1.html", cards)
        shop.run()
        assert shop.column("SELECT title FROM offers ORDER BY ALL") == sorted(
            [card.title for card in cards] * 3
        )


def test_editing_a_pack_redoes_blocks_onward_everywhere_and_parses_nothing(two):
    write_pack("mine", BRANDS.format("Zorblax"))
    two.run()
    write_pack("mine", BRANDS.format("Zorblax, Quux"))
    assert counts(two.run(two.pages / "a")) == [0, 0, 0, 1, 3, 3, 2]
    assert two.column("SELECT value FROM knowledge_bases WHERE pack = 'mine' AND value = 'Quux'") == ["Quux"]


def test_new_code_redoes_every_stage_from_the_stored_pages(two, monkeypatch):
    monkeypatch.setattr(plan, "extraction_code", lambda: "next release")
    assert counts(two.run()) == [0, 3, 3, 0, 3, 3, 2]
    assert two.count("price_history") == 15


def test_a_collection_keeps_its_options_while_others_are_run(two):
    two.run(two.pages / "a", method="text", pack="tv")
    write_pack("mine", BRANDS.format("Zorblax"))
    two.run(two.pages / "b", method="auto", pack="")
    assert two.rows("SELECT DISTINCT collection, pack FROM offers ORDER BY 1") == [
        ("a", "tv"),
        ("b", "notebook"),
    ]
    assert set(two.run().values()) == {0}
    two.run(method="auto", pack="")
    assert two.column("SELECT DISTINCT pack FROM offers") == ["notebook"]


def test_gone_pages_are_dropped_but_only_under_the_path(two):
    (two.pages / "a/2.html").unlink()
    shutil.rmtree(two.pages / "b")
    two.run(two.pages / "a")
    assert offers_by_collection(two) == {"a": 5, "b": 5}
    two.run()
    assert offers_by_collection(two) == {"a": 5}
    for table in (
        "raw_pages",
        "cleaned_text",
        "regular_regions",
        "content_regions",
        "blocks",
        "metrics",
        "checks",
    ):
        assert two.column(f"SELECT DISTINCT collection FROM {table}") == ["a"], table


def test_one_file_as_the_path_keeps_its_neighbours(two):
    two.run(two.save("a/1.html", FIRST[:4]))
    assert offers_by_collection(two) == {"a": 9, "b": 5}


def test_a_collection_keeps_its_name_by_any_path(shop):
    shop.save("store/laptops/1.html", FIRST)
    shop.run()
    shop.run(shop.pages / "store/laptops")
    shop.run(shop.folder)
    assert offers_by_collection(shop) == {"store/laptops": 5}


def test_two_folders_of_one_name_are_refused(two):
    shutil.copytree(two.pages / "b", two.folder / "other/b")
    with pytest.raises(FiexError, match="two folders would both be the collection 'b'"):
        two.run(two.folder / "other")


def test_a_folder_that_has_moved_keeps_its_history(two):
    moved = two.pages.rename(two.folder / "moved")
    (moved / "a/2.html").unlink()
    two.run(moved)
    assert (offers_by_collection(two), two.count("price_history")) == ({"a": 5, "b": 5}, 15)
    assert "has moved" in two.warnings[0]


def test_a_folder_of_nothing_but_bad_pages_wipes_nothing(two):
    two.save("b/1.html", BINARY)
    with pytest.raises(FiexError, match=r"no page could be read(?s:.*)1\.html: .*binary"):
        two.run(two.pages / "b")
    assert offers_by_collection(two) == {"a": 10, "b": 5}


def test_bad_files_are_listed_until_they_are_mended_or_gone(two):
    two.save("a/empty.html", b"")
    archive = two.save("a/cut.har", b'{"log": {"entr')
    two.save("c/only.html", BINARY)
    two.run()
    assert two.column("SELECT page FROM page_errors ORDER BY 1") == ["cut.har", "empty.html", "only.html"]
    assert set(two.run().values()) == {0}
    two.save("a/empty.html", FIRST)
    archive.unlink()
    two.run()
    assert two.column("SELECT page FROM page_errors") == ["only.html"]
    assert offers_by_collection(two) == {"a": 15, "b": 5}


@pytest.mark.parametrize(
    ("function", "stage"),
    [
        ("parse_page", "cleaned_text"),
        ("find_content", "content_regions"),
        ("make_blocks", "blocks"),
        ("label_records", "labelled_records"),
    ],
)
def test_an_unexpected_exception_costs_one_page_and_is_told_and_tried_again(
    shop, monkeypatch, function, stage
):
    real = getattr(stages, function)

    def faulty(pages, *rest):
        if "Galaxy" in repr(pages):
            raise ZeroDivisionError("oops")
        return real(pages, *rest)

    monkeypatch.setattr(stages, function, faulty)
    shop.save("a/1.html", FIRST)
    shop.save("a/2.html", SECOND)
    shop.run()
    [(page, failed_in, cause)] = shop.rows("SELECT page, stage, cause FROM page_errors")
    assert (page, failed_in, shop.count("offers")) == ("2.html", stage, 5)
    assert "ZeroDivisionError: oops" in cause
    [told] = shop.warnings
    assert 'raise ZeroDivisionError("oops")' in told
    assert shop.summary.faults == (told,)
    assert stale(shop) >= onward("a", stage)
    monkeypatch.setattr(stages, function, real)
    shop.run()
    assert (shop.count("page_errors"), shop.count("offers"), shop.count("price_history")) == (0, 10, 10)
    assert (shop.summary.faults, shop.summary.collections[0].offers, stale(shop)) == ((), 10, set())
    assert set(shop.run().values()) == {0}


def test_an_amount_too_large_to_store_costs_one_page(shop, monkeypatch):
    real = stages.label_records

    def inflated(*arguments):
        return [
            replace(page, offers=(replace(page.offers[0], price=Decimal(10**20)),))
            if page.page == "2.html"
            else page
            for page in real(*arguments)
        ]

    monkeypatch.setattr(stages, "label_records", inflated)
    shop.save("a/1.html", FIRST)
    shop.save("a/2.html", SECOND)
    shop.run()
    assert (shop.column("SELECT page FROM page_errors"), shop.count("offers")) == (["2.html"], 5)


def test_names_with_quotes_and_bytes_that_are_not_utf8(shop):
    shop.db = shop.folder / "it's 100% mine.duckdb"
    shop.save(os.fsdecode(b"o'neil; --/caf\xe9.html"), FIRST)
    shop.run()
    assert set(shop.run().values()) == {0}
    shop.db = shop.db.rename(shop.folder / "plain.duckdb")
    assert shop.rows("SELECT DISTINCT collection, page FROM offers") == [("o'neil; --", "caf\\xe9.html")]


def test_choosing_collections_leaves_the_others(two):
    two.save("a/1.html", FIRST[:4])
    two.save("b/1.html", FIRST[:4])
    two.run(collections=("b",))
    assert offers_by_collection(two) == {"a": 10, "b": 4}
    with pytest.raises(FiexError, match="unknown collection 'c'"):
        two.run(collections=("c",))


def test_a_stage_never_builds_on_a_stale_one(two):
    two.save("a/1.html", FIRST[:4])
    two.run(steps=["raw_pages", "cleaned_text"])
    lagging = onward("a", "content_regions")
    assert stale(two) == lagging
    assert set(two.run(steps=["blocks", "labelled_records", "metrics"]).values()) == {0}
    assert (stale(two), offers_by_collection(two)) == (lagging, {"a": 10, "b": 5})
    two.run(steps=STEPS[STEPS.index("content_regions") :])
    assert (stale(two), offers_by_collection(two)) == (set(), {"a": 9, "b": 5})
