"""The choices that a buy box offers: its menus, radio buttons, tiles and tables of variants."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from fiex_pipeline.extractors.details.lines import hints_around
from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.landmarks import part_hints, phrase_kinds
from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.product.names import SAME_NAME, likeness
from fiex_pipeline.extractors.wording import boilerplate_in, boilerplate_pattern, service_hits
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import HIDDEN, SPOKEN, Element
from fiex_pipeline.pages.attributes import caption_of
from fiex_pipeline.pages.offer_words import is_word, markup_hints, markup_names, mentions, word_pattern
from fiex_pipeline.regions.siblings import children_of
from fiex_plugins.text import fold

_LONGEST_NAME = 100
_LONGEST_LABEL = 40
_LARGEST_TILE, _LARGEST_ROW = 8, 30  # text nodes
_MOST_LINES_TO_THE_BUTTON = 10
_LABEL_REACH = 4  # text nodes from a label to its choices
_TILE_TAGS = ("li", "button", "a", "label", "div", "span", "tr", "form")
_CHOICE_MARKS = ("aria-checked", "aria-selected", "aria-pressed", "aria-current")
_EMPTY_BRACKETS = re.compile(r"[(\[][\s+:=,/-]*[)\]]")
_OPTION_NAMES = frozenset({"options", "variants", "variations", "attribute", "swatch", "swatches"})
_EDGES = " -–—:,|/+=·•"


class Choice(NamedTuple):
    name: str
    attributes: dict[str, str]  # of its element and its radio button
    amounts: list[Amount]
    is_selected: bool
    in_stock: bool | None
    sku: str | None = None


class Option(NamedTuple):
    """One thing to choose, such as the size."""

    place: int
    choices: list[Choice]
    selected: str | None  # the name of the chosen value
    is_named: bool  # it is called by a word such as "size", and so it is no add-on
    label: str  # the text before it


def find_options(box: BuyBox) -> list[Option]:
    """In page order. A theme may draw one option twice, as a hidden menu and as tiles."""
    found = [*_menus(box), *_radio_groups(box), *_tiles(box)]
    return sorted((option for option in found if _is_about_the_product(option)), key=lambda one: one.place)


def stated_choices(box: BuyBox) -> Iterator[str]:
    """The values of lines such as "Size: 2 litre" before the buy button, where the page shows no choices."""
    button = box.layout.said_between("buy_button", box.title.end, box.end)[:1]
    lines = (
        [one for one in box.lines_between(box.title.end, button[0]) if not one.flags & HIDDEN]
        if button
        else []
    )
    if len(lines) <= _MOST_LINES_TO_THE_BUTTON:  # more are a table of specs
        for line, following in zip_longest(lines, lines[1:]):
            if (value := _label_value(line.text)) is not None and ":" in line.text:
                value = value or (following.name if following and not following.starts_line else "")
                yield from [value] if 0 < len(value) <= _LONGEST_LABEL else []


def _menus(box: BuyBox) -> Iterator[Option]:
    page = box.page
    for index, menu in box.elements:
        if menu.tag == "select" and not _is_apart(box, index):
            entries = [
                (at, one)
                for at, one in enumerate(page.elements[index : menu.last + 1], index)
                if one.tag == "option" and one.end > one.start
            ]
            marked = [at for at, one in entries if "selected" in one.attributes]
            # A browser shows the first entry where none is marked.
            chosen = marked[-1:] or [at for at, one in entries if "disabled" not in one.attributes][:1]
            choices = [_choice(box, at, one.attributes, at in chosen) for at, one in entries]
            yield from _option(box, menu.start, markup_names(menu), choices, is_a_control=True)


def _radio_groups(box: BuyBox) -> Iterator[Option]:
    labels = {one.attributes["for"]: at for at, one in box.elements if "for" in one.attributes}
    groups = defaultdict(list)
    for radio in box.inputs:
        if radio.attributes.get("type", "").lower() == "radio" and not _is_apart(box, radio.parent):
            groups[radio.attributes.get("name", "")].append(radio)
    for radios in groups.values():
        holders = [labels.get(radio.attributes.get("id", ""), radio.parent) for radio in radios]
        are_apart = len(set(holders)) == len(holders)
        choices = [
            _choice(box, at if are_apart else -1, radio.attributes, "checked" in radio.attributes)
            for radio, at in zip(radios, holders, strict=True)
        ]
        place = min(radios[0].start, box.page.elements[holders[0]].start if are_apart else radios[0].start)
        yield from _option(box, place, markup_names(radios[0]), choices, is_a_control=True)


def _tiles(box: BuyBox) -> Iterator[Option]:
    """Like siblings after a label such as "Size", or priced ones that the markup calls variants."""
    elements, taken_until = box.page.elements, 0
    labels = {
        field.end: value
        for field in box.lines
        if not field.flags & HIDDEN
        if (value := _label_value(field.text)) is not None
    }
    with_radios = {radio.parent for radio in box.inputs if radio.attributes.get("type") == "radio"}
    for index, parent in box.elements:
        if parent.last < index + 2 or parent.start < taken_until or parent.tag == "select":
            continue
        row = _like_children(box, index)
        priced = [at for at in row if box.view.prices_in(elements[at].start, elements[at].end)]
        is_priced = len(priced) > 1 and len(row) - len(priced) <= 2  # a table has a head and a foot
        row = priced if is_priced else row
        if len(row) < 2 or any(row[0] <= at <= parent.last or at == index for at in with_radios):
            continue
        first = elements[row[0]]
        label = next((at for at in range(first.start, first.start - _LABEL_REACH, -1) if at in labels), None)
        headers = _headers(box, row[0]) if is_priced else []
        headed = [text for text in headers if is_word(text, "option")]
        is_marked = bool(headed) or "option" in markup_hints(parent) | markup_hints(first)
        are_tiles = all(_is_a_tile(box, at) for at in row)
        is_set = are_tiles and sum(_is_marked_chosen(box, at) for at in row) == 1
        is_a_swatch = is_set and "swatch" in markup_names(first)
        is_a_control = is_set and _follows_a_colon(box, first.start)
        if (is_priced and (is_marked or label)) or (label and are_tiles) or is_a_swatch or is_a_control:
            names = " ".join([markup_names(parent), markup_names(first) if is_a_swatch else "", *headed])
            choices = [_choice(box, at, elements[at].attributes, _is_marked_chosen(box, at)) for at in row]
            choices = [_in_columns(box, at, one, headers) for at, one in zip(row, choices, strict=True)]
            options = _option(box, first.start, names, choices, is_a_control)
            for option in options if not _is_apart(box, index) else ():
                taken_until = parent.end
                yield option
                labels.pop(label or -1, None)


def _headers(box: BuyBox, row: int) -> list[str]:
    """Of the columns, if this is a table's first row of values."""
    elements = box.page.elements
    tables = (at for at, one in islice(box.layout.ancestors(row), 3) if one.tag == "table")
    return [_text_of(box, one) for one in elements[next(tables, row) : row] if one.tag == "th"]


def _in_columns(box: BuyBox, row: int, choice: Choice, headers: list[str]) -> Choice:
    """A table's headers say which cells name the row and which holds its SKU."""
    cells = (box.page.elements[at] for at in children_of(box.page.elements, row))
    texts = [_text_of(box, one) for one in cells] if headers else []
    # An empty cell is not among the elements, so a shorter row may be shifted.
    pairs = list(zip(headers, texts, strict=False)) if len(texts) >= len(headers) - 1 else []
    name, sku = (
        " / ".join(text for header, text in pairs if is_word(header, kind)) for kind in ("option", "sku")
    )
    return choice._replace(name=_without_notes(name) or choice.name, sku=choice.sku or sku or None)


def _text_of(box: BuyBox, one: Element) -> str:
    """Its first line, since a cell may have a code or a note under its value."""
    return next((line.text for line in box.lines_between(one.start, one.end)), "")


def _follows_a_colon(box: BuyBox, place: int) -> bool:
    lines = box.lines_between(max(place - 2, box.start), place)
    return any(":" in line.text and len(line.text) <= _LONGEST_LABEL for line in lines)


def _like_children(box: BuyBox, parent: int) -> list[int]:
    elements = box.page.elements
    by_tag = defaultdict(list)
    for at in children_of(elements, parent):
        if elements[at].tag in _TILE_TAGS and not (elements[at].tag == "tr" and elements[at + 1].tag == "th"):
            by_tag[elements[at].tag].append(at)
    row: list[int] = max(by_tag.values(), key=len, default=[])
    return row if all(elements[at].end - elements[at].start <= _LARGEST_ROW for at in row) else []


def _is_a_tile(box: BuyBox, index: int) -> bool:
    one = box.page.elements[index]
    inside = box.page.elements[index : one.last + 1]
    is_pressed = any(
        each.tag in ("a", "button", "li", "label") or "role" in each.attributes for each in inside
    )
    is_a_menu = any(each.tag == "select" for each in inside)
    return (
        one.end - one.start <= _LARGEST_TILE
        and not is_a_menu
        and (is_pressed or "option" in markup_hints(one))
    )


def _is_marked_chosen(box: BuyBox, index: int) -> bool:
    one = box.page.elements[index]
    return any(
        "chosen" in markup_hints(each)
        or any(each.attributes.get(mark, "false") != "false" for mark in _CHOICE_MARKS)
        for each in box.page.elements[index : min(one.last, index + 2) + 1]
    )


def _option(
    box: BuyBox, place: int, names: str, choices: Sequence[Choice], is_a_control: bool = False
) -> Iterator[Option]:
    """`names` is what the markup calls it. Tiles are a control if they have a label and one is chosen."""
    before = [field.text for field in box.lines_between(max(place - _LABEL_REACH, box.start), place)][::-1]
    label = next((text for text in before if len(text) <= _LONGEST_LABEL), "")
    values = [(at, value) for at, text in enumerate(before) if (value := _label_value(text)) is not None]
    is_named = bool(values) or mentions(names, "option") or not _OPTION_NAMES.isdisjoint(names.split())
    if mentions(names, "not_an_option") or (
        mentions(label, "not_an_option") and not mentions(names, "option")
    ):
        return
    real = [one for one in choices if one.name and not _is_a_placeholder(one)]
    marked = [one.name for one in real if one.is_selected]
    # "Size: 55 inches" names the chosen tile.
    shown = {(value or (before[at - 1] if at else "")).strip(_EDGES) for at, value in values[:1]}
    marked = marked if len(marked) == 1 else [one.name for one in real if one.name in shown][:1]
    # Controls serve galleries and tabs too, but one between the price and the button is an option.
    is_in_the_form = place >= box.price_place and bool(box.layout.said_between("buy_button", place, box.end))
    is_priced = all(one.amounts for one in real)
    if not is_priced and any(likeness(one.name, box.title.text) > SAME_NAME for one in real):
        return  # a gallery's captions
    if (real and is_named) or (len(real) > 1 and ((is_a_control and is_in_the_form) or is_priced)):
        real = [one._replace(is_selected=one.name in marked) for one in real]
        yield Option(place, real, marked[0] if marked else None, is_named, label.partition(":")[0])


def _choice(box: BuyBox, index: int, attributes: dict[str, str], is_selected: bool) -> Choice:
    """`index` is the element that shows it, or -1."""
    page = box.page
    element = page.elements[index] if index >= 0 else Element(-1, "", "", 0, 0, 0, -1, 0, {})
    inside = page.elements[index : element.last + 1] if index >= 0 else []
    lines = (
        box.lines_between(element.start, element.end) if element.end - element.start <= _LARGEST_ROW else []
    )
    unseen = (HIDDEN | SPOKEN) & ~element.flags
    texts = [
        _without_amounts(box, line) for line in sorted(lines, key=lambda line: bool(line.flags & unseen))
    ]
    captions = [attributes.get("aria-label", ""), *map(caption_of, inside), attributes.get("value", "")]
    name = next((name for text in (*texts, *captions) if (name := _without_notes(text))), "")
    notes = {boilerplate_in(line.name) for line in lines if not line.flags & HIDDEN & ~element.flags}
    is_unavailable = "sold_out" in notes or any(
        "disabled" in found or found.get("aria-disabled") == "true"
        for found in (attributes, *(one.attributes for one in inside[:2]))
    )
    is_unavailable |= attributes.get("data-stock") == "0" or any(
        "unavailable" in markup_hints(one) for one in inside[:2]
    )
    skus = (line.text for line in lines if "sku" in hints_around(page, line.element, 1))
    return Choice(
        name,
        attributes,
        box.amounts_between(element.start, element.end),
        is_selected,
        False if is_unavailable else "in_stock" in notes or None,
        attributes.get("data-sku") or next(skus, None),
    )


def _without_amounts(box: BuyBox, line: Field) -> str:
    """A line's `name` lacks the words that explain its amounts, such as "pack of 2", which a choice needs."""
    text = line.text
    for amount in box.amounts_between(line.first_text, line.end) if line.name else ():
        sign = f"(?:{re.escape(amount.sign or '')}|{amount.code or ''})"
        number = re.escape(amount.number)
        text = re.sub(rf"(?:{sign} ?){{0,2}}{number}(?: ?{sign}){{0,2}}(?!.*{number})", "", text)
    return text if line.name and text != line.text else line.name


def _without_notes(text: str) -> str:
    """Stock comes and goes, and the name must stay the same.

    >>> [_without_notes(text) for text in ("XL - Sold out", "2 Years ( )", "S (only 2 left in stock)")]
    ['XL', '2 Years', 'S']
    """
    text = _label_value(text) or text
    if (
        (state := word_pattern("state").search(fold(text)))
        and state.end() == len(text)
        and not boilerplate_in(text)
    ):
        text = text[: state.start()]
    for kind in ("sold_out", "in_stock"):
        if found := boilerplate_pattern(kind).search(fold(text)):
            opening = max(text.rfind(mark, 0, found.start()) for mark in ("(", "[", " - ", " – ", " — "))
            text = text[: opening if opening >= 0 else found.start()]
    name = " ".join(_EMPTY_BRACKETS.sub("", text).split()).strip(_EDGES).rstrip(" ([")
    return name if len(name) <= _LONGEST_NAME and any(map(str.isalnum, name)) else ""


def _label_value(text: str) -> str | None:
    """For a label such as "Size" or "Colour: Red", what follows its colon. None for any other text."""
    label, _, value = text.replace("：", ":").partition(":")
    if len(label) > _LONGEST_LABEL or not mentions(label, "option"):
        return None
    is_prompt = mentions(label, "placeholder") and len(label.split()) <= _LABEL_REACH
    return value.strip() if is_word(label, "option") or is_prompt else None


def _is_a_placeholder(choice: Choice) -> bool:
    is_prompt = word_pattern("placeholder").match(fold(choice.name)) is not None
    return is_prompt or choice.attributes.get("value") == "" or is_word(choice.name, "option")


def _is_about_the_product(option: Option) -> bool:
    names = [choice.name for choice in option.choices]
    counts = [str(count) for count in range(1, len(names) + 1)]
    if names[:-1] == counts[:-1] and len(names) > 1 and not option.is_named:
        return False
    if not option.is_named and all(is_word(name, "yes_or_no") for name in names):
        return False
    ways_to_buy = ("rental", "recurring", "one_time", "add_on", "shipping")
    if any(
        mentions(name, *ways_to_buy) or phrase_kinds(name) & {"buy_button", "list_control"} for name in names
    ):
        return False
    return 2 * sum(bool(service_hits(name) or phrase_kinds(name)) for name in names) < len(names)


def _is_apart(box: BuyBox, index: int) -> bool:
    """Whether an element lies in a part of the page that does not hold the title, such as a review form."""
    above = (
        one for _, one in islice(box.layout.ancestors(index), 8) if not one.start <= box.title.start < one.end
    )
    return any(
        one.tag in ("nav", "footer", "header")
        or part_hints(one) & {"reviews", "filter", "cart", "surcharge", "overlay"}
        for one in above
    )
