"""`fiex run --scheduler`, on a real Dask cluster."""

import json
import shutil
import sys
from contextlib import ExitStack

import pytest

from fiex_pipeline.store.schema import relations
from tests.examples import fiex, query
from tests.extractors.test_selectors import LISTING, PRODUCT
from tests.inbox import receiving
from tests.processes import FIEX, free_port, started, wait_until
from tests.shop import ACER, BINARY, FIRST, SECOND
from tests.sources.test_feeds import google, table

distributed = pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Every table and view that is documented, under the name that FIEX's own queries use.
TABLES = [
    *(each.name for each in relations() if not each.comment.startswith("Private")),
    *["raw_pages", "cleaned_text", "regular_regions", "content_regions", "blocks", "notebook_offers"],
]
NEW_FIELDS = ("variant", "category", "rating", "reviews", "seller", "shipping")


def jacket(price_of_large):
    """A product page with two variants, and all the fields that metadata can give."""
    offer = {
        "@type": "Offer",
        "priceCurrency": "GBP",
        "availability": "https://schema.org/InStock",
        "seller": {"@type": "Organization", "name": "Moor Outfitters"},
        "shippingDetails": {"shippingRate": {"value": "3.50", "currency": "GBP"}},
    }
    product = {
        "@type": "ProductGroup",
        "name": "Moorland Waxed Jacket",
        "category": "Clothing > Jackets",
        "aggregateRating": {"ratingValue": "4.5", "reviewCount": "12"},
        "hasVariant": [
            {"@type": "Product", "sku": f"J-{size}", "size": size, "offers": offer | {"price": price}}
            for size, price in (("Small", "80.00"), ("Large", price_of_large))
        ],
    }
    body = '<h1>Moorland Waxed Jacket</h1><p class="price">£80.00</p><button>Add to basket</button>'
    script = f'<script type="application/ld+json">{json.dumps(product)}</script>'
    return f'<html lang="en"><head><meta charset="utf-8">{script}</head><body>{body}</body></html>'.encode()


def save_first_day(shop, notify):
    rules = [{"when": "change_percent <= -10 or event = 'undercut'", "notify": notify}]
    shop.save(
        "fiex.yaml",
        json.dumps({"catalogue": {"file": "mine.csv", "currency": "GBP"}, "alerts": rules}).encode(),
    )
    shop.save("mine.csv", f"SKU,Product name,Retail price\n001,{ACER.title},480".encode(), day=1)
    shop.save("rival/2026-03-01/1.html", FIRST)
    shop.save("jackets/fiex.yaml", b"variants: all")
    shop.save("jackets/2026-03-01/1.html", jacket("90.00"))


def save_second_day(shop):
    shop.save("rival/2026-03-02/1.html", [ACER.at(400), *FIRST[1:]])
    shop.save("jackets/2026-03-02/1.html", jacket("60.00"))
    for number in range(24):
        cards = [SECOND[0].at(100 + number), *FIRST[1:], *SECOND[1:]]
        shop.save(f"shop-{number % 6}/{number}.html", cards, day=2)
    shop.save("shop-0/bad.html", BINARY, day=2)
    items = [{"id": card.link, "name": card.title, "price": card.price, "currency": "GBP"} for card in SECOND]
    shop.save("api/1.json", json.dumps({"products": items}).encode(), day=2)
    shop.save("xml/feed.xml", google().encode(), day=2)
    shop.save("csv/feed.csv", table().encode(), day=2)
    shop.save("product/1.html", PRODUCT.encode(), day=2)
    shop.save("selected/1.html", LISTING.encode(), day=2)
    shop.save("selected/fiex.yaml", b"select: {price: .trade}")
    shop.save("lines/1.txt", "\n".join(f"{card.title}\n£{card.price}.00" for card in SECOND).encode(), day=2)


def run_on_a_cluster_that_loses_a_worker(db, folder):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    worker = [*DASK, "worker", address, *LOCAL, "--nthreads", 1, "--no-nanny", "--local-directory", folder]
    with ExitStack() as stack:
        stack.enter_context(started([*DASK, "scheduler", "--port", port, *LOCAL], cwd=folder))
        doomed, _ = (stack.enter_context(started([*worker, "--name", name], cwd=folder)) for name in "ab")
        client = stack.enter_context(distributed.Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        [target] = (key for key, info in client.scheduler_info()["workers"].items() if info["name"] == "a")
        run = stack.enter_context(started([*FIEX, "run", "--scheduler", address, "--db", db]))
        wait_until(lambda: client.processing()[target] or run.poll() is not None, pause=0.01)
        assert run.poll() is None
        doomed.kill()
        assert run.wait() == 0
        return fiex("extract", "pages", "--scheduler", address).stdout


def test_a_cluster_that_loses_a_worker_gives_the_tables_and_alerts_of_a_local_run(shop, tmp_path_factory):
    with receiving() as inbox:
        save_first_day(shop, inbox.address)
        shop.run()
        db = shutil.copy(shop.db, shop.folder / "cluster.duckdb")
        save_second_day(shop)
        shop.run()
        [message] = inbox.messages
        extracted = run_on_a_cluster_that_loses_a_worker(db, tmp_path_factory.mktemp("workers"))
        assert inbox.messages == [message, message]
    assert extracted == fiex("extract", "pages", "--workers", 1).stdout
    for name in TABLES:
        assert query(db, f"FROM {name} ORDER BY ALL") == shop.rows(f"FROM {name} ORDER BY ALL"), name

    # What was compared must hold something of every kind.
    counts = dict(query(db, "SELECT extractor, count(*) FROM offers GROUP BY 1"))
    assert counts == {"cards": 221, "data": 11, "product": 3, "selectors": 4, "text": 5}
    fields = query(db, f"SELECT {', '.join(NEW_FIELDS)} FROM offers WHERE price = 60")
    assert fields == [("Large", ["Clothing", "Jackets"], 4.5, 12, "Moor Outfitters", 3.5)]
    assert query(db, "SELECT new_price FROM price_changes ORDER BY 1") == [(60,), (400,)]
    assert query(db, "SELECT sku, rank, best_price FROM my_products") == [("001", 2, 400)]
    assert "Large: 90.00 → 60.00" in message
    assert "Undercut" in message
