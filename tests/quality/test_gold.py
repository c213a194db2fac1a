import json
from decimal import Decimal

import pytest

from fiex_pipeline.model.offer import Offer, PageOffers, Value
from fiex_pipeline.quality.gold import read_gold, score
from fiex_plugins.errors import FiexError

ACER, DELL = "Notebook Acer Aspire 5 8GB", "Notebook Dell Inspiron 14 16GB"


def offer(title, price=None, **values):
    spans = tuple(Value(name, text, 0, len(text), 1.0) for name, text in values.items())
    return Offer("shop", "1.html", 1, title, price and Decimal(price), spans=spans)


def write_gold(folder, *rows):
    path = folder / "gold.jsonl"
    path.write_text("".join(json.dumps({"page": "1.html"} | row) + "\n" for row in rows))
    return path


def scores(path, *offers, collection="shop", snapshot=""):
    pages = [PageOffers("1.html", offers), PageOffers("unchecked.html", (offer("Other"),))]
    metrics = score(read_gold(path), collection, pages, snapshot)
    return {f"{name} {subject}".strip(): round(value, 3) for name, subject, value in metrics}


def test_records_pair_one_to_one_and_an_offer_needs_its_price(tmp_path):
    path = write_gold(tmp_path, {"title": ACER, "prices": [10.1, 12]}, {"title": DELL, "price": 20})
    assert scores(path, offer(ACER, "99"), offer(ACER.upper() + " Novo", "10.10"), offer(DELL, "20")) == {
        "gold_records": 2,
        "record_precision": 0.667,
        "record_recall": 1,
        "record_f1": 0.8,
        "offer_f1": 0.4,
        "attribute_precision price": 0.5,
        "store_precision": 0.5,
    }


def test_equal_titles_pair_by_price(tmp_path):
    path = write_gold(tmp_path, {"title": ACER, "price": 1}, {"title": ACER, "price": 2})
    assert scores(path, offer(ACER, "2"), offer(ACER, "1"))["offer_f1"] == 1


def test_an_optional_offer_counts_neither_way(tmp_path):
    path = write_gold(tmp_path, {"title": ACER}, {"title": DELL, "optional": True})
    assert scores(path, offer(ACER))["record_f1"] == scores(path, offer(ACER), offer(DELL))["record_f1"] == 1


@pytest.mark.parametrize(
    ("row", "f1"), [({}, 1), ({"prices": []}, 0), ({"price": None}, 0), ({"price": "5"}, 1)]
)
def test_no_price_differs_from_an_unstated_one(tmp_path, row, f1):
    assert scores(write_gold(tmp_path, {"title": ACER} | row), offer(ACER, "5"))["offer_f1"] == f1


def test_a_title_cut_short_matches_the_full_one(tmp_path):
    path = write_gold(tmp_path, {"title": "Notebook Acer Aspire 5 Int..."})
    assert scores(path, offer("Notebook Acer Aspire 5 Intel Core i5 8GB 256GB SSD"))["record_f1"] == 1


def test_labels_are_judged_a_term_for_the_attributes_that_the_gold_names(tmp_path):
    path = write_gold(
        tmp_path,
        {"title": ACER, "values": {"brand": "Acer", "model": ["Aspire 5"]}},
        {"title": DELL, "values": {"brand": ["Dell"]}},
    )
    found = scores(path, offer(ACER, brand="ACER", model="Aspire 5 8GB", ram="8GB"), offer(DELL, model="14"))
    assert (found["attribute_precision brand"], found["attribute_precision model"]) == (1, 0.5)
    assert found["store_precision"] == 0.6
    assert "attribute_precision ram" not in found


def test_rows_apply_to_their_collection_and_snapshot(tmp_path):
    path = write_gold(tmp_path, {"title": ACER, "collection": "shop", "snapshot": "2026-03-01"})
    assert scores(path, offer(ACER), snapshot="2026-03-01")["record_f1"] == 1
    assert scores(path, offer(ACER), snapshot="2026-03-02") == {}
    assert scores(path, offer(ACER), snapshot="2026-03-01", collection="other") == {}


def test_a_named_page_that_was_not_read_is_missed(tmp_path):
    path = write_gold(tmp_path, {"title": ACER, "collection": "shop", "page": "broken.html"})
    assert scores(path)["record_recall"] == 0


@pytest.mark.parametrize("place", ["stores/shop", "stores/shop/2026-03-01"])
def test_a_file_beside_its_pages_applies_to_that_folder_alone(tmp_path, place):
    folder = tmp_path / place
    folder.mkdir(parents=True)
    (folder / "1.html").touch()
    path = write_gold(folder, {"title": ACER})
    scored = [name for name in ("shop", "stores/shop", "hop", "other") if scores(path, collection=name)]
    assert scored == ["shop", "stores/shop"]


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "gold.jsonl"
    path.write_text('\r\n{"page": "1.html", "title": "Televisão"}\r\n\r\n', encoding="utf-16", newline="")
    assert scores(path, offer("Televisão"))["record_f1"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no offers"),
        ("page,title", "line 1: a gold file holds one JSON object a line"),
        ('\n{"page": "1.html"}', "line 2: .*`title`"),
        ('{"page": "1.html", "title": "TV", "price": "1.299,00"}', "line 1: .*price"),
        ('{"page": "1.html", "title": "TV", "price": "NaN"}', "line 1: a price must be a number"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, message):
    path = tmp_path / "gold.jsonl"
    path.write_text(text)
    with pytest.raises(FiexError, match=f"gold.jsonl.*{message}"):
        read_gold(path)
