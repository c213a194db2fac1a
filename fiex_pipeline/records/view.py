"""A page with its amounts and fields worked out, and quick answers about any range of its runs."""

from bisect import bisect_left
from collections import Counter
from functools import cached_property, lru_cache
from itertools import accumulate

from fiex_pipeline.pages.text import CONTROL, HEADING, HIDDEN, LINK, SPOKEN, Node, PageText
from fiex_pipeline.records.amounts import find_amounts
from fiex_pipeline.records.cues import Role
from fiex_pipeline.records.fields import Field, find_fields
from fiex_pipeline.records.wording import IN_PLACE_OF_A_PRICE, name_score, shape, stock_phrase
from fiex_pipeline.regions.siblings import children_of, kind
from fiex_pipeline.regions.somtree import Item
from fiex_plugins.lexicon import class_hints

_NEVER_A_PRICE = (Role.EXTRA, Role.UPPER)
_SLOT_LEVELS = 3
_PROSE = 25  # characters of other text on both sides put an amount inside a sentence


class PageView:
    def __init__(self, page: PageText) -> None:
        self.page = page
        self.amounts = find_amounts(page)
        self.fields = find_fields(page, self.amounts)
        self._field_runs = [field.run for field in self.fields]
        self._amount_runs = [amount.run for amount in self.amounts]
        self.scores = _TitleScores(page, self.fields)
        self._slots: dict[int, str] = {}
        self._prices_before = [0, *accumulate(self._price_marks())]

    def fields_in(self, item: Item) -> range:
        return range(bisect_left(self._field_runs, item.start), bisect_left(self._field_runs, item.end))

    def amounts_in(self, item: Item) -> slice:
        return slice(bisect_left(self._amount_runs, item.start), bisect_left(self._amount_runs, item.end))

    def field_at(self, run: int) -> int:
        return bisect_left(self._field_runs, run + 1) - 1

    def prices_in(self, start: int, end: int) -> int:
        """How many prices, or notes that there is none to pay, lie in these runs."""
        return self._prices_before[end] - self._prices_before[start]

    def best_field(self, item: Item) -> int | None:
        """The item's likeliest title."""
        return max(self.fields_in(item), key=self.scores.__getitem__, default=None)

    def slot(self, field: Field) -> str:
        """The kind of element that holds a field, with the kinds above it."""
        nodes = self.page.nodes
        if not nodes:
            return ""
        if field.node not in self._slots:
            node = nodes[field.node]
            slot = kind(node.tag, node.classes)
            for _ in range(_SLOT_LEVELS):
                node = nodes[max(node.parent, 0)]
                slot = f"{kind(node.tag, node.classes)} {slot}"
                if "." in slot:  # tags alone say little, so with no class the path goes on upwards
                    break
            self._slots[field.node] = slot
        return self._slots[field.node]

    @cached_property
    def families(self) -> dict[int, list[int]]:
        """The children of each element that holds several prices, and of those children."""
        nodes, families = self.page.nodes, {}
        waiting = [0] if nodes else []
        while waiting:
            parent = waiting.pop()
            families[parent] = children = children_of(nodes, parent)
            if self.prices_in(nodes[parent].start, nodes[parent].end) > 1:
                waiting += children
        return {parent: families[parent] for parent in sorted(families) if len(families[parent]) > 1}

    def _price_marks(self) -> list[int]:
        runs = self.page.runs
        notes = {text for text in {run.text for run in runs} if stock_phrase(text) in IN_PLACE_OF_A_PRICE}
        marks = [int(run.text in notes) for run in runs]
        for amount in self.amounts:
            tail = len(runs[amount.last_run].text) - amount.end
            if amount.role not in _NEVER_A_PRICE and not (amount.start > _PROSE and tail > 3 * _PROSE):
                marks[amount.run] = 1
        return marks


class _TitleScores(dict[int, float]):
    """How much each field looks like a title. Most are far from any price, and are never asked about."""

    def __init__(self, page: PageText, fields: list[Field]) -> None:
        self._nodes, self._fields = page.nodes, fields
        self._described = {found.get("alt") or found.get("title") for found in page.attributes.values()}
        self._repeats = Counter(map(shape, [field.name for field in fields]))

    def __missing__(self, place: int) -> float:
        field, nodes = self._fields[place], self._nodes
        if score := name_score(field.name) or _numeric_name_score(field, nodes):
            weight = max(0.4, 1.1 - 0.05 * max(2, self._repeats[shape(field.name)]))
            if nodes:
                node = nodes[field.node]
                weight *= _markup_weight(field.flags, node.classes, nodes[max(node.parent, 0)].classes)
                weight *= 1.25 if field.name in self._described else 1
            score *= weight
        self[place] = score
        return score


def _numeric_name_score(field: Field, nodes: list[Node]) -> float:
    """A link that is marked as a title is a name even without letters: "1984"."""
    if not (field.flags & LINK and len(field.name) > 2 and field.name[0].isdigit()):
        return 0.0
    return 0.5 if field.flags & HEADING or "title" in class_hints(nodes[field.node].classes) else 0.0


@lru_cache(maxsize=20_000)
def _markup_weight(flags: int, classes: str, parent_classes: str) -> float:
    own = class_hints(classes)
    hints = own if not own.isdisjoint(("title", "blurb", "price")) else class_hints(parent_classes)
    weight = 0.8 * (1.2 if flags & LINK else 1) * (1.25 if flags & HEADING else 1)
    if not hints.isdisjoint(("blurb", "price")):
        weight *= 0.8
    elif "title" in hints:
        weight *= 1.25
    return weight * (0.4 if flags & (CONTROL | SPOKEN) else 1) * (0.7 if flags & HIDDEN else 1)
