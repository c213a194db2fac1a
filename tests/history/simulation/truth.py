"""What an honest history must say of a store, given what its visits could see."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from tests.history.simulation.store import LISTING

_NUMBER = re.compile(r"/(?:p|item)(\d+)/")


class Told(NamedTuple):
    day: int
    event: str
    old_price: int | None
    new_price: int | None
    url: str


def item_in(text):
    return int(_NUMBER.search(text)[1])


def sightings(store):
    """By item, each day that a watch showed it, and how. Another size and a used copy are other offers."""
    seen = defaultdict(dict)
    for number, day in enumerate(store.days):
        for watch in store.watches:
            for _, _, page in day.walk(watch):
                for item in page.items if watch == LISTING or page.kind == "product" else ():
                    if item.size != "2 L" and not item.is_used:
                        seen[item.number][number] = item
    return seen


def check_events(store, events):
    by_item = defaultdict(list)
    for each in events:
        by_item[item_in(each.url)].append(each)
    seen = sightings(store)
    assert by_item.keys() <= seen.keys(), f"events of what was never watched: {by_item.keys() - seen.keys()}"
    for number, days in seen.items():
        told = sorted(each[:4] for each in by_item[number] if each.event in ("fell", "rose"))
        moves = sorted(_moves(days))
        assert told == moves, f"item {number}: told {told}, not {moves}"
        told = sorted(each[:2] for each in by_item[number] if each.event not in ("fell", "rose"))
        expected = _other_events(store, number, days, [day for day, event in told if event == "gone"])
        assert told == expected, f"item {number}: told {told}, not {expected}"


def _moves(days):
    for sign in "£€":
        prices = [
            (day, it.price)
            for day, it in days.items()
            if it.sign == sign and it.price and it.price == it.shown_price
        ]
        for (_, old), (day, new) in pairwise(prices):
            if old != new:
                yield day, "fell" if new < old else "rose", old, new


def _other_events(store, number, days, told_gone):
    """An offer may be gone once a day lacks it. It must be after two clean days, or one for a product."""
    expected, is_available, was_gone = [], None, False
    for day, following in pairwise([*days, len(store.days)]):
        now = days[day].in_stock if days[day].in_stock is not None else is_available
        if day == min(days):
            expected += [(day, "new")] * (day > 0)
        elif now is False:
            expected += [(day, "sold_out")] * bool(is_available)
        elif was_gone or is_available is False:
            expected.append((day, "back_in_stock"))
        absent = [each for each in range(day + 1, following) if number not in store.days[each].listed]
        gone = [each for each in told_gone if absent and absent[0] <= each < following][:1]
        is_certain = absent if number >= 80 else sum(store.days[each].is_clean for each in absent) > 1
        assert gone or not is_certain, f"item {number} was seen to be gone after day {day}"
        expected += [(each, "gone") for each in gone]
        is_available, was_gone = now, bool(gone)
    return expected


def watch_events(store):
    """Each time that a fetched address stops working or recovers."""
    for watch in store.watches:
        works = [
            next(day.walk(watch))[2].kind == ("listing" if watch == LISTING else "product")
            for day in store.days
        ]
        for day, (before, now) in enumerate(pairwise(works), 1):
            if before != now:
                yield day, "recovered" if now else "stopped", watch


def check_alerts(events, notices, messages, has_late_day):
    """Each event is in just one alert. If a day came late, its old news is not sent, but nothing is twice."""
    entries = [entry for message in messages for entry in message.split("\n\n")]
    changes = [each for each in entries if "\n" in each]
    if has_late_day:
        moves = Counter(
            (item_in(each), int(re.search(r"→ (\d+)", each)[1])) for each in changes if "→" in each
        )
        assert moves <= Counter((item_in(each.url), each.new_price) for each in events), f"alerts: {moves}"
        return
    sent = Counter((item_in(each), re.match(r"[A-Za-z ]*[a-z]", each)[0].lower()) for each in changes)
    due = Counter((item_in(each.url), each.event.replace("_", " ")) for each in events)
    assert sent == due, f"alerts: {sent - due} too many, {due - sent} too few"
    assert len(entries) - len(changes) == notices, f"{entries} do not hold {notices} notices"
