"""The key that an offer gets from its own evidence, before it is linked to any other day's."""

from collections import defaultdict
from collections.abc import Sequence

from fiex_pipeline.model.offer import Offer
from fiex_pipeline.sources.links import bare_url
from fiex_plugins.text import fold

_MOST_TITLES_A_LINK = 3  # a few are a product's variants; more, and the link names no product


def offer_keys(offers: Sequence[Offer]) -> list[str]:
    """For one page's offers."""
    titles = [f"title:{bare_title(offer.title)}" for offer in offers]
    candidates = [_strong_keys(offer) for offer in offers]
    users = defaultdict(set)
    for keys, title in zip(candidates, titles, strict=True):
        for key in keys:
            users[key].add(title)
    return [
        next((key for key in keys if len(users[key]) <= _MOST_TITLES_A_LINK), title)
        for keys, title in zip(candidates, titles, strict=True)
    ]


def _strong_keys(offer: Offer) -> list[str]:
    address = bare_url(offer.url)
    return [f"{kind}:{value}" for kind, value in (("id", offer.product_id), ("url", address)) if value]


def bare_title(title: str) -> str:
    return " ".join(fold(title).split())
