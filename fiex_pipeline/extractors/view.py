"""A page with its amounts and fields worked out, and quick answers about any range of its text nodes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate

from fiex_pipeline.extractors.fields import Field, find_fields
from fiex_pipeline.extractors.first_look import IDEAL_NAME, FirstLook, first_impression
from fiex_pipeline.extractors.outline import Outline
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_kind, name_score, shape
from fiex_pipeline.model.page import HEADING, LINK, Element, PageText
from fiex_pipeline.model.region import Item, Region
from fiex_pipeline.pages.attributes import caption_of
from fiex_pipeline.prices.amounts import find_amounts
from fiex_pipeline.regions.siblings import children_of, kind
from fiex_plugins.lexicon import class_hints

_NO_TITLE = ("blurb", "byline", "price")
_SLOT_LEVELS = 3
_MOST_REPEATS = 12
_Context = tuple[int, bool, bool, bool, int]  # what a `FirstLook` has besides its text
_PROSE = 25  # characters of other text on both sides put an amount inside a sentence


class PageView:
    def __init__(
        self, page: PageText, regions: Sequence[Region] | None = None, outline: Outline | None = None
    ) -> None:
        self.page = page
        self.outline = outline or Outline(page)
        self.regions = regions  # None where they have not been looked for
        self.whole = Item(0, len(page.elements) - 1, 0, len(page.text_nodes))
        self.amounts = find_amounts(page)
        self.fields = find_fields(page, self.amounts)
        self._field_starts = [field.first_text for field in self.fields]
        self._amount_starts = [amount.first_text for amount in self.amounts]
        self.scores = _TitleScores(page, self.fields)
        self._slots: dict[int, str] = {}
        self._prices_before = [0, *accumulate(self._price_marks())]

    def fields_in(self, item: Item) -> range:
        return range(bisect_left(self._field_starts, item.start), bisect_left(self._field_starts, item.end))

    def amounts_in(self, item: Item) -> slice:
        return slice(bisect_left(self._amount_starts, item.start), bisect_left(self._amount_starts, item.end))

    def field_at(self, text_node: int) -> int:
        return bisect_left(self._field_starts, text_node + 1) - 1

    def prices_in(self, start: int, end: int) -> int:
        """How many prices, or notes that there is none to pay, lie in these text nodes."""
        return self._prices_before[end] - self._prices_before[start]

    def has_prices_beyond(self, items: Sequence[Item], are_offers: bool) -> bool:
        """Whether offers may lie outside these items, as when a carousel stands beside irregular markup."""
        inside = sum(self.prices_in(item.start, item.end) for item in items)
        elsewhere = max(
            len(self.amounts) - sum(len(self.amounts[self.amounts_in(item)]) for item in items),
            self.prices_in(0, len(self.page.text_nodes)) - inside,
        )
        return elsewhere > (max(8, 3 * inside) if are_offers else 0)

    def best_field(self, item: Item) -> int | None:
        """The item's likeliest title."""
        return max(self.fields_in(item), key=self.scores.__getitem__, default=None)

    def slot(self, field: Field) -> str:
        """The kind of element that holds a field, with the kinds above it."""
        elements = self.page.elements
        if not elements:
            return ""
        if field.element not in self._slots:
            element = elements[field.element]
            if element.tag == "option":  # Its group and its class say nothing of what it holds.
                return element.tag
            slot = kind(element.tag, element.classes)
            for _ in range(_SLOT_LEVELS):
                element = elements[max(element.parent, 0)]
                slot = f"{kind(element.tag, element.classes)} {slot}"
                if "." in slot:  # tags alone say little, so with no class the path goes on upwards
                    break
            self._slots[field.element] = slot
        return self._slots[field.element]

    @cached_property
    def links_a_style_sheet(self) -> bool:
        links = (one for one in self.page.empty_elements if one.tag == "link")
        return any("stylesheet" in one.attributes.get("rel", "").lower() for one in links)

    @cached_property
    def families(self) -> dict[int, list[int]]:
        """The children of each element that holds several prices, and of those children."""
        elements, families = self.page.elements, {}
        waiting = [0] if elements else []
        while waiting:
            parent = waiting.pop()
            families[parent] = children = children_of(elements, parent)
            if self.prices_in(elements[parent].start, elements[parent].end) > 1:
                waiting += children
        return {parent: families[parent] for parent in sorted(families) if len(families[parent]) > 1}

    def _price_marks(self) -> list[int]:
        text_nodes = self.page.text_nodes
        notes = {
            text
            for text in {text_node.text for text_node in text_nodes}
            if boilerplate_kind(text) in IN_PLACE_OF_A_PRICE
        }
        marks = [int(text_node.text in notes) for text_node in text_nodes]
        for amount in self.amounts:
            tail = len(text_nodes[amount.last_text].text) - amount.end
            if not amount.role.is_aside and not (amount.start > _PROSE and tail > 3 * _PROSE):
                marks[amount.first_text] = 1
        return marks


class _TitleScores(dict[int, float]):
    """How much each field looks like a title. Most are far from any price, and are never asked about."""

    def __init__(self, page: PageText, fields: list[Field]) -> None:
        self._elements, self._fields = page.elements, fields
        self._described = set(map(caption_of, page.elements))
        self._repeats = Counter(map(shape, [field.name for field in fields]))

    def __missing__(self, place: int) -> float:
        field = self._fields[place]
        if score := name_score(field.name) or _numeric_name_score(field, self._elements):
            score *= _weight_of_context(self._context(field))
        self[place] = score
        return score

    def first_look(self, place: int) -> FirstLook:
        return FirstLook(self._fields[place].name, *self._context(self._fields[place]))

    def _context(self, field: Field) -> _Context:
        marks = False, False
        if elements := self._elements:
            element = elements[field.element]
            marks = _class_marks(element.classes, elements[max(element.parent, 0)].classes)
        repeats = min(max(self._repeats[shape(field.name)] - 2, 0), _MOST_REPEATS)
        return field.flags, *marks, field.name in self._described, repeats


def _numeric_name_score(field: Field, elements: list[Element]) -> float:
    """A link or a heading may be a name with no letters, or only a cue: "1984", "Gift card $50"."""
    if field.flags & (LINK | HEADING) and field.name != field.text and " " in field.name:
        return 0.05
    if not (field.flags & (LINK | HEADING) and len(field.name) > 2 and field.name[0].isdigit()):
        return 0.0
    return 0.5 if field.flags & HEADING or "title" in class_hints(elements[field.element].classes) else 0.05


@lru_cache(maxsize=20_000)
def _class_marks(classes: str, parent_classes: str) -> tuple[bool, bool]:
    """Whether the markup calls a text a title, and whether it calls it something else."""
    own = class_hints(classes)
    hints = own if not own.isdisjoint(("title", *_NO_TITLE)) else class_hints(parent_classes)
    is_other = not hints.isdisjoint(_NO_TITLE)
    return "title" in hints and not is_other, is_other


@cache
def _weight_of_context(context: _Context) -> float:
    return first_impression(FirstLook(IDEAL_NAME, *context))
