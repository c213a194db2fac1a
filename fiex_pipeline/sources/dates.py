"""Dates in the names of files and folders, and in archives' headers."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

_DATE = re.compile(
    r"""(?<![0-9])
    (?P<year>199[0-9]|20[0-9][0-9]) (?P<gap>[-_. ]?) (?P<month>[01][0-9]) (?P=gap) (?P<day>[0-3][0-9])
    (?: (?: (?:[T_ -]|\ at\ )? (?P<hour>[01][0-9]|2[0-3]) [-_.:h]? (?P<minute>[0-5][0-9])
            (?:[-_.:m]? (?P<second>[0-5][0-9]) (?:\.[0-9]+)?)?
          | T (?P<bare_hour>[01][0-9]|2[0-3]) )
        Z? )?
    (?![0-9])""",
    re.VERBOSE | re.IGNORECASE,
)
_NESTED_DATE = re.compile(r"(199[0-9]|20[0-9][0-9])[-/][01][0-9]/[0-3][0-9]")
_LAST_COMPACT_YEAR = 2039  # eight bare digits are as likely to be an id, so fewer of them count
_FILLERS = " -_.=()[]"


class Dated(NamedTuple):
    """A name, split into its date and the rest."""

    rest: str
    when: datetime | None = None


def split_date(name: str) -> Dated:
    """Only year-first dates count: 01-03-2026 could be January or March. Times are taken as UTC.

    >>> rest, when = split_date("tv_2026-03-01T08-30")
    >>> rest, when.isoformat()
    ('tv', '2026-03-01T08:30:00+00:00')
    """
    for match in _DATE.finditer(name):
        if when := _to_datetime(match):
            before, after = name[: match.start()], name[match.end() :]
            rest = before + after.lstrip(_FILLERS) if after.strip(_FILLERS) else before.rstrip(_FILLERS)
            return Dated(rest, when)
    return Dated(name)


def split_folder_dates(folders: Sequence[str]) -> list[Dated]:
    """Like `split_date` for each folder of a path, where 2026/03/01 and 2026-03/01 are dates too."""
    split = [split_date(folder) for folder in folders]
    for start in range(len(folders)):
        for length in (2, 3):
            joined = "/".join(folders[start : start + length])
            if _NESTED_DATE.fullmatch(joined) and (when := split_date(joined.replace("/", "-")).when):
                split[start : start + length] = [Dated("", when)] * len(folders[start : start + length])
    return split


def time_of_day(named: datetime, saved: datetime) -> datetime:
    """Where a name gives only the day, the file's own time gives the rest if it is of that day."""
    return saved if named.time() == time.min and saved.date() == named.date() else named


def latest_plausible_time() -> datetime:
    """A page with a later time is misdated. Names are read as UTC, so today may be up to a day ahead."""
    return datetime.now(UTC) + timedelta(days=1)


def parse_timestamp(text: str | None) -> datetime | None:
    """An ISO 8601 or e-mail style time, in UTC; None if it is neither."""
    from email.utils import parsedate_to_datetime

    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            when = parse((text or "").strip())
            return when.astimezone(UTC) if when.tzinfo else when.replace(tzinfo=UTC)
        except (ValueError, OverflowError):
            continue
    return None


def _to_datetime(match: re.Match[str]) -> datetime | None:
    year, month, day = (int(match[part]) for part in ("year", "month", "day"))
    if not match["gap"] and year > _LAST_COMPACT_YEAR:
        return None
    hour = int(match["hour"] or match["bare_hour"] or 0)
    try:
        return datetime(year, month, day, hour, int(match["minute"] or 0), int(match["second"] or 0), 0, UTC)
    except ValueError:
        return None
