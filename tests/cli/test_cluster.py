"""`fiex run --scheduler`, on a real Dask cluster."""

import json
import sys
from contextlib import ExitStack

import pytest

from tests.examples import query
from tests.extractors.test_selectors import LISTING, PRODUCT
from tests.processes import FIEX, free_port, started, wait_until
from tests.shop import ACER, BINARY, FIRST, SECOND

distributed = pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
TABLES = """
    raw_pages cleaned_text regular_regions content_regions knowledge_bases blocks labelled_records metrics
    offers offer_values notebook_offers price_history page_errors checks
    pages products product_offers best_prices
"""


def test_a_cluster_that_loses_a_worker_gives_the_same_tables_as_a_local_run(shop, tmp_path_factory):
    for number in range(24):
        shop.save(f"shop-{number % 6}/{number}.html", [ACER.at(100 + number), *FIRST[1:], *SECOND])
    shop.save("shop-0/bad.html", BINARY)
    items = [{"id": card.link, "name": card.title, "price": card.price, "currency": "GBP"} for card in FIRST]
    shop.save("api/1.json", json.dumps({"products": items}).encode())
    shop.save("product/1.html", PRODUCT.encode())
    shop.save("selected/1.html", LISTING.encode())
    shop.save("selected/fiex.yaml", b"select: {price: .trade}")
    shop.save("lines/1.txt", "\n".join(f"{card.title}\n£{card.price}.00" for card in FIRST).encode())
    shop.run()
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    elsewhere = tmp_path_factory.mktemp("workers")
    worker = [*DASK, "worker", address, *LOCAL, "--nthreads", 1, "--no-nanny", "--local-directory", elsewhere]
    with ExitStack() as stack:
        stack.enter_context(started([*DASK, "scheduler", "--port", port, *LOCAL], cwd=elsewhere))
        doomed, _ = (stack.enter_context(started([*worker, "--name", name], cwd=elsewhere)) for name in "ab")
        client = stack.enter_context(distributed.Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        [target] = (key for key, info in client.scheduler_info()["workers"].items() if info["name"] == "a")
        run = stack.enter_context(started([*FIEX, "run", "--scheduler", address, "--db", "cluster.duckdb"]))
        wait_until(lambda: client.processing()[target] or run.poll() is not None, pause=0.01)
        assert run.poll() is None
        doomed.kill()
        assert run.wait() == 0
    counts = dict(shop.rows("SELECT extractor, count(*) FROM offers GROUP BY 1"))
    assert counts == {"cards": 240, "data": 5, "product": 1, "selectors": 4, "text": 5}
    for table in TABLES.split():
        everything = f"FROM {table} ORDER BY ALL"
        assert query(shop.folder / "cluster.duckdb", everything) == shop.rows(everything), table
