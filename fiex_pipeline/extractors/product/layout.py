"""Where things lie in a page that may be about one product: other products, buttons and set phrases."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from fiex_pipeline.extractors.landmarks import ancestors, is_phrase, part_hints, phrase_kinds
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_in
from fiex_pipeline.model.page import CHROME, CONTROL, HIDDEN, LINK, Element
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.pages.offer_words import is_word, word_pattern
from fiex_plugins.text import fold

_LONGEST_LABEL = 60
_LONGEST_BUTTON = 32
_NOTICE_REACH = 20  # text nodes


class Layout:
    """Places are indices of text nodes."""

    def __init__(self, view: PageView, items: Sequence[Item]) -> None:
        """`items` are the parts of the page that may be cards."""
        self.view, self.page = view, view.page
        self.items = [item for item in items if item != view.whole]
        self.teasers = [item for item in self.items if self._leads_elsewhere(item)]
        self.in_item, self.in_teaser = self._marked(self.items), self._marked(self.teasers)

    def ancestors(self, index: int) -> Iterator[tuple[int, Element]]:
        return ancestors(self.page, index)

    @cached_property
    def said(self) -> dict[str, list[int]]:
        """Where each kind of set phrase is shown, outside menus and other products' teasers."""
        places = defaultdict(list)
        for place, node in enumerate(self.page.text_nodes):
            if node.flags & (HIDDEN | CHROME) or self.in_teaser[place] or len(node.text) > _LONGEST_LABEL:
                continue
            kinds = phrase_kinds(node.text)
            for kind in kinds:
                if kind != "buy_button" or self._is_button(place):
                    places[kind].append(place)
            note = None if node.flags & LINK or "buy_button" in kinds else boilerplate_in(node.text)
            if note and note in (*IN_PLACE_OF_A_PRICE, "in_stock") and not self._is_an_option(place):
                places[note].append(place)
        return dict(places)

    @cached_property
    def share_in_teasers(self) -> float:
        """Of the text nodes that are shown, menus aside."""
        nodes = zip(self.page.text_nodes, self.in_teaser, strict=False)
        marks = [mark for node, mark in nodes if mark or not node.flags & (HIDDEN | CHROME | LINK)]
        return sum(marks) / max(len(marks), 1)

    def distance(self, place: int, other: int) -> int:
        """In the text nodes that a reader passes, which leaves out what is hidden and a menu's options."""
        return abs(self._shown_before[place] - self._shown_before[other])

    @cached_property
    def _shown_before(self) -> list[int]:
        elements = self.page.elements
        nodes = self.page.text_nodes
        return [
            0,
            *accumulate(not one.flags & HIDDEN and elements[one.element].tag != "option" for one in nodes),
        ]

    def said_between(self, kind: str, start: int, end: int) -> list[int]:
        places = self.said.get(kind, [])
        return places[bisect_left(places, start) : bisect_left(places, end)]

    def has_ended(self, title_place: int) -> bool:
        """Whether a notice near the title says that the sale is over, as on an auction site."""
        near = self.page.text_nodes[max(0, title_place - _NOTICE_REACH) : title_place + _NOTICE_REACH // 4]
        shown = (
            node.text
            for node in near
            if not node.flags & (HIDDEN | LINK) and len(node.text) < 2 * _LONGEST_LABEL
        )
        notices = ((text, word_pattern("ended").match(fold(text))) for text in shown)
        return any(found and (" " in found[0] or is_word(text, "ended")) for text, found in notices)

    def _is_an_option(self, place: int) -> bool:
        """One size may be sold out, and a filter may be called "In stock"."""
        if self.page.text_nodes[place].text.endswith(")"):  # a filter's count
            return True
        above = islice(self.ancestors(self.page.text_nodes[place].element), 4)
        return any(one.tag in ("option", "label") or "filter" in part_hints(one) for _, one in above)

    def _is_button(self, place: int) -> bool:
        node = self.page.text_nodes[place]
        is_pressed = node.flags & CONTROL and len(node.text) < _LONGEST_BUTTON
        return bool(is_pressed) or is_phrase(node.text, "buy_button")

    def _leads_elsewhere(self, item: Item) -> bool:
        """Whether an item's name or picture is a link, as a teaser's is and a buy box's is not."""
        elements = self.page.elements
        inside = elements[item.first : item.last + 1]
        if any(one.tag == "h1" and not one.flags & LINK for one in inside):
            return False
        links = [link for link in map(link_of, inside) if link]
        stays = bool(links) and all(link.startswith("?") for link in links)
        if stays and not any(one.tag == "img" for one in inside):  # a tile that chooses a variant
            return False
        own = self.page.title
        texts = (node.text for node in self.page.text_nodes[item.start : item.end] if not node.flags & LINK)
        if any(2 * len(text) > len(own) and text in own for text in texts):
            return False
        title = self.view.best_field(item)
        if title is not None and self.view.fields[title].flags & LINK:
            return True
        return any(one.tag == "img" and one.flags & LINK for one in inside) and bool(links)

    def _marked(self, items: Sequence[Item]) -> bytearray:
        marks = bytearray(len(self.page.text_nodes) + 1)
        for item in items:
            marks[item.start : item.end] = b"\1" * (item.end - item.start)
        return marks
