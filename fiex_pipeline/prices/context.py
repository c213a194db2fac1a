"""The features of an amount that need only its own words and markup. Every price chooser shares them."""

import re
from collections.abc import Callable
from functools import lru_cache

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import CONTROL, HEADING, STRUCK
from fiex_pipeline.scoring import FeatureSet
from fiex_pipeline.scoring.features import Sign
from fiex_plugins.lexicon import read_lexicon

AMOUNT_CONTEXT = FeatureSet[Amount]()

_CLASS_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_PLAIN_TAGS = frozenset({"div", "span", "li", "ul"})  # which every slot has
_DIGITS = re.compile(r"\d+")
_CUES: dict[Role, tuple[str, Sign]] = {
    Role.SELLING: ("today's price", 1),
    Role.CASH: ("the price for cash", 1),
    Role.CARD: ("the price by card", 0),
    Role.FROM: ("the lowest of several prices", 0),
    Role.FORMER: ("a former price", -1),
    Role.DOUBTFUL: ("something that may be no price", -1),
    Role.UPPER: ("the upper end of a range", -1),
    Role.INSTALMENT: ("an instalment", -1),
    Role.EXTRA: ("a saving, a fee or a threshold", -1),
    Role.QUALIFIED: ("a price by measure or before tax", -1),
    Role.MEMBER: ("a member's or a coupon's price", -1),
    Role.BULK: ("a price for several", -1),
    Role.LOWEST: ("the lowest recent price", -1),
}
_CLASSES: dict[str, tuple[str, Sign]] = {
    "selling": ("today's price", 1),
    "member": ("a price with a condition", -1),
    "bulk": ("a price for several", -1),
    "extra": ("a saving or a fee", -1),
    "instalment": ("an instalment", -1),
    "lowest": ("the lowest recent price", -1),
}


@lru_cache(maxsize=5_000)
def class_words(classes: str) -> frozenset[str]:
    """
    >>> sorted(class_words("product__oldPrice"))
    ['old', 'price', 'product']
    """
    return frozenset(word.lower() for word in _CLASS_WORD.findall(classes)) - _PLAIN_TAGS


@lru_cache(maxsize=5_000)
def price_class_hints(slot: str) -> frozenset[str]:
    """The lists of price_classes.yaml that have a word of the class of an amount's own element."""
    words = class_words(slot.rpartition(".")[2])
    if not words.isdisjoint(("non", "not", "no", "without")):
        return frozenset()
    return frozenset(hint for hint, its in read_lexicon("price_classes").items() if not words.isdisjoint(its))


def slot_name(amount: Amount) -> str:
    """The kinds of its element and the two above. Later classes and numbers may change from day to day."""
    return _DIGITS.sub("", " ".join(amount.slot.split()[:3]))


def _has_cue(role: Role) -> Callable[[Amount], bool]:
    return lambda amount: amount.role is role


def _has_class(hint: str) -> Callable[[Amount], bool]:
    return lambda amount: hint in price_class_hints(amount.slot)


for _role, (_meaning, _sign) in _CUES.items():
    _name = f"worded_as_{_role.name.lower()}"
    AMOUNT_CONTEXT.add(_name, f"The words beside it call it {_meaning}.", _has_cue(_role), sign=_sign)
for _hint, (_meaning, _sign) in _CLASSES.items():
    AMOUNT_CONTEXT.add(
        f"class_says_{_hint}", f"Its class calls it {_meaning}.", _has_class(_hint), sign=_sign
    )

_add = AMOUNT_CONTEXT.add
_add("worded_with_terms", "Its words set terms, of any kind.", lambda one: one.role.has_terms, sign=-1)
_add("struck", "It is struck out.", lambda one: bool(one.flags & STRUCK), sign=-1)
_add("on_a_button", "It is on a button, a label or an option.", lambda one: bool(one.flags & CONTROL))
_add("in_a_heading", "It is in a heading.", lambda one: bool(one.flags & HEADING))
_add("class_says_price", "Its markup calls it a price.", lambda one: "price" in one.hints, sign=1)
_add("class_says_former", "Its markup calls it a former price.", lambda one: "former" in one.hints, sign=-1)
_add(
    "class_says_qualified",
    "It is marked as net or by measure.",
    lambda one: "qualified" in one.hints,
    sign=-1,
)
_add(
    "class_says_note",
    "It is in a badge or a note.",
    lambda one: "byline" in one.hints and "selling" not in price_class_hints(one.slot),
    sign=-1,
)
_add("maybe_for_several", "A count stands before it.", lambda one: "bulk" in one.hints, sign=-1)
_add("beside_an_icon", "An icon or a logo stands beside it.", lambda one: "icon" in one.hints, sign=-1)
_add("no_sign", "It has no currency sign.", lambda one: not one.sign, sign=-1)


@AMOUNT_CONTEXT.number("It is the price of a weight or a volume.", sign=-1)
def by_measure(amount: Amount) -> bool:
    return amount.per is not None and amount.per.unit != "piece"


@AMOUNT_CONTEXT.number("It is the price of a piece.")
def by_the_piece(amount: Amount) -> bool:
    return amount.per is not None and amount.per.unit == "piece"


@AMOUNT_CONTEXT.words("A word of its class, or of the two elements above it.")
def class_word(amount: Amount) -> frozenset[str]:
    return class_words(amount.slot)
