"""Tells a page's listing from the recommendations beside it, which change from one visit to the next.

The evidence is mostly the page's structure, so the heading may be in any words.
"""

from collections.abc import Sequence
from functools import cached_property
from math import log
from pathlib import Path
from zlib import crc32

from fiex_pipeline.extractors.landmarks import ancestors, part_hints, phrase_kinds
from fiex_pipeline.model.page import CHROME, HEADING, HIDDEN, Element, PageText
from fiex_pipeline.model.region import Item
from fiex_pipeline.regions.siblings import kind
from fiex_pipeline.scoring import Decision, FeatureSet

_HEADING_REACH = 5  # text nodes before a section's first card
_PATH_LEVELS = 3
_MOST_SECTIONS = 60  # A page with more is a catalogue of shelves.


class _Content:
    """Where a page's own content lies. Its sections share this, so that the page is searched once."""

    def __init__(self, page: PageText) -> None:
        self.page = page

    @cached_property
    def heading(self) -> Element | None:
        return next((one for one in self.page.elements if one.tag == "h1" and not one.flags & HIDDEN), None)

    @cached_property
    def places(self) -> range:
        """The text nodes that are in <main>, from the main heading on."""
        main = next((one for one in self.page.elements if one.tag == "main"), self.page.elements[0])
        return range(max(main.start, self.heading.start if self.heading else 0), main.end)


class Section:
    """Cards that follow one another in one kind of container, with no heading between them."""

    def __init__(
        self, content: _Content, items: list[Item], path: str, text_start: int, others: "list[Section]"
    ) -> None:
        self.page, self.items, self.path, self._all = content.page, items, path, others
        self._content = content
        self._lead = self.page.text_nodes[max(text_start, items[0].start - _HEADING_REACH) : items[0].start]

    @property
    def others(self) -> "list[Section]":
        return [one for one in self._all if one is not self]

    @cached_property
    def name(self) -> str:
        """A digest of its containers, its heading and the page's. Numbers in those do not count."""
        main = self._content.heading
        headings = [*(self.page.text_nodes[main.start : main.end] if main else ()), *self._lead]
        words = "".join(filter(str.isalpha, "".join(node.text for node in headings if node.flags & HEADING)))
        return f"{crc32(ascii((self.path, words)).encode()):08x}"

    @cached_property
    def wrappers(self) -> list[int]:
        """The elements around its cards that hold no other section's."""
        starts = [one.items[0].start for one in self.others]
        around = ancestors(self.page, self.page.elements[self.items[0].first].parent)
        return [
            at for at, element in around if not any(element.start <= start < element.end for start in starts)
        ]

    @cached_property
    def heading_rank(self) -> int:
        """1 to 6 for the heading just before it, and 0 where there is none."""
        for node in reversed(self._lead):
            if node.flags & HEADING and not node.flags & HIDDEN:
                tags = (element.tag for _, element in ancestors(self.page, node.element))
                return next((int(tag[1]) for tag in tags if tag[0] == "h" and tag[1:].isdigit()), 2)
        return 0

    @cached_property
    def has_a_caption(self) -> bool:
        """Whether a few words, and no more, stand before its cards in an element of its own."""
        start = self.page.elements[self.wrappers[-1]].start if self.wrappers else self.items[0].start
        return 0 < self.items[0].start - start <= 3 and self.heading_rank != 1

    @cached_property
    def is_called_related(self) -> bool:
        return any("related" in phrase_kinds(node.text) for node in self._lead)

    @cached_property
    def is_marked_related(self) -> bool:
        return any("related" in part_hints(self.page.elements[at]) for at in self.wrappers)

    @cached_property
    def is_outside_the_content(self) -> bool:
        """Whether it is in a side bar, outside <main> or above the main heading, as a menu's products are."""
        first = self.items[0]
        return bool(self.page.elements[first.first].flags & CHROME) or first.start not in self._content.places

    @cached_property
    def like_cards(self) -> int:
        """How many cards the page has in such containers."""
        return sum(len(one.items) for one in self._all if one.path == self.path)


features = FeatureSet[Section]()
RECOMMENDED = Decision(Path(__file__).with_name("recommended.weights.json"), features, "yes or no")


def _plain_others(section: Section) -> list[Section]:
    return [one for one in section.others if not one.is_called_related and not one.is_marked_related]


@features.number("Its heading calls it related or recommended, and another's does not.", sign=1)
def called_related(section: Section) -> bool:
    return section.is_called_related and bool(_plain_others(section))


@features.number("Its markup says that it is a carousel or related, and another's does not.", sign=1)
def marked_related(section: Section) -> bool:
    return section.is_marked_related and bool(_plain_others(section))


# The labels count most recommendations as optional, so training would weigh these two too lightly.
@features.number("It is called or marked so, beside a grid that has no caption.", fixed=2.0)
def related_beside_a_plain_grid(section: Section) -> bool:
    return (section.is_called_related or section.is_marked_related) and bool(_uncaptioned_others(section))


@features.number("It is outside the page's content, which has as many cards.", fixed=3.0)
def outside_the_content(section: Section) -> bool:
    inside = sum(len(one.items) for one in section.others if not one.is_outside_the_content)
    return section.is_outside_the_content and inside >= len(section.items)


def _is_captioned(section: Section) -> bool:
    return section.has_a_caption or section.heading_rank > 1


def _uncaptioned_others(section: Section) -> list[Section]:
    return [one for one in _plain_others(section) if not _is_captioned(one) and len(one.items) > 1]


@features.number("It has a caption of its own, beside a section as large that has none.", sign=1)
def captioned_beside_a_larger_section(section: Section) -> bool:
    others = _uncaptioned_others(section)
    return _is_captioned(section) and any(one.like_cards >= section.like_cards for one in others)


@features.number("It has a caption of its own, and another section has the page's heading.", sign=1)
def captioned_beside_the_main_section(section: Section) -> bool:
    return _is_captioned(section) and any(one.heading_rank == 1 for one in _uncaptioned_others(section))


@features.number("It has a caption of its own, and comes after a section that has none.", sign=1)
def captioned_after_a_plain_section(section: Section) -> bool:
    others = _uncaptioned_others(section)
    return _is_captioned(section) and any(one.items[0] < section.items[0] for one in others)


@features.number("It stands under the page's own heading.", sign=-1)
def under_the_main_heading(section: Section) -> bool:
    return section.heading_rank == 1


@features.number("Another section has the same containers and rank of heading, as shelves do.", sign=-1)
def one_of_like_shelves(section: Section) -> bool:
    return any((one.path, one.heading_rank) == (section.path, section.heading_rank) for one in section.others)


@features.number("The share of the page's cards that are in such containers.", sign=-1)
def share_of_the_page(section: Section) -> float:
    return section.like_cards / sum(len(one.items) for one in (section, *section.others))


@features.number("It has many cards.", sign=-1)
def size(section: Section) -> float:
    return log(max(len(section.items) / 8, 1))


@features.number("It has one card, as an advert among the offers does.", sign=-1)
def single_card(section: Section) -> bool:
    return len(section.items) == 1


def _is_in_a_tile(page: PageText, heading: int, card: Element) -> bool:
    """An advert in a cell of the grid has a heading too, and starts no section."""
    siblings = (one for _, one in ancestors(page, heading) if one.parent == card.parent)
    return any(
        one.end - one.start > 1 and kind(one.tag, one.classes) == kind(card.tag, card.classes)
        for one in siblings
    )


def sections_of(page: PageText, items: Sequence[Item]) -> list[Section]:
    """The items are the page's offers, in order."""
    paths: dict[int, str] = {}
    sections: list[Section] = []
    content, end = _Content(page), 0
    for item in items:
        parent = page.elements[item.first].parent
        if parent not in paths:
            above = [element for _, element in ancestors(page, parent)][:_PATH_LEVELS]
            paths[parent] = " ".join(kind(element.tag, element.classes) for element in above)
        headings = (node for node in page.text_nodes[end : item.start] if node.flags & HEADING)
        is_headed = any(not _is_in_a_tile(page, node.element, page.elements[item.first]) for node in headings)
        if sections and sections[-1].path == paths[parent] and not is_headed:
            sections[-1].items.append(item)
        else:
            sections.append(Section(content, [item], paths[parent], end, sections))
        end = item.end
    return sections


def are_compared(sections: Sequence[Section]) -> bool:
    return 1 < len(sections) <= _MOST_SECTIONS


def recommended_items(sections: Sequence[Section]) -> set[Item]:
    """Never all of them: the section that is least like a recommendation is the listing."""
    if not are_compared(sections):
        return set()
    scores = RECOMMENDED.scores(sections).tolist()
    least = max(0.0, min(scores))
    return {item for one, score in zip(sections, scores, strict=True) if score > least for item in one.items}
