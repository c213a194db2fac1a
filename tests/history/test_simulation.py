"""History must tell no untruth about a simulated store, and miss nothing that its visits saw.

`python -m tests.history.simulation` runs 500 stores through the whole pipeline.
"""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from fiex_pipeline.history.fold import fold
from fiex_pipeline.history.readings import Observation, PageOutcome, PageReading, VisitReading, identity_of
from fiex_pipeline.history.state import State
from fiex_pipeline.model.visit import Ending
from tests.history.simulation import truth
from tests.history.simulation.running import simulate
from tests.history.simulation.store import Store

_OUTCOMES = {"withdrawn": "not_found", "disallowed": "failed", "home": "other", "apology": "listing"}
_FIRST_PAGE_ENDINGS = {
    "blocked": Ending.BLOCKED,
    "disallowed": Ending.DISALLOWED,
    "not_found": Ending.NOT_FOUND,
}


def test_stores_through_the_whole_pipeline(tmp_path):
    assert simulate(range(8), tmp_path) == {}


@pytest.mark.parametrize("way", ["fetched", "dated", "archived"])
def test_many_stores_through_the_fold_alone(way):
    for seed in range(100):
        check_fold(seed, way)


def check_fold(seed, way):
    store, state, events, notices = Store(seed, way != "dated", way == "fetched"), State(), [], []
    for number, day in enumerate(store.days):
        now = datetime(2026, 3, 1) + timedelta(days=number)
        visits = [_visit(day, watch, now) for watch in store.watches]
        if way != "fetched":
            pages = [page for visit in visits for page in visit.pages]
            names = (page.key.replace("/", "-") if way == "dated" else page.key for page in pages)
            visits = [
                VisitReading("", [replace(it, key=key) for it, key in zip(pages, names, strict=True)], now)
            ]
        state, found = fold(state, visits)
        events += (truth.Told(number, it.event, it.old_price, it.new_price, it.url) for it in found.events)
        notices += ((number, each.event, each.watch) for each in found.watch_events)
    try:
        truth.check_events(store, events)
        assert way != "fetched" or sorted(notices) == sorted(truth.watch_events(store))
    except AssertionError as error:
        raise AssertionError(f"seed {seed}: {error}") from None


def _visit(day, watch, now):
    pages = []
    for asked, final, page in day.walk(watch):
        outcome = PageOutcome(_OUTCOMES.get(page.kind, page.kind))
        sections = {
            "picks": page.picks,
            "grid": page.items,
            "sorry": page.carousel * (page.kind == "apology"),
        }
        shown = ((item, name) for name, items in sections.items() for item in items)
        seen = [_observation(place, *each) for place, each in enumerate(shown)]
        pages.append(
            PageReading(asked, outcome, now, seen, page.link, final if final != asked else None, capture=0)
        )
    first_page_ending = _FIRST_PAGE_ENDINGS.get(page.kind, Ending.LAST_PAGE)
    ending = first_page_ending if len(pages) == 1 else Ending.LAST_PAGE if seen else Ending.BROKEN_LINK
    return VisitReading(watch, pages, now, ending)


def _observation(position, item, section):
    identity = identity_of(
        item.title, item.path, variant=item.size, condition="used" if item.is_used else None
    )
    return Observation(
        identity,
        item.title,
        item.shown_price,
        None,
        None,
        item.sign,
        item.in_stock,
        item.path,
        position=position,
        section=section,
    )
