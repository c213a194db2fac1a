"""The named evidence for and against each amount of a card: its own, its rivals', and that of like cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from statistics import median

from fiex_pipeline.model.amount import Role
from fiex_pipeline.model.page import CONTROL
from fiex_pipeline.model.record import TitleChoice
from fiex_pipeline.prices.arithmetic import add_sums
from fiex_pipeline.prices.candidates import PriceCandidate
from fiex_pipeline.prices.currencies import currencies_by_sign
from fiex_pipeline.prices.rivalry import add_rivalry
from fiex_pipeline.prices.unsigned import YEAR
from fiex_plugins.lexicon import read_lexicon

Amounts = Sequence[PriceCandidate]

_WORDS = {role: f"words: {role.name.lower()}" for role in Role if role is not Role.PLAIN}
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+")
_MOST_RIVALS = 30
# Evidence that an amount is something else. One with none of it is a contender, which the others must beat.
_OBJECTIONS = (
    "struck",
    "class: former",
    "class: qualified",
    "no sign, beside signs",
    "multiplies up to a price",
    "is a difference",
    "a multiple of an earlier amount",
    "a tier",
    "maybe for members",
    "maybe for several",
    "by weight or volume",
    "its place holds no prices",
    "the same in every card",
)
FEATURES = (
    *_WORDS.values(),
    *_OBJECTIONS,
    *(f"class: {hint}" for hint in ("price", "selling", "member", "bulk", "extra", "instalment", "lowest")),
    "no sign",
    "like a year",
    "another currency",
    "by the piece",
    "on a button",
    "words around it",
    "a percentage leads to it",
    "a rare place",
    "words around it, in a rare place",
    "beside the price on like cards",
    "beside a member's price",
    "after the first prices",
    "above a lower price",
    "far below a rival",
    "follows the selling price",
    "one of a list",
    "a later from",
    "lower, under an unknown label",
    "the only amount",
    "the page's data states it",
)


def add_features(records: Sequence[TitleChoice], candidates: Sequence[Amounts]) -> None:
    """The records are a collection's, since they settle each other's doubts."""
    signs = Counter(one.amount.sign for amounts in candidates for one in amounts if one.amount.sign)
    by_kind = defaultdict(list)
    for record, amounts in zip(records, candidates, strict=True):
        _add_own(record, amounts, signs)
        if len(amounts) > 1:
            add_sums(record, amounts[:_MOST_RIVALS])
        by_kind[record.card.kind].append(amounts)
    for cards in by_kind.values():
        _add_objections_of_like_cards(cards)
        _add_constants(cards)
        contenders = [list(filter(_contends, amounts)) for amounts in cards]
        usual_shares = _add_places(cards, contenders)
        for amounts, rivals in zip(cards, contenders, strict=True):
            if len(amounts) > 1:
                add_rivalry(amounts, rivals[:_MOST_RIVALS], usual_shares)


def _contends(one: PriceCandidate) -> bool:
    return one.cue.is_payable and one.features.keys().isdisjoint(_OBJECTIONS)


def _add_own(record: TitleChoice, amounts: Amounts, signs: Counter[str]) -> None:
    payable = [one for one in amounts if one.cue.could_be_price and not one.struck]
    signed = [one for one in payable if one.amount.sign]
    dearest = max((one.value for one in signed or payable if "bulk" not in one.hints), default=0)
    commonest = max((one.amount.sign or "" for one in signed), key=signs.__getitem__, default="")
    stated = record.card.stated.price if record.card.stated else None
    for one in amounts:
        amount, words = one.amount, len(one.label.split())
        classes = _class_hints(amount.slot)
        found = {
            "struck": one.struck,
            "class: price": "price" in one.hints,
            "class: former": "former" in one.hints and one.cue is Role.PLAIN,
            "class: qualified": "qualified" in one.hints and one.cue is Role.PLAIN,
            "no sign, beside signs" if signed else "no sign": not amount.sign,
            "like a year": not amount.sign and YEAR.fullmatch(amount.number) is not None,
            "another currency": _are_of_two_currencies(amount.sign, commonest),
            "maybe for members": ("member" in one.hints or "member" in classes) and one.value < dearest,
            "maybe for several": "bulk" in one.hints and (len(payable) > 1 or one.cue is Role.DOUBTFUL),
            "by the piece" if amount.per and amount.per.unit == "piece" else "by weight or volume": (
                amount.per is not None and len(payable) > 1
            ),
            "on a button": bool(amount.flags & CONTROL) and len(amounts) > 1,
            "words around it": min(max(words - 1, 0), 8) / 8,
            "the only amount": len(amounts) == 1,
            "the page's data states it": stated is not None and Decimal(stated) == one.value,
        }
        one.features = {name: float(value) for name, value in found.items() if value}
        if one.cue is not Role.PLAIN:
            one.features[_WORDS[one.cue]] = 1
        if len(amounts) > 1:
            one.features |= {f"class: {hint}": 1 for hint in classes}


def _are_of_two_currencies(sign: str | None, other: str) -> bool:
    codes = currencies_by_sign()
    return (
        bool(sign and other)
        and sign != other
        and codes.get(sign or "", frozenset()).isdisjoint(codes.get(other, ()))
    )


@lru_cache(maxsize=5_000)
def _class_hints(slot: str) -> frozenset[str]:
    words = {word.lower() for word in _CLASS_WORD.findall(slot.rpartition(".")[2])}
    if not words.isdisjoint(("non", "not", "no", "without")):
        return frozenset()
    return frozenset(hint for hint, its in read_lexicon("price_classes").items() if not words.isdisjoint(its))


def _add_objections_of_like_cards(cards: Sequence[Amounts]) -> None:
    """What an amount's place holds on other cards, where its own card has a price elsewhere."""
    by_slot = defaultdict(list)
    for amounts in cards:
        places = {one.amount.slot for one in amounts if one.cue.is_payable and not one.struck}
        for one in amounts:
            by_slot[one.amount.slot].append((one, bool(places - {one.amount.slot})))
    for found in by_slot.values():
        others = sum(
            one.cue.has_terms
            or not one.features.keys().isdisjoint(("multiplies up to a price", "is a difference"))
            for one, _ in found
        )
        for one, has_rival in found:
            if has_rival and others > 0.6 * len(found) and _is_uncued(one):
                one.features["its place holds no prices"] = 1


def _add_constants(cards: Sequence[Amounts]) -> None:
    """An amount that stands with the same words in the same place on every card, while the prices vary."""
    if len({max(one.value for one in amounts) for amounts in cards if amounts}) <= 2:
        return
    by_place = defaultdict(list)
    for amounts in cards:
        top = max((one.value for one in amounts if one.cue.is_payable and not one.struck), default=0)
        for one in amounts:
            by_place[one.amount.slot, one.label].append((one, one.value < top))
    for found in by_place.values():
        if len(found) > 3 and len({one.value for one, _ in found}) == 1:
            for one, is_lower in found:
                if is_lower and _is_uncued(one) and "its place holds no prices" not in one.features:
                    one.features["the same in every card"] = 1


def _is_uncued(one: PriceCandidate) -> bool:
    return not one.cue.has_terms and one.cue not in (Role.SELLING, Role.CASH, Role.CARD)


def _add_places(cards: Sequence[Amounts], contenders: Sequence[Amounts]) -> dict[str, float]:
    """Returns what each place's amounts usually are of their card's highest contender."""
    coverage = Counter(slot for rivals in contenders for slot in {one.amount.slot for one in rivals})
    shares = defaultdict(list)
    for rivals in filter(None, contenders):
        top = max(one.value for one in rivals)
        for one in rivals:
            shares[one.amount.slot].append(float(one.value / top))
    with_contender = sum(map(bool, contenders))
    beside = Counter(
        cue
        for amounts, rivals in zip(cards, contenders, strict=True)
        if rivals
        for cue in {one.cue for one in amounts}
    )
    for amounts, rivals in zip(cards, contenders, strict=True):
        for one in rivals:
            if (rarity := 1 - 2 * coverage[one.amount.slot] / with_contender) > 0:
                one.features["a rare place"] = rarity
                if words := one.features.get("words around it"):
                    one.features["words around it, in a rare place"] = words * rarity
        for one in () if rivals else amounts:
            if beside[one.cue] and one.cue.has_terms:
                one.features["beside the price on like cards"] = beside[one.cue] / with_contender
    return {slot: median(found) for slot, found in shares.items()}
