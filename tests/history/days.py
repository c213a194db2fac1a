"""Fold a few made-up days, with no pages and no database."""

from datetime import datetime, timedelta
from decimal import Decimal

from msgspec.json import decode, encode
from msgspec.structs import replace

from fiex_pipeline.history.fold import fold
from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading, VisitReading, identity_of
from fiex_pipeline.history.state import State
from fiex_pipeline.model.visit import Ending

START = datetime(2026, 3, 1)


def offer(title, price=100, url=None, id=None, gtin=None, variant=None, condition=None, code=None, **fields):
    identity = identity_of(title, url, id, gtin, variant, condition, code)
    return Observation(identity, title, price and Decimal(price), **{"currency": "GBP", "url": url} | fields)


def at(seen, price, **fields):
    return replace(seen, price=price and Decimal(price), **fields)


def page(content=(), outcome=None, **fields):
    """A listing's page with these offers, or a page with no offers and this outcome."""
    outcome = outcome or (PageOutcome.LISTING if content else PageOutcome.EMPTY)
    return PageReading("", outcome, START, list(content), capture=0, **fields)


def product(*offers, **fields):
    return page(offers, PageOutcome.PRODUCT, **fields)


def linking(content, to="/next"):
    return page(content, next_url=to)


BLOCKED, NOT_FOUND = page(outcome=PageOutcome.BLOCKED), page(outcome=PageOutcome.NOT_FOUND)
UNCHANGED = page(outcome=PageOutcome.UNCHANGED)
A, B, C, D, E = (offer(f"Kettle {name}", url=f"/p/{n}") for n, name in enumerate("ABCDE", start=1))


def fetched(pages, ending=Ending.LAST_PAGE, watch="https://shop.example/k", is_crawl=False):
    """A recorded visit. `pages` is one page, or a dict of them by key."""
    return VisitReading(watch, _keyed(pages, "/k"), START, ending, is_crawl)


def _keyed(pages, key):
    pages = pages if isinstance(pages, dict) else {key: pages}
    return [replace(it if isinstance(it, PageReading) else page(it), key=key) for key, it in pages.items()]


def findings(*days):
    """A day is a visit, a tuple of visits, or what was saved by hand: offers, a page or a dict of them."""
    state = State()
    for number, day in enumerate(days):
        now = START + timedelta(days=number)
        if not isinstance(day, VisitReading | tuple):
            day = VisitReading("", _keyed(day, "1"), now)
        visits = [
            replace(visit, ended_at=now, pages=[_on(each, now) for each in visit.pages])
            for visit in (day if isinstance(day, tuple) else [day])
        ]
        given = state, visits
        as_given = encode(given)
        state, found = fold(*given)
        assert encode(given) == as_given, "the fold has changed its arguments"
        state = decode(encode(state), type=State)  # as a run stores it
        yield found


def _on(reading, now):
    observations = [replace(seen, position=place) for place, seen in enumerate(reading.observations)]
    baseline = reading.baseline and _on(replace(reading.baseline, key=reading.key, reading=1), now)
    return replace(reading, captured_at=now, observations=observations, baseline=baseline)


def history(*days):
    """Each move as (day, old price, new price), and each other event as (day, event, title)."""
    return [
        (day, it.old_price, it.new_price) if it.event in ("fell", "rose") else (day, it.event, it.title)
        for day, found in enumerate(findings(*days))
        for it in found.events
    ]
