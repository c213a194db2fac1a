"""A page's type: whether it is worth reading, is about one product or is a listing, and else why not."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from fiex_pipeline.extractors.choice import listed_offers
from fiex_pipeline.extractors.outline import Outline
from fiex_pipeline.extractors.page_types.listing import IS_LISTING, ListingEvidence
from fiex_pipeline.extractors.page_types.reasons import REASON, is_refusal, reason_candidates
from fiex_pipeline.extractors.page_types.screening import MAY_SELL, is_screened
from fiex_pipeline.extractors.product.evidence import IS_PRODUCT, ProductEvidence
from fiex_pipeline.model.reason import Reason
from training.core import Example, Table, copies
from training.core.corpus import LISTINGS, NO_OFFERS, PRODUCTS, collections
from training.core.offers import extracted
from training.page_types.pages import TypedPage, typed_pages

SETS = (*NO_OFFERS, *PRODUCTS, *LISTINGS)
_DATA = "The first page of each labelled collection, harder copies of it, and training/page_types/made_up.py."
_FOOLED = 0.7  # the confidence from which the corpus's scorer counts a false price


def _outlines() -> Iterator[tuple[TypedPage, Outline, float]]:
    """Each page with markup, with its outline and that example's importance.

    A shop's page comes again with one mark of an article. Few in the sets have such marks and many on the web
    do, so without this a date or a long text would be enough to lose a shop.
    """
    for number, one in enumerate(typed_pages()):
        if one.page.elements and not is_refusal(one.page):
            yield one, one.outline, one.importance
            if one.page_type != "none":
                marked = copies.with_a_mark_of_articles(one.page, Random(number).randrange(60))
                yield one, Outline(marked), one.importance / (10 if one.is_made_up else 3)


def screening_examples() -> Iterator[Example]:
    """A notice is worth reading too, for its reason."""
    for one, outline, importance in _outlines():
        if is_screened(outline):
            yield one.example([outline], [one.reason is not Reason.NOT_A_SHOP], importance)


def product_examples() -> Iterator[Example]:
    for one, outline, importance in _outlines():
        if one.reading:
            evidence = ProductEvidence(one.reading, one.proposals)
            evidence.outline = outline
            yield one.example([evidence], [one.page_type == "product"], importance)


def listing_examples() -> Iterator[Example]:
    for one, outline, importance in _outlines():
        cards, stretch = listed_offers(one.proposals)
        if one.page_type != "product" and (cards or stretch):
            evidence = ListingEvidence(one.view, cards, stretch)
            evidence.outline = outline
            yield one.example([evidence], [one.page_type == "listing"], importance)


def reason_examples() -> Iterator[Example]:
    for one in typed_pages():
        if one.reason and (one.is_made_up or one.importance == 1):  # a copy has lost its scripts
            rivals = reason_candidates(one.outline)
            yield one.example(rivals, [rival.reason is one.reason for rival in rivals], one.importance)


TABLES = [
    Table("screening", MAY_SELL, screening_examples, _DATA, penalty=0.3, word_penalty=2),
    Table("product", IS_PRODUCT, product_examples, _DATA, models=["linear"], penalty=0.7),
    Table("listing", IS_LISTING, listing_examples, _DATA, penalty=0.1),
    Table("reason", REASON, reason_examples, _DATA, models=["linear"], penalty=0.1),
]


def measure() -> dict[str, float]:
    figures = {}
    for name in NO_OFFERS:
        found = [extracted(collection) for collection in collections(name)]
        fooled = [any(row["price"] and row["confidence"] >= _FOOLED for row in rows) for rows in found]
        figures[f"{name}: no offer"] = fmean(not rows for rows in found)
        figures[f"{name}: no confident price"] = 1 - fmean(fooled)
    for name, sets in (("products", PRODUCTS), ("listings", LISTINGS)):
        kinds = [{row["extractor"] == "product" for row in extracted(one)} for one in collections(*sets)]
        figures[f"{name}: read as such"] = fmean(its == {name == "products"} for its in kinds)
    return figures
