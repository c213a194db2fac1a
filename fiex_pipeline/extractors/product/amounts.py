"""What an amount's own wording, and the amounts beside it, say of it."""

from collections.abc import Sequence
from decimal import Decimal

from fiex_pipeline.model.amount import Amount, Role
from fiex_pipeline.model.page import CHROME, HEADING, HIDDEN, LINK, SPOKEN, STRUCK

BLOCK_REACH = 6  # text nodes between amounts that are shown together

_CUES = {
    Role.PLAIN: None,
    Role.CARD: None,
    Role.SELLING: "cued as the price",
    Role.CASH: "cued as the price",
    Role.FROM: "cued as a lowest price",
    Role.FORMER: "cued as a former price",
    Role.DOUBTFUL: "doubtful cue",
}


def is_payable(amount: Amount) -> bool:
    return amount.role.is_payable and not amount.flags & (STRUCK | HIDDEN) and "former" not in amount.hints


def own_features(amount: Amount) -> dict[str, float]:
    cue = _CUES.get(amount.role, "cued as something else")
    return {
        **({cue: 1.0} if cue else {}),
        "struck out": bool(amount.flags & STRUCK),
        "hidden": bool(amount.flags & HIDDEN),
        "link": bool(amount.flags & LINK),
        "heading": bool(amount.flags & HEADING),
        "in a menu or side bar": bool(amount.flags & CHROME),
        "no currency sign": not amount.sign,
        "class says former": "former" in amount.hints or "qualified" in amount.hints,
    }


def is_after_a_saving(amount: Amount, value: Decimal, valued: Sequence[tuple[Amount, Decimal]]) -> bool:
    near = {its for other, its in valued if abs(other.first_text - amount.first_text) <= 2 * BLOCK_REACH}
    return any(value + saving in near for saving in near if saving < value)


def neighbour_features(
    amount: Amount, value: Decimal, valued: Sequence[tuple[Amount, Decimal]]
) -> dict[str, float]:
    beside = [
        (other, its)
        for other, its in valued
        if abs(other.first_text - amount.first_text) <= BLOCK_REACH
        and not other.flags & (HIDDEN | SPOKEN)
        and other.sign == amount.sign
    ]
    wholes = [
        its for other, its in beside if is_payable(other) or other.flags & STRUCK or other.role == Role.FORMER
    ]
    return {
        "unmarked, beside a marked price": amount.role is Role.PLAIN
        and "price" not in amount.hints
        and any("price" in other.hints and is_payable(other) and its != value for other, its in beside),
        "cut from the amount beside it": any(value < its <= 3 * value for its in wholes),
        "above the amount beside it": any(
            value / 2 < its < value for other, its in beside if is_payable(other)
        ),
        "far below the amount beside it": any(its > 3 * value for other, its in beside if is_payable(other)),
    }
