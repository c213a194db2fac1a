"""Whether a page's likeliest price belongs to its likeliest title."""

from itertools import pairwise

from fiex_pipeline.extractors.fields import Field
from fiex_pipeline.extractors.landmarks import phrase_kinds
from fiex_pipeline.extractors.product.names import is_stated_as, likeness, word_set
from fiex_pipeline.extractors.product.reading import ProductReading
from fiex_pipeline.extractors.wording import name_score, service_hits
from fiex_pipeline.model.page import CONTROL, HIDDEN, LINK, SPOKEN

_REACH = 4  # fields before the price
_NAME = 0.65
_LONGEST_NAME = 120


class Ownership:
    """Any page with an amount has a likeliest one, which may be plainly something else's."""

    def __init__(self, reading: ProductReading) -> None:
        self.other_names = [] if is_stated(reading) else _names_before_price(reading)
        self.share = self._share(reading)  # from 0 to 1

    def _share(self, reading: ProductReading) -> float:
        price = reading.prices[0]
        placement = price.placement
        if not price.amount:
            return float(bool(price.value))
        if price.is_stated and is_stated(reading):
            return 1.0
        if placement.is_in_a_teaser or placement.is_in_a_cart_or_filter:
            return 0.0
        doubts = (
            placement.has_another_heading + bool(price.amount.flags & LINK) + ("related" in placement.above)
        )
        return 0.5 ** (doubts + 2 * bool(self.other_names))


def is_stated(reading: ProductReading) -> bool:
    """A category may be marked up as a product too, but then with a range of prices."""
    stated = (one for one in reading.stated if one.source in ("json-ld", "microdata") and not one.max_price)
    return any(is_stated_as(reading.titles[0].text, one.group or one.name) for one in stated)


def _names_before_price(reading: ProductReading) -> list[Field]:
    """Between a listing's heading and its first price stands a product's name, which is a fuller one.

    A subtitle or an author is in the page's <title> too, and a maker follows its label.
    """
    view, title, price = reading.layout.view, reading.titles[0], reading.prices[0].amount
    if not price or price.first_text < title.end or title.element < 0:
        return []
    last = view.field_at(price.first_text)
    first = max(view.field_at(title.end), last - _REACH)
    return [
        field
        for before, field in pairwise(view.fields[first - 1 : last + 1])
        if not (field.flags & (HIDDEN | SPOKEN | CONTROL) or before.text.endswith(":"))
        and not word_set(field.name) <= word_set(view.page.title)
        and _is_another_name(field.name, title.text)
        and name_score(field.name) >= name_score(title.text)
    ]


def _is_another_name(text: str, title: str) -> bool:
    if len(text) > _LONGEST_NAME or ":" in text or name_score(text) < _NAME:
        return False
    if sum(word[0].isalpha() and not word[0].islower() for word in text.split()) < min(2, len(text.split())):
        return False
    return not (service_hits(text) or phrase_kinds(text)) and likeness(text, title) < _NAME
