"""Cuts a card or a stretch out of its page, with the links, image and ids that belong to it."""

from collections.abc import Sequence

from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.card import Card, Line
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, STRUCK, Element, PageText
from fiex_pipeline.model.region import Item
from fiex_pipeline.pages.attributes import caption_of, image_of, link_of, product_id_of
from fiex_pipeline.pages.microdata import read_microdata

_LINK_LEVELS = 12


def cut_card(view: PageView, item: Item, kind: str) -> Card:
    page = view.page
    # What hides a whole card, such as a tab, does not hide its price from its title.
    mask = ~(page.elements[item.first].flags & (HIDDEN | CHROME | STRUCK))
    places = view.fields_in(item)
    lines = [_line(view, place, mask) for place in places]
    amounts = [_moved(view, amount, places.start, mask) for amount in view.amounts[view.amounts_in(item)]]
    marked = [element for element in page.elements[item.first : item.last + 1] if element.attributes]
    title = max(lines, key=lambda line: line.score).name if lines else ""
    return Card(
        kind,
        lines,
        amounts,
        link=next(filter(None, map(link_of, marked)), None) or _link_above(page, item.first),
        image=_image(marked, title),
        product_id=next(filter(None, map(product_id_of, marked)), None),
        stated=read_microdata(page, item),
        element=item.first,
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
    field, score = view.fields[place], view.scores[place]
    if not score:
        return Line(
            field.text, field.name, 0.0, "", field.flags & mask, field.starts_line, None, field.element
        )
    link = (
        _link_above(view.page, view.page.text_nodes[field.first_text].element) if field.flags & LINK else None
    )
    return Line(
        field.text,
        field.name,
        score,
        view.slot(field),
        field.flags & mask,
        field.starts_line,
        link,
        field.element,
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


def _image(elements: Sequence[Element], title: str) -> str | None:
    """The picture described as the title is, or else the first that is not a badge."""
    images = [(source, element) for element in elements if (source := image_of(element))]
    if len(images) < 2:
        return images[0][0] if images else None
    wanted = set(words_of(title))

    def likeness(image: tuple[str, Element]) -> tuple[bool, bool]:
        shared = len(wanted.intersection(words_of(caption_of(image[1]))))
        return shared > len(wanted) / 2, not image[0].partition("?")[0].endswith((".svg", ".gif"))

    return max(images, key=likeness)[0]
