"""A simulated store is saved in random ways. History must tell no untruth, and miss nothing that was seen.

FIEX_SEEDS=50 tries that many stores through the whole pipeline.
"""

import os
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

from fiex_pipeline.store.history.linking import evidence_of
from fiex_pipeline.store.history.state import Observation, Reading, State
from fiex_pipeline.store.history.tracker import Tracker
from tests.store.simulation import assert_honest, days_of_a_store, fates

START = datetime(2026, 3, 1, 9, tzinfo=UTC)
WAYS = ("overwritten", "dated", "archived")
SETTINGS = ("base_url: https://shop.example/", "price: card", "store: Laptop Land", "select: {title: h3}", "")
BLOCKED = b"<html><body><h1>Access denied</h1><p>Please confirm that you are human.</p></body></html>"


def test_the_tracker_is_honest_about_many_stores():
    for seed in range(300):
        random = Random(seed)
        store, tracker = days_of_a_store(random, 7), Tracker(State())
        seen, changes, events = set(), [], []
        for day, pages in enumerate(store):
            now, readings = START + timedelta(days=day), []
            for page, fate in enumerate(fates(random, pages, day in (0, len(store) - 1))):
                items = pages[page] if fate == "saved" else []
                seen |= {(day, page)} if items else set()
                slot, has_next = f"{page + 1}.html", page < len(pages) - 1
                observed = [_observation(random, slot, *each) for each in enumerate(items)]
                outcome = "listing" if items else "failed"
                readings.append([Reading(slot, now, "", "auto", "cash", outcome, has_next, True, observed)])
            if readings:
                found = tracker.follow(readings, now)
                changes += [(each.title, each.old_price, each.new_price, day) for each in found.changes]
                events += [
                    (each.title, each.event, day, each.visit, each.about_visit) for each in found.events
                ]
        taken_back = {(title, "gone", about) for title, event, *_, about in events if event == "not gone"}
        told = [
            each[:3] for each in events if each[1] != "not gone" and (*each[:2], each[3]) not in taken_back
        ]
        try:
            assert_honest(store, seen, changes, told)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}") from error


def _observation(random, slot, position, item):
    url = f"/p/{item.number}" if random.random() < 0.9 else None
    evidence = evidence_of(random.choice([None, f"SKU{item.number}"]), None, url, item.title, None)
    price = Decimal(item.price)
    return Observation(evidence, slot, 0, 0, position, "", None, item.title, price, "GBP", "£", None, url)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIEX_SEEDS", "5"))))
def test_history_is_honest_however_the_store_is_saved(quick_shop, seed):
    shop, random, way = quick_shop, Random(seed), WAYS[seed % len(WAYS)]
    store = days_of_a_store(random, 6)
    order = list(range(len(store)))
    if way != "overwritten":  # one day comes late
        order.insert(random.randrange(3, len(order)), order.pop(random.randrange(3)))
    seen, unread, options = set(), {}, {}

    def run():
        shop.run(**options)
        seen.update(filter(None, unread.values()))
        unread.clear()

    shop.save("other/1.html", _page(random, store[0][0], None))  # a run with no readable page is refused
    for day in order:
        if day != order[0] and random.random() < 0.4:
            (shop.pages / "fiex.yaml").write_text(random.choice(SETTINGS))
            options["method"] = random.choice(["auto", "auto", "text"])
        for page, fate in enumerate(fates(random, store[day], day in (0, len(store) - 1))):
            place = _save(shop, random, way, store[day], day, page, fate)
            unread[place] = (day, page) if fate == "saved" else None
            if random.random() < 0.12:
                run()
        if day in (0, order[-1]) or random.random() < 0.7:
            run()
    days = "date_diff('day', DATE '2026-03-01', captured_at)"
    changes = shop.rows(f"SELECT title, old_price, new_price, {days} FROM price_changes")
    assert_honest(store, seen, changes, shop.rows(f"SELECT title, event, {days} FROM offer_events"))
    keys = (
        "SELECT count(DISTINCT offer_key), count(DISTINCT title) FROM price_history WHERE collection = 'shop'"
    )
    assert len(set(shop.rows(keys)[0])) == 1
    assert shop.rows("FROM offers ANTI JOIN price_history USING (collection, offer_key, title, price)") == []


def _save(shop, random, way, pages, day, page, fate):
    """Returns where the page now lies."""
    when = START + timedelta(days=day, minutes=page)
    content = _page(random, pages[page], page + 2 if page < len(pages) - 1 else None)
    content = {"saved": content, "blocked": BLOCKED, "truncated": content[:400].rstrip(b">")}[fate]
    if way == "archived":
        path = shop.pages / f"shop/{when:%Y-%m-%d}.warc"
        before = path.read_bytes() if path.exists() else b""
        shop.save(path, before + _record(page + 1, when, 503 if fate == "blocked" else 200, content))
        return path, page
    path = shop.save(
        f"shop/{when:%Y-%m-%d/}{page + 1}.html" if way == "dated" else f"shop/{page + 1}.html", content
    )
    os.utime(path, (when.timestamp(),) * 2)
    return path


def _page(random, items, next_page):
    session, has_ids = f"{random.getrandbits(64):x}", random.random() < 0.5
    cards = "".join(
        f'<li class="card"{f" data-product-id={item.number + 7000}" * has_ids}><img src="/a.jpg" alt="">'
        f'<h3><a href="view.php?art={item.number}&amp;visitor={session}">{item.title}</a></h3>'
        f'<p class="price">£{item.price}.00</p><button>Add to basket</button></li>\n'
        for item in items
    )
    pager = f'<a rel="next" href="/laptops?page={next_page}">Next</a>' if next_page else ""
    head = '<head><meta charset="utf-8"><title>Laptops</title></head>'
    return f'<html lang="en">{head}<body><h1>Laptops</h1><ul>{cards}</ul>{pager}</body></html>'.encode()


def _record(page, when, status, content):
    body = f"HTTP/1.1 {status} X\r\nContent-Type: text/html\r\n\r\n".encode() + content
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://shop.example/laptops?page={page}\r\n"
        f"WARC-Date: {when:%Y-%m-%dT%H:%M:%SZ}\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body + b"\r\n\r\n"
