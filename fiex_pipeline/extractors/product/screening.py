"""A quick look that spares most listings the search for a product of their own."""

from bisect import bisect_right

from fiex_pipeline.extractors.interface import Proposals
from fiex_pipeline.extractors.product.amounts import is_payable
from fiex_pipeline.extractors.view import PageView
from fiex_pipeline.extractors.wording import IN_PLACE_OF_A_PRICE, boilerplate_in
from fiex_pipeline.model.page import CHROME, CONTROL, LINK

_MANY_CARDS = 8
_FEW_NAMES = 2
_APART = CONTROL | CHROME
_REACH = 400  # text nodes from the main heading, within which a buy box lies
_NOTE_REACH = 40


def is_plainly_a_listing(view: PageView, earlier: Proposals) -> bool:
    """It has many cards, states no one product, and has no price or notice of its own near its heading."""
    page, items = view.page, earlier["cards"].examined
    if len(earlier["cards"].cards) < _MANY_CARDS:
        return False
    stated = (*page.products, *earlier["data"].stated)
    if 0 < len({one.group or one.name for one in stated if one.relation == "subject"}) <= _FEW_NAMES:
        return False
    if (page.meta("og:type") or "").lower().endswith("product"):
        return False
    starts = [item.start for item in items]

    def is_loose(place: int) -> bool:
        before = bisect_right(starts, place) - 1
        return (before < 0 or items[before].end <= place) and not page.text_nodes[place].flags & LINK

    headings = [one.start for one in page.elements if one.tag == "h1" and one.end > one.start]
    if not all(map(is_loose, headings[-1:])):  # the buy box may have passed for a card
        return False
    notes = (at for start in headings for at in range(start, min(start + _NOTE_REACH, view.whole.end)))
    if any(is_loose(at) and boilerplate_in(page.text_nodes[at].text) in IN_PLACE_OF_A_PRICE for at in notes):
        return False
    return not any(
        is_loose(one.first_text)
        and (not one.role.has_terms if "price" in one.hints else is_payable(one) and not one.flags & _APART)
        and (not headings or any(-_NOTE_REACH < one.first_text - start < _REACH for start in headings))
        for one in view.amounts
    )
