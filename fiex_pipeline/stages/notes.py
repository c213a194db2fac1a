"""What a card says besides its title and prices: stock, sponsorship and its list of specs."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from fiex_pipeline.extractors.wording import boilerplate_in, boilerplate_kind, service_hits
from fiex_pipeline.model.page import CONTROL, HIDDEN, SPOKEN
from fiex_pipeline.model.record import TitleChoice

_LIST_TAGS = ("li", "td", "th", "dd", "dt")
_LIST_MARKS = ":•|·"


def read_stock(records: Sequence[TitleChoice]) -> list[bool | None]:
    said = [_notes(record) for record in records]
    priced = Counter(record.card.kind for record in records if record.card.amounts)
    both = Counter(
        record.card.kind
        for record, notes in zip(records, said, strict=True)
        if record.card.amounts and "sold_out" in notes
    )
    # A badge in every priced card is one that a style sheet shows when it applies.
    idle = {kind for kind, count in both.items() if count == priced[kind] > 3}
    return [
        False
        if "sold_out" in notes and not (record.card.kind in idle and record.card.amounts)
        else ("in_stock" in notes or None)
        for record, notes in zip(records, said, strict=True)
    ]


def is_sponsored(record: TitleChoice) -> bool | None:
    return (
        any(
            boilerplate_kind(line.text) == "sponsored" and not line.flags & HIDDEN
            for line in record.card.lines
        )
        or None
    )


def spec_list(record: TitleChoice) -> str:
    """The card's lines that read as specs, a label joined to its value."""
    lines = record.card.lines
    entries: list[str] = []
    for place, line in enumerate(lines):
        if place == record.line or line.flags & (HIDDEN | SPOKEN | CONTROL) or line.text != line.name:
            continue
        label = lines[place - 1].text if place else ""
        if entries and entries[-1] == label and label[-1] == ":":
            entries[-1] += " " + line.text
        elif line.score and line.text != record.title and _is_entry(line.text, line.slot):
            entries.append(line.text)
    return "\n".join(entry for entry in entries if entry[-1] != ":")


@lru_cache(maxsize=20_000)
def _is_entry(text: str, slot: str) -> bool:
    listed = any(part.partition(".")[0] in _LIST_TAGS for part in slot.split()[-2:])
    return (listed or any(mark in text for mark in _LIST_MARKS) or text.count(", ") > 1) and not service_hits(
        text
    )


def _notes(record: TitleChoice) -> set[str | None]:
    return {
        boilerplate_in(line.text)
        for place, line in enumerate(record.card.lines)
        if place != record.line and not line.flags & HIDDEN
    }
