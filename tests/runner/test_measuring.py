import json

from tests.shop import BINARY, FIRST, SECOND

MANY = [*FIRST, *SECOND]


def failed(shop):
    return shop.rows("SELECT collection, name FROM checks WHERE NOT passed ORDER BY ALL")


def totals(shop):
    return dict(shop.rows("SELECT name, value FROM metrics WHERE subject = ''"))


def test_metrics_count_pages_offers_and_what_was_left_out(shop):
    shop.save("a/1.html", [FIRST[0].at(None), *FIRST[1:]])
    shop.save("a/bad.html", BINARY)
    shop.save("a/logo.png", BINARY)
    shop.run()
    assert totals(shop).items() >= {"pages": 1, "offers": 5, "price_share": 0.8, "bad_pages": 1}.items()
    assert shop.column("SELECT value FROM metrics WHERE name = 'fill_rate' AND subject = 'ram'") == [1]
    assert shop.column("SELECT value FROM metrics WHERE name = 'skipped'") == [1]


def test_a_fall_in_overwritten_pages_stays_flagged_until_they_change_again(shop):
    shop.save("a/1.html", MANY, day=1)
    shop.run()
    assert failed(shop) == []
    for day in (2, 3):  # the second time, the same content
        shop.save("a/1.html", FIRST[:4], day)
        shop.run()
        assert failed(shop) == [("a", "offers_steady")]
    shop.save("a/1.html", MANY, day=4)
    shop.run()
    assert failed(shop) == []
    assert shop.column("SELECT value FROM metrics_history WHERE name = 'offers' ORDER BY run") == [
        10,
        4,
        4,
        10,
    ]


def test_a_dated_snapshot_is_held_against_the_one_before_even_once_that_is_deleted(shop):
    old = shop.save("a/2026-03-01/1.html", MANY)
    shop.run()
    old.unlink()
    shop.save("a/2026-03-02/1.html", b"<p>We have a new look.</p>")
    shop.run()
    assert failed(shop) == [("a", "has_offers"), ("a", "offers_steady"), ("a", "pages_answered")]
    assert [note.page for note in shop.summary.empty_pages] == ["1.html"]


def test_a_gold_file_adds_the_scores_and_redoes_nothing_else(shop):
    shop.save("a/1.html", FIRST)
    shop.run()
    gold = shop.folder / "gold.jsonl"
    rows = [{"page": "1.html", "title": card.title, "price": card.price} for card in FIRST[:4]]
    gold.write_text("\n".join(map(json.dumps, rows)))
    assert {stage: count for stage, count in shop.run(gold=gold).items() if count} == {"metrics": 1}
    assert (totals(shop)["record_precision"], totals(shop)["record_recall"]) == (0.8, 1)
    assert shop.run(gold=gold)["metrics"] == 0
    shop.run()
    assert "record_recall" not in totals(shop)


def test_a_gold_file_of_other_pages_is_pointed_out(shop):
    shop.save("a/1.html", FIRST)
    gold = shop.folder / "gold.jsonl"
    gold.write_text('{"page": "9.html", "title": "TV"}')
    shop.run(gold=gold)
    assert "names none of these pages" in shop.warnings[0]
