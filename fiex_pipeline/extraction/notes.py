"""What a card says besides its title and prices: stock, sponsorship and its list of specs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import NamedTuple

from fiex_pipeline.extractors.wording import boilerplate_in, boilerplate_kind, service_hits
from fiex_pipeline.model.page import CONTROL, HIDDEN, LINK, SPOKEN
from fiex_pipeline.model.record import TitleChoice

_MANY_CARDS = 4
_LIST_TAGS = ("li", "td", "th", "dd", "dt")
_LIST_MARKS = ":•|·"


class _StockNote(NamedTuple):
    says_in_stock: bool
    text: str
    is_button: bool = False


def read_stock(records: Sequence[TitleChoice]) -> list[bool | None]:
    said = [Counter(_stock_notes(record)) for record in records]
    priced = defaultdict(list)
    for record, notes in zip(records, said, strict=True):
        if record.card.amounts:
            priced[record.card.kind].append(notes)
    may_hide = {record.card.kind for record in records if record.card.may_hide_lines}
    idle = {kind: _idle_notes(alike, kind in may_hide) for kind, alike in priced.items()}
    return [
        _in_stock(notes - idle[record.card.kind] if record.card.amounts else notes)
        for record, notes in zip(records, said, strict=True)
    ]


def _stock_notes(record: TitleChoice) -> Iterator[_StockNote]:
    if record.card.marked_sold_out:
        yield _StockNote(False, "")
    for place, line in enumerate(record.card.lines):
        # An option is about one size or colour.
        if place == record.line or line.flags & HIDDEN or "option" in line.hints:
            continue
        note = boilerplate_in(line.text)
        if note == "sold_out" or (note == "in_stock" and "disabled" not in line.hints):
            yield _StockNote(note == "in_stock", line.text, bool(line.flags & (CONTROL | LINK)))


def _idle_notes(cards: Sequence[Counter[_StockNote]], may_hide: bool) -> Counter[_StockNote]:
    """A "sold out" in every priced card is a badge that a style sheet shows only when it applies."""
    common = reduce(and_, cards)
    can_be_bought = len(cards) > 1 and any(note.says_in_stock for notes in cards for note in notes)
    could_be_badges = len(cards) >= _MANY_CARDS and (may_hide or any(notes != common for notes in cards))
    if all(note.says_in_stock for note in common) or not (can_be_bought or could_be_badges):
        return Counter()
    # Then an "in stock" in every card is the other badge of the pair.
    return Counter(
        {note: count for note, count in common.items() if not (note.says_in_stock and note.is_button)}
    )


def _in_stock(notes: Counter[_StockNote]) -> bool | None:
    """Words outweigh a class, and "sold out" outweighs a button that the template always shows."""
    worded = [note for note in notes if note.text] or list(notes)
    return all(note.says_in_stock for note in worded) if worded else None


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
