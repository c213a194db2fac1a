import json
import logging
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fiex_pipeline import FiexError
from tests.examples import fiex
from tests.inbox import receiving
from tests.shop import ACER, ASUS, DELL, FIRST, HP, LENOVO, MSI

DEMO = Path(__file__).parents[2] / "examples" / "demo"
BLOCKED = b"<html><title>Access Denied</title><body><h1>Access Denied</h1>Are you a robot?</body></html>"


@pytest.fixture
def inbox():
    with receiving() as server:
        yield server


def watch(shop, address, *conditions):
    alerts = [{"when": when, "notify": address} for when in conditions]
    shop.save("fiex.yaml", json.dumps({"alerts": alerts}).encode())


def day(shop, number, *days):
    """Save one day or several from this one on, and run once."""
    for each, cards in enumerate(days, number):
        shop.save(f"laptops/2026-03-0{each}/1.html", cards)
    shop.run()


def test_one_digest_tells_each_change_once_and_history_is_not_replayed(shop, inbox):
    watch(shop, inbox.address, "change_percent <= -10", "ram_gb = 16 and price < 800")
    day(shop, 1, FIRST, [ACER.at(400), ASUS, DELL, HP.at(None), LENOVO])
    assert inbox.messages == []
    day(shop, 3, [ACER.at(399), ASUS.at(700), DELL.at(450), HP, LENOVO, MSI])
    shop.run()
    assert inbox.messages == [
        f"Fell 22%: {ASUS.title}\n899.00 → 700.00 GBP at laptops\nhttps://shop.example/p/1002\n\n"
        f"Fell 18%: {DELL.title}\n549.00 → 450.00 GBP at laptops\nhttps://shop.example/p/1003"
    ]
    watch(shop, inbox.address, "event = 'back_in_stock' and stores = 1")
    shop.run()
    assert len(inbox.messages) == 1

    printed = fiex("changes", "--format", "jsonl").stdout.splitlines()
    assert sorted((row["event"], row["new_price"]) for row in map(json.loads, printed)) == [
        ("back_in_stock", 379), ("fell", 399), ("fell", 450), ("fell", 700), ("new", 999)
    ]  # fmt: skip
    assert "sold_out" in fiex("changes", "--since", "2026-03-02").stdout


def test_a_failed_delivery_is_tried_again_and_the_address_stays_secret(shop, inbox, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("INBOX", inbox.address)
    watch(shop, "${INBOX}", "true")
    day(shop, 1, FIRST)
    inbox.status = 500
    with pytest.raises(
        FiexError, match=r"fiex\.yaml: alert 1: the message could not be delivered"
    ) as failure:
        day(shop, 2, [ACER.at(400), *FIRST[1:]])
    assert shop.count("price_changes") == 1
    inbox.status = 200
    shop.run()
    shop.run()
    assert len(inbox.messages) == 1
    assert "s3cr3t" not in f"{failure.value}{caplog.text}{shop.warnings}"
    assert b"s3cr3t" not in shop.db.read_bytes()


def test_each_mistake_is_told_with_its_file_and_loses_no_change(shop, inbox):
    day(shop, 1, FIRST)
    mistakes = "prise < 5", "true; drop table checks", "exists (from read_text('pages/fiex.yaml'))"
    watch(shop, inbox.address, *mistakes)
    with pytest.raises(FiexError) as failure:
        day(shop, 2, [ACER.at(400), *FIRST[1:]])
    assert re.findall(r"fiex\.yaml: alert (\d): `when` cannot be run", str(failure.value)) == ["1", "2", "3"]
    watch(shop, inbox.address, "price < 500")
    shop.run()
    assert [ACER.title in message for message in inbox.messages] == [True]


def test_a_store_is_reported_once_when_it_stops_working_and_once_when_it_recovers(shop, inbox):
    watch(shop, inbox.address, "event = 'fell'")
    day(shop, 1, FIRST)
    day(shop, 2, BLOCKED)
    day(shop, 3, BLOCKED, FIRST, FIRST)
    assert [message.partition(":")[0] for message in inbox.messages] == [
        "laptops has stopped working",
        "laptops works again",
    ]


def test_misread_prices_raise_no_alert_and_a_fall_is_measured_from_the_last_trusted_price(shop, inbox):
    watch(shop, inbox.address, "event in ('fell', 'rose')")
    misread = [card.at(100 * card.price) for card in FIRST]
    cheaper = [ACER.at(450), *FIRST[1:]]
    day(shop, 1, FIRST)
    day(shop, 2, misread, cheaper, cheaper)
    [told] = [message for message in inbox.messages if "→" in message]
    assert told.count("→") == 1
    assert f"{ACER.title}\n{ACER.price}.00 → 450.00 GBP" in told


def test_a_rule_can_ask_for_the_lowest_price_ever_and_runs_in_utc(shop, inbox, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    watch(shop, inbox.address, "price < lowest_before and current_setting('TimeZone') = 'UTC'")
    day(shop, 1, FIRST)
    day(shop, 2, *([ACER.at(price), *FIRST[1:]] for price in (450, 520, 470, 440)))
    assert [entry.split("\n")[1] for message in inbox.messages for entry in message.split("\n\n")] == [
        "499.00 → 450.00 GBP at laptops",
        "470.00 → 440.00 GBP at laptops",
    ]


def test_the_command_checks_each_rule_before_there_is_a_database(shop, inbox):
    watch(shop, inbox.address, "ram_gb = 16 and price < lowest_30_days and my_sku is null", "prise < 5")
    done = fiex("alerts", "--test", status=1)
    assert "alert 1: when ram_gb" in done.stdout
    assert "alert 2: `when` cannot be run" in done.stderr
    assert len(inbox.messages) == 1


def test_a_rule_sees_derived_specs_and_those_of_an_offer_that_is_gone(shop, inbox):
    watch(shop, inbox.address, "event = 'gone' and brand = 'Acer' and cpu_maker is not null")
    day(shop, 1, FIRST)
    day(shop, 2, FIRST[2:])
    [told] = inbox.messages
    assert ACER.title in told
    assert ASUS.title not in told


@pytest.mark.parametrize(
    "text",
    [
        "alerts:\n  - when: ntfy://host/s3cr3t\n    notify: price < 5\n",
        "delay: 2\n  notify:ntfy://host/s3cr3t\n",
        "currency:\n  notify: ntfy://host/s3cr3t\n",
    ],
)
def test_an_address_in_the_wrong_place_is_not_quoted(shop, text):
    shop.save("fiex.yaml", text.encode())
    with pytest.raises(FiexError, match=r"fiex\.yaml") as failure:
        day(shop, 1, FIRST)
    assert "s3cr3t" not in f"{failure.value}{shop.warnings}"


def test_the_demo_goes_from_an_address_to_an_alert(shop):
    with subprocess.Popen(
        [sys.executable, DEMO / "store.py", "0"], stdout=subprocess.PIPE, text=True
    ) as store:
        try:
            host = store.stdout.readline().split("/")[2]
            shop.save("fiex.yaml", (DEMO / "fiex.yaml").read_text().replace("127.0.0.1:8765", host).encode())
            fiex("alerts", "--test")
            fiex("run", "--fetch")
            fiex("run", "--fetch")
        finally:
            store.terminate()
        printed = store.stdout.read()
    assert "FIEX: a test" in printed
    assert "FIEX: 1 alert\nFell 15%: Acer Aspire 5" in printed
