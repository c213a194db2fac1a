"""Cuts a card or a stretch out of its page, with the links, image and ids that belong to it."""

import re
from collections import Counter
from collections.abc import Sequence

from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import is_cut_short, words_of
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CHROME, CONTROL, HIDDEN, LINK, STRUCK, Element, PageText, tidy
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import caption_of, image_of, link_of, product_id_of
from fiex_pipeline.pages.microdata import read_microdata
from fiex_plugins.lexicon import class_hints

_LINK_LEVELS = 12
_NAMING_ATTRIBUTES = frozenset(
    {"id", "itemprop", "data-testid", "data-test-id", "data-test", "data-qa", "data-cy", "data-automation-id"}
)
_CAPTION_ENDINGS = ("alt", "title", "label", "name", "content", "tooltip")  # of an attribute's name
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif)(?:\?|$)", re.IGNORECASE)
_BADGE_FILE = re.compile(r"\.(?:svg|gif)(?:\?|$)", re.IGNORECASE)


def cut_card(view: PageView, item: Item, kind: str) -> Card:
    page = view.page
    # What hides a whole card, such as a tab, does not hide its price from its title.
    mask = ~(page.elements[item.first].flags & (HIDDEN | CHROME | STRUCK))
    places = view.fields_in(item)
    lines = [_line(view, place, mask) for place in places]
    amounts = [_moved(view, amount, places.start, mask) for amount in view.amounts[view.amounts_in(item)]]
    marked = [element for element in page.elements[item.first : item.last + 1] if element.attributes]
    picture = _picture(marked, max(lines, key=lambda line: line.score).name if lines else "")
    alts = [caption_of(element) for element in marked if element.tag == "img"]
    return Card(
        kind,
        lines,
        amounts,
        link=_main_link(page, marked, picture) or _link_above(page, item.first),
        image=image_of(picture) if picture else None,
        product_id=next(filter(None, map(product_id_of, marked)), None),
        stated=read_microdata(page, item),
        element=item.first,
        captions=_captions(marked) if any(is_cut_short(line.text) for line in lines) else (),
        picture_caption=max(alts, key=len, default=""),
        marked_sold_out=_is_marked_sold_out(view, item),
    )


def cut_stretch(view: PageView, without: Sequence[Item]) -> Card:
    """The page's text outside the given items."""
    left_out = {place for item in without for place in view.fields_in(item)}
    kept = [place for place in range(len(view.fields)) if place not in left_out]
    line_of = {place: line for line, place in enumerate(kept)}
    placed = (_moved(view, amount, 0, -1) for amount in view.amounts)
    amounts = [
        amount._replace(first_text=line_of[amount.first_text], last_text=line_of[amount.last_text])
        for amount in placed
        if amount.first_text in line_of and amount.last_text in line_of
    ]
    return Card("", [_line(view, place, -1) for place in kept], amounts)


def _line(view: PageView, place: int, mask: int) -> Line:
    field, score, page = view.fields[place], view.scores[place], view.page
    flags = field.flags & mask
    if not score or not page.elements:
        state = _control_state(page.elements, field.element) if flags & CONTROL else frozenset()
        return Line(field.text, field.name, score, "", flags, field.starts_line, None, field.element, state)
    link = _link_above(page, page.text_nodes[field.first_text].element) if flags & LINK else None
    hints, outer = _hints(page.elements, field)
    if flags & CONTROL:
        hints |= _control_state(page.elements, field.element)
    slot = view.slot(field)
    return Line(
        field.text, field.name, score, slot, flags, field.starts_line, link, field.element, hints, outer
    )


def _control_state(elements: Sequence[Element], index: int) -> frozenset[str]:
    """Whether a text is a list's "option", or the label of a "disabled" button."""
    while index > 0 and (element := elements[index]).flags & CONTROL:
        if element.tag == "option":
            return frozenset({"option"})
        if "disabled" in element.attributes or element.attributes.get("aria-disabled") == "true":
            return frozenset({"disabled"})
        index = element.parent
    return frozenset()


def _is_marked_sold_out(view: PageView, item: Item) -> bool:
    elements, amounts = view.page.elements, view.amounts[view.amounts_in(item)]
    index = view.page.text_nodes[amounts[0].first_text].element if amounts else item.first
    while index >= item.first > 0:
        if "sold_out" in class_hints(elements[index].classes):
            return True
        index = elements[index].parent
    return False


def _hints(elements: Sequence[Element], field: Field) -> tuple[frozenset[str], frozenset[str]]:
    """What the markup calls the elements that hold this text alone, and the first that holds more."""
    own, element = frozenset[str](), elements[field.element]
    for _ in range(_LINK_LEVELS):
        own |= _element_hints(element)
        element = elements[max(element.parent, 0)]
        if element.start < field.first_text or element.end > field.end:
            break
    return own, _element_hints(element)


def _element_hints(element: Element) -> frozenset[str]:
    hints = class_hints(element.classes)
    for name in _NAMING_ATTRIBUTES.intersection(element.attributes):
        hints |= class_hints(element.attributes[name])
    return hints


def _moved(view: PageView, amount: Amount, origin: int, mask: int) -> Amount:
    first, last = view.field_at(amount.first_text) - origin, view.field_at(amount.last_text) - origin
    return amount._replace(first_text=first, last_text=last, flags=amount.flags & mask)


def _link_above(page: PageText, index: int) -> str | None:
    for _ in range(_LINK_LEVELS):
        element = page.elements[index]
        if element.tag == "a":
            return link_of(element)
        if not element.flags & LINK:
            break
        index = element.parent
    return None


def _main_link(page: PageText, marked: Sequence[Element], picture: Element | None) -> str | None:
    """The link that a card repeats, or that its picture has. One to a larger picture comes last."""
    links = [link for element in marked if "href" in element.attributes and (link := link_of(element))]
    if picture and picture.flags & LINK and (around := _link_above(page, picture.parent)):
        links.append(around)
    counts = Counter(links)
    return max(counts, key=lambda link: (not _PICTURE_FILE.search(link), counts[link]), default=None)


def _picture(elements: Sequence[Element], title: str) -> Element | None:
    """The picture described as the title is, or else the first that is not a badge."""
    pictures = [element for element in elements if element.tag == "img" and image_of(element)]
    if len(pictures) < 2:
        return pictures[0] if pictures else None
    wanted = set(words_of(title))

    def likeness(picture: Element) -> tuple[bool, bool]:
        shared = len(wanted.intersection(words_of(caption_of(picture))))
        return shared > len(wanted) / 2, not _BADGE_FILE.search(image_of(picture) or "")

    return max(pictures, key=likeness)


def _captions(elements: Sequence[Element]) -> tuple[str, ...]:
    found = (
        value
        for element in elements
        for name, value in element.attributes.items()
        if name.endswith(_CAPTION_ENDINGS)
    )
    return tuple(dict.fromkeys(filter(None, map(tidy, found))))
