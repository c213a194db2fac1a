"""Which line of a collection's cards is the brand's."""

from collections import defaultdict
from collections.abc import Sequence, Set
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from fiex_pipeline.labelling.brands.names import brand_words, may_be_a_name, name_key, well_known
from fiex_pipeline.labelling.drafts import TitleDraft
from fiex_pipeline.labelling.hand_set import Marks, hand_set
from fiex_pipeline.labelling.surroundings import OtherLine

DATA = "<data>"  # the slot of what the page's data states, which at times is only the shop's name

BRAND_LINE = hand_set(
    Path(__file__).with_name("line.weights.json"),
    {
        "start": (-2.5, "Where every score starts."),
        "is_data": (4.5, "It is the brand that the page's data states."),
        "class_says_brand": (4.5, "The line's class says brand."),
        "labelled_as_brand": (6.0, "The share of its lines after a label such as “Brand”."),
        "share_known": (5.0, "The share of its names that are known brands."),
        "share_in_title": (1.0, "The share of its names that their titles hold."),
        "share_opening_title": (1.0, "The share of its names that open their titles."),
        "share_agreeing": (3.0, "The share that are the known brand in their title."),
        "share_contradicting": (-8.0, "The share whose title has another known brand."),
        "never_varies": (-1.0, "Every card has the same name in it."),
    },
)
_FEW = 3


class _Entry(NamedTuple):
    """One card's line in a slot. Names are compared by their keys."""

    row: int
    line: OtherLine
    name: str
    title: str
    title_brand: str


def brand_lines(
    drafts: Sequence[TitleDraft], title_brands: Sequence[str], listed: Set[str]
) -> list[OtherLine | None]:
    """Each card's brand line. `title_brands` has the key of each title's known brand, or is empty there."""
    slots: dict[str, list[_Entry]] = defaultdict(list)
    for row, (draft, brand) in enumerate(zip(drafts, title_brands, strict=True)):
        stated = [OtherLine(draft.around.stated_brand, DATA)] if draft.around.stated_brand else []
        for line in (*draft.around.lines, *stated):
            if may_be_a_name(line.text):
                slots[line.slot].append(_Entry(row, line, name_key(line.text), name_key(draft.title), brand))
    features = [_features(slot, entries, listed) for slot, entries in slots.items()]
    scores = dict(zip(slots, BRAND_LINE.scores(features).tolist(), strict=True))
    found: dict[int, OtherLine] = {}
    for slot in sorted((slot for slot in slots if scores[slot] > 0), key=scores.__getitem__):
        found |= {entry.row: entry.line for entry in slots[slot]}
    return [found.get(row) for row in range(len(drafts))]


def _features(slot: str, entries: list[_Entry], listed: Set[str]) -> Marks:
    names = {entry.name for entry in entries}
    branded = [entry for entry in entries if entry.title_brand]
    own_class = slot.lower().rpartition(" ")[2]
    known = sum(name in listed or name in well_known().spellings for name in names)
    return {
        "is_data": slot == DATA,
        "class_says_brand": any(word in own_class for word in brand_words("classes")),
        "labelled_as_brand": fmean(name_key(e.line.before[:30]) in brand_words("labels") for e in entries),
        "share_known": min(1.0, 2 * known / (len(names) + 1)),
        "share_in_title": _share([e.name in e.title for e in entries]),
        "share_opening_title": _share([e.title.startswith(e.name) for e in entries]),
        "share_agreeing": _share([e.name == e.title_brand for e in branded]),
        "share_contradicting": _share(
            [e.title_brand not in e.name and e.name not in e.title for e in branded]
        ),
        "never_varies": len(names) == 1 and len(entries) >= _FEW,
    }


def _share(answers: list[bool]) -> float:
    """Shrunk towards none where there are few."""
    return sum(answers) / (len(answers) + 1)
