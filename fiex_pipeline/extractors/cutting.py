"""Cuts a card or a stretch out of its page, with the links, image and ids that belong to it."""

import re
from collections import Counter
from collections.abc import Sequence

from fiex_pipeline.extractors.marks import control_state, is_marked_sold_out, line_hints
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import is_cut_short, words_of
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CHROME, CONTROL, HIDDEN, LINK, STRUCK, Element, PageText, tidy
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import caption_of, image_of, link_of, product_id_of
from fiex_pipeline.pages.microdata import read_microdata

_LINK_LEVELS = 12
_CAPTION_ENDINGS = ("alt", "title", "label", "name", "content", "tooltip")  # of an attribute's name
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif|avif)(?:\?|$)", re.IGNORECASE)
_BADGE_FILE = re.compile(r"\.(?:svg|gif)(?:\?|$)", re.IGNORECASE)


def cut_card(view: PageView, item: Item, kind: str) -> Card:
    page = view.page
    # What hides a whole card, such as a tab, does not hide its price from its title.
    mask = ~(page.elements[item.first].flags & (HIDDEN | CHROME | STRUCK | CONTROL))
    places = view.fields_in(item)
    lines = [_line(view, place, mask) for place in places]
    amounts = [_moved(view, amount, places.start, mask) for amount in view.amounts[view.amounts_in(item)]]
    marked = [element for element in page.elements[item.first : item.last + 1] if element.attributes]
    best = max(lines, key=lambda line: line.score, default=Line("", "", 0.0))
    picture = _picture(marked, best.name)
    alts = [caption_of(element) for element in marked if element.tag == "img"]
    return Card(
        kind,
        lines,
        amounts,
        link=_main_link(page, marked, picture, best.link) or _link_above(page, item.first),
        image=image_of(picture) if picture else None,
        product_id=next(filter(None, map(product_id_of, marked)), None),
        stated=read_microdata(page, item),
        element=item.first,
        captions=_captions(marked) if any(is_cut_short(line.text) for line in lines) else (),
        picture_caption=max(alts, key=len, default=""),
        marked_sold_out=is_marked_sold_out(view, item),
        may_hide_lines=view.links_a_style_sheet,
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
        state = control_state(page.elements, field.element) if flags & CONTROL else frozenset()
        return Line(field.text, field.name, score, "", flags, field.starts_line, None, field.element, state)
    link = _link_above(page, page.text_nodes[field.first_text].element) if flags & LINK else None
    hints, outer = line_hints(page.elements, field)
    if flags & CONTROL:
        hints |= control_state(page.elements, field.element)
    slot = view.slot(field)
    return Line(
        field.text, field.name, score, slot, flags, field.starts_line, link, field.element, hints, outer
    )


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


def _main_link(
    page: PageText, marked: Sequence[Element], picture: Element | None, named: str | None
) -> str | None:
    """The link that a card repeats or that its picture has, or else its likeliest name's.

    One that leads to a larger picture comes last.
    """
    links = [link for element in marked if "href" in element.attributes and (link := link_of(element))]
    if picture and picture.flags & LINK and (around := _link_above(page, picture.parent)):
        links.append(around)
    counts = Counter(links)
    return max(
        counts, key=lambda link: (not _PICTURE_FILE.search(link), counts[link], link == named), default=None
    )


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
