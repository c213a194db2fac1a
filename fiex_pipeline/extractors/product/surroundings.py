"""What the markup around an amount says of it, seen from the product's title."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fiex_pipeline.extractors.landmarks import part_hints, phrase_kinds
from fiex_pipeline.extractors.product.layout import Layout
from fiex_pipeline.extractors.product.names import SAME_NAME, likeness
from fiex_pipeline.extractors.product.titles import TitleCandidate
from fiex_pipeline.extractors.wording import name_score
from fiex_pipeline.model.page import HEADING, LINK, Element, TextNode
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.regions.siblings import children_of
from fiex_plugins.lexicon import class_hints

_SMALL = 8  # text nodes: an element this small is about the amount in it
_TEASER = 25  # text nodes
_REFERRAL_REACH = 6  # text nodes
_SWATCH_TAGS = ("li", "label", "button", "a", "div")
_CHOICE_MARKS = ("aria-checked", "aria-selected", "aria-pressed", "aria-current")


class Placement(NamedTuple):
    level: int = 0  # how far above the title the two meet in the tree
    near: frozenset[str] = frozenset()  # what the small elements around it are called
    above: frozenset[str] = frozenset()  # and all those that do not hold the title
    is_in_a_price: bool = False
    has_itemprop: bool = False
    is_chosen: bool | None = None  # whether its option is. None where it is in no option.
    is_in_a_teaser: bool = False
    has_another_heading: bool = False
    has_a_named_link: bool = False
    has_the_name: bool = False

    @property
    def is_in_a_cart_or_filter(self) -> bool:
        return not self.above.isdisjoint(("cart", "filter"))

    @property
    def is_apart(self) -> bool:
        """Whether it is plainly about something other than the page's product."""
        return self.is_in_a_teaser or self.is_in_a_cart_or_filter or "related" in self.above


class Surroundings:
    def __init__(self, layout: Layout, title: TitleCandidate) -> None:
        self.layout, self.title = layout, title
        self._above_title = {index: level for level, (index, _) in enumerate(layout.ancestors(title.element))}
        self._radios = [
            one for one in layout.page.empty_elements if one.attributes.get("type") in ("radio", "checkbox")
        ]

    def of(self, place: int) -> Placement:
        branch, level = self._branch(place)
        small = [one for _, one in branch[:4] if one.end - one.start <= _SMALL]
        near = frozenset[str]().union(*map(part_hints, small))
        placement = Placement(
            level,
            near,
            near.union(*(part_hints(one) for _, one in branch)),
            any("price" in class_hints(f"{one.classes} {one.attributes.get('id', '')}") for one in small),
            any(one.attributes.get("itemprop") in ("price", "lowPrice") for one in small),
            self._is_chosen(branch),
        )
        if "cart" in placement.above and self._is_in_the_order_form(branch):
            placement = placement._replace(above=placement.above - {"cart"})
        return self._with_other_names(placement, branch, place)

    def _is_in_the_order_form(self, branch: Sequence[tuple[int, Element]]) -> bool:
        """Whether what is named after the cart follows the title, and holds the button that adds to it."""
        part = next(one for _, one in reversed(branch) if "cart" in part_hints(one))
        is_next = 0 <= part.start - self.title.end <= _TEASER
        return is_next and bool(self.layout.said_between("buy_button", part.start, part.end))

    def _branch(self, place: int) -> tuple[list[tuple[int, Element]], int]:
        """The elements above a text node that do not hold the title, and how far above it the two meet."""
        apart: list[tuple[int, Element]] = []
        for index, element in self.layout.ancestors(self.layout.page.text_nodes[place].element):
            if index in self._above_title:
                return apart, self._above_title[index]
            apart.append((index, element))
        return apart, len(self._above_title)

    def _is_chosen(self, branch: Sequence[tuple[int, Element]]) -> bool | None:
        for index, element in branch[:5]:
            found = element.attributes
            if element.tag == "option":
                return "selected" in found
            if element.end - element.start > _TEASER:
                break
            if mark := next((found[name] for name in _CHOICE_MARKS if name in found), None):
                return mark != "false"
            label = found.get("for") if element.tag == "label" else None
            inputs = [
                one.attributes
                for one in self._radios
                if index <= one.parent <= element.last or (label and one.attributes.get("id") == label)
            ]
            if len(inputs) == 1:
                return "checked" in inputs[0]
            if len(marked := self._marked_siblings(element)) == 1:
                return marked[0] == index
        return None

    def _marked_siblings(self, element: Element) -> list[int]:
        """Of a row of priced swatches, those whose class says that they are chosen."""
        elements = self.layout.page.elements
        parent = elements[element.parent]
        if element.tag not in _SWATCH_TAGS or parent.end - parent.start > 2 * _TEASER:
            return []
        row = [at for at in children_of(elements, element.parent) if elements[at].tag == element.tag]
        row = [at for at in row if self.layout.view.prices_in(elements[at].start, elements[at].end)]
        return [at for at in row if "chosen" in part_hints(elements[at])] if len(row) > 1 else []

    def _is_heading(self, node: TextNode) -> bool:
        element = self.layout.page.elements[node.element]
        is_product_name = "title" in class_hints(element.classes) and "product" in part_hints(element)
        return bool(node.flags & HEADING) or is_product_name

    def _with_other_names(
        self, placement: Placement, branch: Sequence[tuple[int, Element]], place: int
    ) -> Placement:
        """A small part of the page with a price and a name of its own is about something else."""
        small = [pair for pair in branch if pair[1].end - pair[1].start <= _TEASER]
        page = self.layout.page
        index, holder = small[-1] if small else (0, None)
        names = [
            node
            for node in (page.text_nodes[holder.start : holder.end] if holder else ())
            if (node.flags & LINK or self._is_heading(node))
            and name_score(node.text) >= 0.5
            and not phrase_kinds(node.text) - ({"buy_button"} if node.flags & HEADING else set())
        ]
        if not holder or any(likeness(node.text, self.title.text) > SAME_NAME for node in names):
            return placement._replace(has_the_name=bool(names))
        inside = page.elements[index : holder.last + 1] if names else []
        links = Counter(filter(None, map(link_of, inside)))
        pictures = (one for one in inside if one.tag == "img" and one.flags & LINK)
        # A teaser links its picture and its name to one place, or holds both in one link.
        is_teaser = any(pictures) and (len(links) == 1 or max(links.values(), default=0) > 1)
        has_linked_heading = any(node.flags & LINK and node.flags & HEADING for node in names)
        has_a_named_link = bool(links) and any(node.flags & LINK for node in names)
        return placement._replace(
            is_in_a_teaser=is_teaser
            or has_linked_heading
            or (has_a_named_link and self._follows_a_referral(place)),
            has_another_heading=any(map(self._is_heading, names)),
            has_a_named_link=has_a_named_link,
        )

    def _follows_a_referral(self, place: int) -> bool:
        """As in "Discontinued. Try instead:", after which a bare link and a price are another product's."""
        before = self.layout.page.text_nodes[max(self.title.end, place - _REFERRAL_REACH) : place]
        return any("referral" in phrase_kinds(node.text) for node in before)
