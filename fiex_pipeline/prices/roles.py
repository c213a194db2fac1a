"""What each of a card's amounts is, once its price is known. A role that scores under 0 is "neither"."""

from collections.abc import Sequence
from pathlib import Path

from fiex_pipeline.model.amount import Role
from fiex_pipeline.prices.candidates import PriceCandidate
from fiex_pipeline.scoring import Term, Weights

# The evidence that each role weighs: an amount's own features, and how it stands to the price.
_EVIDENCE = {
    "list_price": (
        *("struck", "words: former", "words: lowest", "class: former", "class: lowest", "a plain rival"),
        *("words: terms", "maybe for several", "not above the price", "another currency", "names a measure"),
    ),
    "max_price": ("ends the price's range",),
    "card_price": (
        "words: card",
        "the instalments' total",
        "follows a cash price",
        "struck",
        "not just above",
    ),
    "instalment_price": ("words: instalment", "multiplies up to a price", "struck"),
    "member_price": (
        "words: member",
        "maybe for members",
        "class: member",
        "not below the price",
        "words: aside",
    ),
    "unit_price": ("names a measure", "struck", "class: former"),
}
ROLES = Weights(
    Path(__file__).with_name("roles.weights.json"),
    tuple(f"{role}: {name}" for role, names in _EVIDENCE.items() for name in ("bias", *names)),
)


def role_of(
    one: PriceCandidate, price: PriceCandidate | None, amounts: Sequence[PriceCandidate]
) -> tuple[str, float]:
    """The likeliest role, and its score."""
    scores = {role: ROLES.score(features) for role, features in _rival_roles(one, price, amounts).items()}
    return max({"neither": 0.0, **scores}.items(), key=lambda scored: scored[1])


def role_terms(
    one: PriceCandidate, price: PriceCandidate | None, amounts: Sequence[PriceCandidate]
) -> list[Term]:
    return ROLES.terms(_rival_roles(one, price, amounts).get(role_of(one, price, amounts)[0], {}))


def _rival_roles(
    one: PriceCandidate, price: PriceCandidate | None, amounts: Sequence[PriceCandidate]
) -> dict[str, dict[str, float]]:
    evidence = one.features | {
        name: 1.0 for name, holds in _beside_the_price(one, price, amounts).items() if holds
    }
    return {
        role: {f"{role}: bias": 1.0}
        | {f"{role}: {name}": evidence[name] for name in names if name in evidence}
        for role, names in _EVIDENCE.items()
        if not evidence.keys().isdisjoint(names)
    }


def _beside_the_price(
    one: PriceCandidate, price: PriceCandidate | None, amounts: Sequence[PriceCandidate]
) -> dict[str, bool]:
    own = {
        "names a measure": one.amount.per is not None,
        "words: terms": one.cue is Role.UPPER or (one.cue.has_terms and one.cue is not Role.LOWEST),
        "words: aside": one.cue.is_aside or one.cue is Role.INSTALMENT or one.struck,
    }
    if price is None:
        return own
    place, price_place = amounts.index(one), amounts.index(price)
    totals = (other.value * other.instalments for other in amounts if other.instalments)
    return own | {
        "not above the price": one.value <= price.value,
        "not below the price": one.value >= price.value,
        "not just above": not (price.value < one.value < 2 * price.value and one.cue.is_payable),
        "a plain rival": one.cue is Role.PLAIN and "above a lower price" in one.features,
        "ends the price's range": one.cue is Role.UPPER
        and place == price_place + 1
        and one.value > price.value,
        "the instalments' total": any(abs(total - one.value) <= one.value / 200 for total in totals),
        "follows a cash price": price.cue is Role.CASH and (one.cue is Role.SELLING or place > price_place),
    }
