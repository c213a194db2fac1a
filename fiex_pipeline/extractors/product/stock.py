"""Whether a page's own product can be bought, and in what condition."""

import re

from fiex_pipeline.extractors.product.buy_box import BuyBox
from fiex_pipeline.extractors.wording import boilerplate_pattern
from fiex_pipeline.labelling.conditions import condition_in_line
from fiex_pipeline.model.offer import Condition
from fiex_pipeline.model.page import CONTROL, HIDDEN, LINK
from fiex_pipeline.pages.offer_words import markup_hints, mentions
from fiex_plugins.text import fold

_DISABLED = re.compile(r"(?<!\S)(?:[\w-]+--|is-|btn-)?disabled(?!\S)")  # among classes
_BESIDE = 4  # text nodes
_LONGEST_NOTICE = 120
_CONDITION_REACH = 25  # text nodes after the price


def is_in_stock(
    box: BuyBox, stated: bool | None, variant_is_in_stock: bool, awaits_a_choice: bool
) -> bool | None:
    """Themes keep both notices in the markup, so where they disagree the metadata decides."""
    buttons = box.said("buy_button")
    can_buy = any(awaits_a_choice or not _is_disabled(box, place) for place in buttons)
    if not can_buy and (
        box.layout.has_ended(box.title.start) or any(_has_a_notice(box, at) for at in buttons)
    ):
        return False
    is_priced_later = any(
        mentions(box.page.text_nodes[at].text, "price_in_basket") for at in box.said("unpriced")
    )
    is_offered = can_buy or variant_is_in_stock or is_priced_later or bool(box.said("in_stock"))
    notices = (box.page.text_nodes[at].text for at in box.said("sold_out"))
    if not can_buy and any(not mentions(text, "in_a_branch") for text in notices):
        return stated if is_offered else False
    return stated if stated is not None else is_offered or None


def condition_on_sale(box: BuyBox) -> Condition | None:
    """What the label before the price says, as in "Buy used:", or else a line such as "Condition: Used"."""
    if not box.price.amount:
        return None
    view = box.view
    at = view.field_at(box.price_place)
    before = view.fields[at - 1] if at and view.fields[at - 1].text == view.fields[at - 1].name else None
    labels = [view.fields[at].name, *([before.text] if before and before.first_text >= box.title.end else [])]
    following = box.lines_between(box.price_place, min(box.end, box.price_place + _CONDITION_REACH))
    for index, line in enumerate(following):
        if any(
            _is_another_price(box, amount.first_text)
            for amount in box.amounts_between(line.first_text, line.end)
        ):
            break
        if ":" in line.text and not line.flags & (HIDDEN | LINK):
            value = (
                following[index + 1].text if line.text.endswith(":") and index + 1 < len(following) else ""
            )
            labels.append(f"{line.text} {value}".strip())
    said = (condition_in_line(label) for label in (*labels, *_lone_notes(box)) if label)
    return next((one.condition for one in said if one and one.is_sure), None)


def _lone_notes(box: BuyBox) -> list[str]:
    """A line such as "Open box" between the price and the button. Several are to choose from."""
    button = box.layout.said_between("buy_button", box.price_place, box.price_place + _CONDITION_REACH)[:1]
    lines = box.lines_between(box.price_place + 1, button[0]) if button else []
    notes = [line for line in lines if not line.flags & HIDDEN and condition_in_line(line.text)]
    is_plain = len(notes) == 1 and not notes[0].flags & (LINK | CONTROL)
    is_another_offers = is_plain and box.amounts_between(notes[0].first_text, button[0])
    return [notes[0].text] if is_plain and not is_another_offers else []


def _is_another_price(box: BuyBox, place: int) -> bool:
    return place > box.price_place + _BESIDE


def _is_disabled(box: BuyBox, place: int) -> bool:
    above = [one for _, one in box.layout.ancestors(box.page.text_nodes[place].element)]
    return any("disabled" in one.attributes for one in above) or any(
        one.attributes.get("aria-disabled") == "true" or _DISABLED.search(one.classes) for one in above[:3]
    )


def _has_a_notice(box: BuyBox, button: int) -> bool:
    """A button that only waits for a size to be chosen is disabled too, but has no notice beside it."""
    page, near = box.page, range(button - _BESIDE, button + _BESIDE + 1)
    texts = (page.text_nodes[place] for place in near if box.holds(place) and place < len(page.text_nodes))
    shown = [
        node for node in texts if not node.flags & (HIDDEN | CONTROL) and len(node.text) < _LONGEST_NOTICE
    ]
    notices = (node.text for node in shown if not mentions(node.text, "in_a_branch"))
    if any(boilerplate_pattern("sold_out").search(fold(text)) for text in notices):
        return True
    icons = (
        one for one in page.empty_elements if button < one.start < button + _BESIDE and not one.flags & HIDDEN
    )
    after = (
        page.elements[node.element]
        for node in page.text_nodes[button + 1 : button + _BESIDE]
        if node in shown
    )
    return any("unavailable" in markup_hints(one) and not one.flags & CONTROL for one in (*icons, *after))
