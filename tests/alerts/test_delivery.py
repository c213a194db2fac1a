"""Each alert reaches each recipient once, whatever happens between the event and the message."""

import json
import shutil
from pathlib import Path

import pytest

from fiex_pipeline import FiexError
from tests.inbox import receiving
from tests.processes import FIEX, started
from tests.released import format_2
from tests.shop import ACER, ASUS, FIRST, SECOND, Card

CHEAPER = [ACER.at(400), *FIRST[1:]]


@pytest.fixture
def inbox():
    with receiving() as server:
        yield server


@pytest.fixture
def other():
    with receiving() as server:
        yield server


def rule(shop, notify, when="event = 'fell'", folder=""):
    shop.save(f"{folder}fiex.yaml", json.dumps({"alerts": [{"when": when, "notify": notify}]}).encode())


def falls(inbox):
    return "".join(inbox.messages).count("Fell")


def fall_after_a_first_run(shop):
    shop.save("laptops/2026-03-01/1.html", FIRST)
    shop.run()
    shop.save("laptops/2026-03-02/1.html", CHEAPER)


def failing_run(shop):
    with pytest.raises(FiexError, match="could not be delivered"):
        shop.run()


def test_a_run_between_two_pages_of_one_saving_sends_nothing_twice(shop, inbox):
    rule(shop, inbox.address)
    shop.save("laptops/2026-03-01/2.html", SECOND)
    fall_after_a_first_run(shop)
    shop.run()
    shop.save("laptops/2026-03-02/2.html", [SECOND[0].at(600), *SECOND[1:]])
    shop.run()
    assert [message.count("Fell") for message in inbox.messages] == [1, 1]


def test_a_recipient_that_fails_costs_the_others_no_repeat(shop, inbox, other):
    with receiving() as failing:
        rule(shop, [inbox.address, f"{other.address}, {failing.address}"])
        fall_after_a_first_run(shop)
        failing.status = 500
        failing_run(shop)
        failing.status = 200
        shop.run()
        shop.run()
    assert (falls(inbox), falls(other), falls(failing)) == (1, 1, 1)


def test_a_kill_between_two_recipients_repeats_nothing_to_the_first(shop, inbox, other):
    rule(shop, [inbox.address, other.address])
    fall_after_a_first_run(shop)
    with started([*FIEX, "run"]) as run:
        other.status, other.on_message = 500, run.kill
        run.wait()
    other.status, other.on_message = 200, lambda: None
    shop.run()
    assert (falls(inbox), falls(other)) == (1, 1)


def test_nothing_is_sent_until_the_run_is_published(shop, inbox, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    rule(shop, inbox.address)
    fall_after_a_first_run(shop)
    with monkeypatch.context() as patch, pytest.raises(FiexError, match="No space"):
        patch.setattr(Path, "replace", refuse)
        shop.run()
    assert falls(inbox) == 0
    shop.run()
    published = shop.db.read_bytes()
    shop.run()
    assert falls(inbox) == 1
    assert shop.db.read_bytes() == published


def test_an_undelivered_alert_outlasts_an_edit_of_its_rule_and_of_its_address(shop, inbox, other):
    rule(shop, inbox.address)
    fall_after_a_first_run(shop)
    inbox.status = 500
    failing_run(shop)
    rule(shop, inbox.address, "change_percent < -5")
    failing_run(shop)
    rule(shop, other.address, "change_percent < -6")
    shop.run()
    shop.run()
    assert (falls(inbox), falls(other)) == (0, 1)


def test_an_undelivered_alert_outlasts_a_move_of_its_folder(shop, inbox):
    rule(shop, inbox.address, folder="laptops/")
    fall_after_a_first_run(shop)
    inbox.status = 500
    failing_run(shop)
    inbox.status = 200
    shutil.move(shop.pages / "laptops", shop.pages / "notebooks")
    shop.run()
    shop.run()
    assert falls(inbox) == 1


def test_format_2s_undelivered_alert_is_sent_and_its_delivered_one_is_not(shop, inbox):
    format_2.unpack(shop.db)
    format_2.save_rule(shop, inbox.address)
    format_2.save_last_pages(shop)
    shop.run()
    shop.run()
    assert inbox.messages == [
        f"Fell 11%: {ASUS.title}\n899.00 → 799.00 GBP at laptops\nhttps://shop.example/p/1002"
    ]


def test_an_offers_fall_comes_before_its_smaller_undercut_and_equal_falls_go_by_title(shop, inbox):
    rules = [{"when": "event IN ('fell', 'undercut')", "notify": inbox.address}]
    settings = {"catalogue": {"file": "mine.csv", "currency": "GBP"}, "alerts": rules}
    shop.save("fiex.yaml", json.dumps(settings).encode())
    shop.save("mine.csv", f"SKU,Name,Price\n1,{ACER.title},480\n2,{ASUS.title},480".encode(), day=1)
    others = [card for card in FIRST if card not in (ACER, ASUS)]
    for day, price in ((1, 500), (2, 400)):
        shop.save(f"rival/2026-03-0{day}/1.html", [ASUS.at(price), ACER.at(price), *others])
        shop.run()
    heads = [entry.splitlines()[0] for entry in inbox.messages[-1].split("\n\n")]
    assert heads == [
        head
        for title, sku in sorted([(ACER.title, 1), (ASUS.title, 2)])
        for head in (f"Fell 20%: {title}", f"Undercut by 17% on {sku}: {title}")
    ]


def test_a_long_digest_is_split_to_fit_ntfy_with_the_largest_fall_first(shop, inbox):
    cards = [Card(f"Чайник электрический Brewa K{n}X 1.7 L", 1000 + n, f"/p/{n}") for n in range(60)]
    inbox.largest = 4096
    rule(shop, f"ntfy://{inbox.host}/prices")
    shop.save("kettles/2026-03-01/1.html", cards)
    shop.run()
    shop.save(
        "kettles/2026-03-02/1.html", [card.at(card.price - 50) for card in cards[:-1]] + [cards[-1].at(424)]
    )
    shop.run()
    assert inbox.messages[0].startswith("Fell 60%")
    assert len(inbox.messages) > 1
    assert falls(inbox) == 60
