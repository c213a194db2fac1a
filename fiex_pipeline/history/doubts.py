"""The rule for all that may be a passing fault: what was known stays in place until a change is confirmed.

A doubtful price, absence or page starts a `Doubt`. Each visit that shows it again adds to that, and one that
does not ends it with no event. A change that is confirmed is reported then, once.
"""

import sys
from datetime import datetime, timedelta
from typing import NamedTuple

PATIENCE = timedelta(days=7)  # no doubt lasts longer

# How many visits in a row must show a change.
AT_ONCE, SECOND_VISIT, THIRD_VISIT = 1, 2, 3
A_WEEK = sys.maxsize  # no number of visits will do


class Doubt(NamedTuple):
    since: datetime
    visits: int

    def is_settled(self, needed: int, now: datetime) -> bool:
        return self.visits >= needed or now - self.since > PATIENCE


def shown_again(doubt: Doubt | None, now: datetime) -> Doubt:
    """
    >>> monday, tuesday = datetime(2026, 3, 2), datetime(2026, 3, 3)
    >>> first = shown_again(None, monday)
    >>> first.is_settled(SECOND_VISIT, monday), shown_again(first, tuesday).is_settled(SECOND_VISIT, tuesday)
    (False, True)
    """
    return Doubt(doubt.since, doubt.visits + 1) if doubt else Doubt(now, 1)
