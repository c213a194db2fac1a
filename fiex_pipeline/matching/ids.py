"""Gives each product the id that its offers had before, so that ids outlast the offers."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Member(NamedTuple):
    collection: str
    offer_key: str
    title: str
    gtin: str | None
    product: str = ""
    since: int = 0  # the matching that gave it this product


def new_id(*parts: object) -> str:
    """Letters in front, so that no spreadsheet reads it as a number."""
    return "p" + hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def stable_ids(
    offers: Sequence[Member], groups: Sequence[int], known: Iterable[Member], now: int
) -> dict[int, str]:
    """By group. Where products merge the older id stays, and where one splits its oldest offer keeps it."""
    by_clue: dict[tuple[object, ...], dict[str, int]] = defaultdict(dict)
    for member in known:
        for clue in _clues(member):
            by_clue[clue][member.product] = min(member.since, by_clue[clue].get(member.product, now))
    claims: dict[tuple[int, str], list[tuple[object, ...]]] = defaultdict(list)
    founders: dict[int, tuple[object, ...]] = {}
    for offer, group in zip(offers, groups, strict=True):
        founders[group] = min(offer[:3], founders.get(group, offer[:3]))
        for weakness, clue in enumerate(_clues(offer)):
            if clue in by_clue:
                for product, since in sorted(by_clue[clue].items(), key=lambda pair: pair[::-1])[:3]:
                    claims[group, product].append((weakness, since))
                break
    ids: dict[int, str] = {}
    taken = set()
    for group, product in sorted(
        claims, key=lambda c: (min(claims[c]), -len(claims[c]), c[1], founders[c[0]], c[0])
    ):
        if group not in ids and product not in taken:
            ids[group] = product
            taken.add(product)
    for group in sorted(founders.keys() - ids.keys()):
        product = new_id(founders[group], now)
        while product in taken:  # one key and title may stand for two sizes, at two prices
            product = new_id(product)
        ids[group] = product
        taken.add(product)
    return ids


def moved_members(offers: Iterable[Member], known: Iterable[Member], now: int) -> list[Member]:
    """What must be remembered anew, given the offers with their products."""
    before = {member[:5]: member for member in known}
    current = {offer[:5]: before.get(offer[:5], offer._replace(since=now)) for offer in offers}
    changed = {key[:3] for key in current.keys() - before.keys()}
    return [member for key, member in current.items() if key[:3] in changed]


def _clues(member: Member) -> list[tuple[object, ...]]:
    """The surest first: the offer itself, the offer under another title, and another offer of the thing."""
    return [member[:3], member[:2], *([("gtin", None, member.gtin)] if member.gtin else []), (member.title,)]
