"""How `fiex fetch` records its visits in a WARC file.

A visit is a record that begins it, a record for each request, and a record that ends it. Each has a
`FIEX-Visit` header, which holds one of the three types below as JSON. The records of several visits may be
interleaved. A visit with no last record was killed.
"""

import json
from dataclasses import dataclass, field, replace
from datetime import datetime

import msgspec

from fiex_pipeline.model.source import PageError
from fiex_pipeline.model.visit import Ending, PageRequest, Visit
from fiex_pipeline.sources import urls

VISIT_HEADER = "FIEX-Visit"


class Began(msgspec.Struct, tag="began", omit_defaults=True):
    watch: str
    at: datetime
    is_crawl: bool = False


class Requested(msgspec.Struct, tag="requested"):
    watch: str
    request: PageRequest


class Ended(msgspec.Struct, tag="ended", omit_defaults=True):
    watch: str
    ending: Ending
    error: str | None = None


VisitRecord = Began | Requested | Ended
_DECODER = msgspec.json.Decoder(VisitRecord)


def as_header(record: VisitRecord) -> str:
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":"))  # in ASCII, as a header must be


def from_header(header: str) -> VisitRecord:
    try:
        record: VisitRecord = _DECODER.decode(header)
    except msgspec.DecodeError:
        raise PageError("damaged: the record of a visit cannot be read") from None
    return record


@dataclass(slots=True)
class ArchivedVisit:
    """A visit, with the offset of each request's record."""

    visit: Visit
    requests: list[tuple[int, PageRequest]] = field(default_factory=list)

    @property
    def answering_host(self) -> str | None:
        """Where its first page came from, after any redirects."""
        answered = (request for _, request in self.requests if not request.failure)
        return next((urls.parse(request.final_url).host for request in answered), None)


def add_record(visits: dict[str, ArchivedVisit], record: VisitRecord, offset: int) -> None:
    """Bring a file's visits, which are keyed by their watches, up to this record."""
    if isinstance(record, Began):
        visits[record.watch] = ArchivedVisit(Visit(record.watch, record.at, is_crawl=record.is_crawl))
    elif (found := visits.get(record.watch)) and isinstance(record, Requested):
        found.requests.append((offset, record.request))
    elif found and isinstance(record, Ended):
        found.visit = replace(found.visit, ending=record.ending, error=record.error)
