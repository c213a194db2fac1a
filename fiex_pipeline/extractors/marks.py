"""What a card's markup says of its lines and of its state, by the web's conventions."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.model.page import CONTROL, Element
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import names_of
from fiex_plugins.lexicon import class_hints

_MOST_WRAPPERS = 12
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+")


def control_state(elements: Sequence[Element], index: int) -> frozenset[str]:
    """Whether a text is a list's "option", or the label of a "disabled" button."""
    while index > 0 and (element := elements[index]).flags & CONTROL:
        if element.tag == "option":
            return frozenset({"option"})
        if "disabled" in element.attributes or element.attributes.get("aria-disabled") == "true":
            return frozenset({"disabled"})
        index = element.parent
    return frozenset()


def is_marked_sold_out(view: PageView, item: Item) -> bool:
    elements, amounts = view.page.elements, view.amounts[view.amounts_in(item)]
    index = view.page.text_nodes[amounts[0].first_text].element if amounts else item.first
    while index >= item.first > 0:
        if "sold_out" in class_hints(elements[index].classes):
            return True
        index = elements[index].parent
    return False


def line_hints(elements: Sequence[Element], field: Field) -> tuple[frozenset[str], frozenset[str]]:
    """What the markup calls the elements that hold this text alone, and the first that holds more."""
    own, element = frozenset[str](), elements[field.element]
    for _ in range(_MOST_WRAPPERS):
        own |= _element_hints(element)
        element = elements[max(element.parent, 0)]
        if element.start < field.first_text or element.end > field.end:
            break
    return own, _element_hints(element)


def _element_hints(element: Element) -> frozenset[str]:
    hints = _name_hints(element.classes) | _name_hints(names_of(element)[len(element.classes) :])
    return hints | {"bold"} if element.tag in ("b", "strong") else hints


@lru_cache(maxsize=20_000)
def _name_hints(classes: str) -> frozenset[str]:
    """ "seller__name" marks a byline and no title. "category-card__title" could mark either."""
    hints = class_hints(classes)
    if not {"title", "byline"} <= hints:
        return hints
    if "product_name" in hints:
        return hints - {"byline"}
    words = map(class_hints, _CLASS_WORD.findall(classes))
    is_byline = any({"title", "byline"} <= one | following for one, following in pairwise(words))
    return hints - ({"title"} if is_byline else {"title", "byline"})
