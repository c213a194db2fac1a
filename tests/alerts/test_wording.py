from datetime import datetime
from decimal import Decimal

from fiex_pipeline.alerts.deliver import MESSAGES_A_RUN, _messages
from fiex_pipeline.alerts.services import services_of
from fiex_pipeline.alerts.wording import describe_changes


def fall(old, new, **fields):
    return {
        "event_id": repr((old, new, fields)),
        "event": "fell",
        "title": "Trail Tee",
        "variant": None,
        "old_price": Decimal(old),
        "new_price": Decimal(new),
        "change_percent": 100 * (new - old) / old,
        "currency": "GBP",
        "in_stock": None,
        "confidence": 0.99,
        "store": "Hearth",
        "url": "https://shop.example/tee",
        "captured_at": datetime(2026, 3, 2),
    } | fields


def texts(*changes):
    return [entry.text for entry in sorted(describe_changes(changes), key=lambda entry: -entry.importance)]


def test_a_fall_of_a_sold_out_product_says_so_and_comes_after_one_that_can_be_bought():
    assert [text.split("\n")[1] for text in texts(fall(40, 10, in_stock=False), fall(40, 36))] == [
        "40.00 → 36.00 GBP at Hearth",
        "40.00 → 10.00 GBP (sold out) at Hearth",
    ]


def test_an_unsure_price_says_so():
    assert "40.00 → 36.00 GBP (unsure price) at Hearth" in texts(fall(40, 36, confidence=0.6))[0]


def test_variants_that_moved_together_are_one_entry():
    sizes = [("S", 32, 24), ("M", 32, 24), ("L", 36, 30)]
    falls = [
        fall(*prices, variant=size, url=f"https://shop.example/tee?size={size}") for size, *prices in sizes
    ]
    assert texts(*falls, fall(20, 19, variant="S", title="Trail Cap")) == [
        "Fell up to 25%: Trail Tee\nS, M: 32.00 → 24.00 GBP; L: 36.00 → 30.00 GBP at Hearth\n"
        "https://shop.example/tee?size=S",
        "Fell 5%: Trail Cap\nS: 20.00 → 19.00 GBP at Hearth\nhttps://shop.example/tee",
    ]


def test_a_title_stays_text_where_markdown_is_shown():
    [entry] = texts(fall(40, 30, title="[Tee](https://evil.example) *new* @everyone"))
    for address in ("mmost://127.0.0.1/token", f"discord://{'1' * 18}/{'t' * 64}"):
        [service] = services_of(address)
        assert "\\[Tee\\](https://evil.example) \\*new\\* @\u200beveryone" in service.body([entry])
    assert "\\" not in services_of("json://127.0.0.1/")[0].body([entry])


def test_a_service_that_shows_two_lines_gets_two_entries_a_message_and_the_rest_wait():
    [service] = services_of("kodi://127.0.0.1")
    messages = list(_messages(service, texts(*(fall(100, price) for price in range(1, 60)))))
    assert len(messages) == MESSAGES_A_RUN
    assert {service.body(message).count("\n") for message in messages} == {1}


def test_an_entry_that_is_too_long_loses_title_and_keeps_its_prices():
    [service] = services_of("ntfy://127.0.0.1/prices")
    short = service.shortened(*texts(fall(40, 30, title="é" * 5000)))
    assert len(short.encode()) < 4096
    assert short.endswith("40.00 → 30.00 GBP at Hearth\nhttps://shop.example/tee")
