import json

import pytest

from fiex_pipeline.model.fields import PUBLIC_FIELDS
from tests.examples import PAGES, fiex, query
from tests.shop import ACER, BINARY, FIRST, SECOND


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_offers_equal_what_extract_prints(examples_db):
    printed = json_lines(fiex("extract", PAGES))
    select = f"SELECT {', '.join(PUBLIC_FIELDS)} FROM offers ORDER BY collection, page, position"
    stored = json_lines(fiex("sql", select, "--db", examples_db, "--format", "jsonl"))
    assert len(stored) > 50
    assert stored == [{name: offer[name] for name in PUBLIC_FIELDS} for offer in printed]
    assert sorted(
        query(examples_db, "SELECT collection, page, position, attribute, value FROM offer_values")
    ) == sorted(
        (offer["collection"], offer["page"], offer["position"], attribute, text)
        for offer in printed
        for attribute, texts in offer["values"].items()
        for text in texts
    )


def test_gold_gives_the_measures_of_the_thesis(examples_db):
    names = {name for (name,) in query(examples_db, "SELECT name FROM metrics")}
    assert names >= {
        "record_precision",
        "record_recall",
        "record_f1",
        "attribute_precision",
        "store_precision",
    }


def test_a_changed_price_in_the_same_file_and_in_a_later_folder_then_forget(shop):
    shop.save("same/1.html", FIRST)
    shop.save("dated/2026-03-01/1.html", FIRST)
    shop.run()
    shop.save("same/1.html", [ACER.at(449), *FIRST[1:]])
    shop.save("dated/2026-03-02/1.html", [ACER.at(519), *FIRST[1:]])
    lines = fiex("run").stdout.splitlines()
    assert lines[2].split() == ["dated", "1", "5", "100%", "notebook", "passed", "updated"]
    assert lines[-2] == "10 offers of 2 collections in fiex.duckdb."
    suggested = lines[-1].removeprefix('Try: fiex sql "').removesuffix('"')
    assert len(shop.rows(suggested)) == 10
    assert shop.rows("SELECT collection, title, old_price, new_price FROM price_changes ORDER BY 1") == [
        ("dated", ACER.title, 499, 519),
        ("same", ACER.title, 499, 449),
    ]
    assert "Forgot same and its 10 observations" in fiex("forget", "same").stderr
    assert shop.column("SELECT DISTINCT collection FROM price_history") == ["dated"]


def test_bad_pages_and_failed_checks_are_shown_and_fail_only_a_strict_run(shop):
    shop.save("a/1.html", [*FIRST, *SECOND])
    shop.run()
    shop.save("a/1.html", FIRST[:4])
    bad = shop.save("a/\x1b[2Jbad.html", BINARY)
    done = fiex("run")
    assert "skipped pages/a/\\x1b[2Jbad.html" in done.stderr
    assert "a failed the check offers_steady" in done.stderr
    assert "1 bad page skipped" in done.stdout
    bad.unlink()
    done = fiex("run", "--strict", status=1)
    assert "1 failed" in done.stdout
    assert (shop.count("offers"), shop.count("page_errors")) == (4, 0)


@pytest.mark.parametrize(
    ("option", "message"),
    [("--pack=notbook", "did you mean 'notebook'"), ("--gold=none.jsonl", "none.jsonl")],
)
def test_a_mistake_is_named_and_publishes_nothing(shop, option, message):
    shop.save("a/1.html", FIRST)
    assert message in fiex("run", option, status=1).stderr
    assert not shop.db.exists()
