"""Chooses the path that holds the prices of a list's products, or that none does."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import islice, permutations
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import Amounts, formatted, has_sign
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.scoring import Decision, FeatureSet
from fiex_pipeline.scoring.features import Sign

# What keys may say of an amount, and whether that speaks for or against its being the price.
_KINDS: dict[str, tuple[str, Sign]] = {
    "current": ("the current price", 1),
    "reduced": ("a sale price", 1),
    "former": ("a former or recommended price", -1),
    "regular": ("the regular price", -1),
    "cash": ("a price for cash", 0),
    "gross": ("with tax", 1),
    "lowest": ("the lower end of a range", 0),
    "each": ("a unit price, which may be that of one piece", 0),
    "member": ("for members or with a coupon", -1),
    "restricted": ("for the trade, in bulk or by subscription", -1),
    "by_measure": ("by weight or volume", -1),
    "instalment": ("an instalment", -1),
    "net": ("without tax", -1),
    "saving": ("a saving", -1),
    "charge": ("shipping, tax or a fee", -1),
    "highest": ("the upper end of a range", -1),
    "aside": ("of another product", -1),
    "not_money": ("a quantity, a rate or an id", -1),
}
NOT_THE_PRICE = frozenset(
    {"member", "restricted", "by_measure", "each", "instalment", "net", "saving", "charge", "highest"}
    | {"aside", "not_money"}
)
_MOST_COMPARED = 12
_SAMPLE = 200
_SMALL = 30
_MOST_TAX = Decimal("1.3")  # times the price before it


class PricePath(NamedTuple):
    path: Path
    kinds: frozenset[str]
    own: frozenset[str]  # the hints of its last key
    amounts: Amounts  # of the first rows
    values: list[Any]  # the same, as written
    coverage: float
    payable: Mapping[Path, Amounts]  # the paths, perhaps with this one, whose keys allow them to be the price
    shown: frozenset[Decimal]  # the amounts in the page's visible text
    has_a_net_copy: bool  # The store has both columns, and says that this is the one that it shows.

    def others(self) -> Iterator[Amounts]:
        return (amounts for path, amounts in self.payable.items() if path != self.path)


features = FeatureSet[PricePath]()
PRICE = Decision(FilePath(__file__).with_name("price_paths.weights.json"), features, "one or none")


def _is_of_kind(kind: str) -> Callable[[PricePath], bool]:
    return lambda one: kind in one.kinds


for _kind, (_meaning, _sign) in _KINDS.items():
    features.add(_kind, f"Its keys say that it is {_meaning}.", _is_of_kind(_kind), sign=_sign)

features.add("coverage", "The share of the items that have it.", lambda one: one.coverage, sign=1)
features.add("in_an_array", "It lies in an array within the item.", lambda one: EACH in one.path, sign=-1)
features.add("copied", "Another path has the same amounts.", lambda one: one.amounts in one.others(), sign=1)


@features.number("Its keys name some amount other than the price, of whatever kind.", sign=-1)
def another_kind(one: PricePath) -> bool:
    return not one.kinds.isdisjoint(NOT_THE_PRICE - {"each"})


@features.number("Its own key is the one word price.", sign=1)
def bare_price_key(one: PricePath) -> bool:
    return "price" in one.own and last_key(one.path).isalpha() and last_key(one.path)[1:].islower()


@features.number("A key above it says price, and its own does not.", sign=1)
def price_above(one: PricePath) -> bool:
    return "price" in one.kinds and "price" not in one.own


@features.number("Its own key says amount or cost.")
def money_key(one: PricePath) -> bool:
    return "money" in one.own and "price" not in one.own


@features.number("Its own key says nothing that is known of amounts, and it has no currency sign.", sign=-1)
def unknown_key(one: PricePath) -> bool:
    return one.own.isdisjoint(("price", "money", "label", *_KINDS)) and not has_a_sign(one)


@features.number("How many objects deep it lies.", sign=-1)
def depth(one: PricePath) -> int:
    return sum(key != EACH for key in one.path) - 1


@features.number("Its values have a currency sign.", sign=1)
def has_a_sign(one: PricePath) -> bool:
    return 2 * sum(type(value) is str and has_sign(value) for value in one.values) > len(one.values)


@features.number("Its values have words beside the amount, such as “per kg” or “off”.", sign=-1)
def has_words(one: PricePath) -> bool:
    return any(type(value) is str and (found := formatted(value)) and found.has_words for value in one.values)


@features.number("Its amounts differ from item to item.", sign=1)
def variety(one: PricePath) -> float:
    return min(1.0, (len(set(one.amounts.values())) - 1) / 2) if len(one.amounts) > 2 else 0.7


@features.number("How far one amount prevails among many items.", sign=-1)
def constant(one: PricePath) -> float:
    commonest = max(Counter(one.amounts.values()).values())
    return max(0.0, 2 * commonest / len(one.amounts) - 1) if len(one.amounts) > 4 else 0.0


@features.number(
    "The share of its values that are small whole numbers or below 1, as quantities are.", sign=-1
)
def like_a_quantity(one: PricePath) -> float:
    small = sum([amount < 1 or (amount <= _SMALL and not amount % 1) for amount in one.amounts.values()])
    return 0.0 if has_a_sign(one) else small / len(one.amounts)


@features.number("Its amounts are finer than cents, as computed ones are, and a rival's are not.", sign=-1)
def unrounded(one: PricePath) -> bool:
    def is_fine(amounts: Amounts) -> bool:
        return any(amount * 100 % 1 for amount in amounts.values())

    return is_fine(one.amounts) and not all(map(is_fine, one.others()))


@features.number("Its amounts are another path's without their cents.", sign=-1)
def rounded(one: PricePath) -> bool:
    return any(
        exact != one.amounts
        and all(
            row in exact and not amount % 1 and abs(exact[row] - amount) < 1
            for row, amount in one.amounts.items()
        )
        for exact in one.others()
    )


@features.number("A plain or reduced price is never higher, and is sometimes lower.", sign=-1)
def undercut(one: PricePath) -> bool:
    rivals = (amounts for path, amounts in one.payable.items() if path != one.path and _is_plain(path))
    return "gross" not in one.kinds and any(_undercuts(lower, one.amounts) for lower in rivals)


@features.number("Another path says that it includes tax, and is somewhat higher.", sign=-1)
def below_a_gross_price(one: PricePath) -> bool:
    taxed = (
        its
        for path, its in one.payable.items()
        if kinds_of(path) & {"gross", "former", "regular"} == {"gross"}
    )
    return (
        "gross" not in one.kinds
        and not one.has_a_net_copy
        and any(
            all(amount < its.get(row, 0) <= _MOST_TAX * amount for row, amount in one.amounts.items())
            for its in taxed
        )
    )


@features.number("Its amounts are the difference of two other paths, as savings are.", sign=-1)
def a_difference(one: PricePath) -> bool:
    may_be_saved = "price" not in one.own or not path_hints(one.path).isdisjoint(("reduced", "saving"))
    return may_be_saved and is_difference(one.amounts, list(one.others()))


@features.number("The share of its amounts that the page shows.", sign=1)
def shown(one: PricePath) -> float:
    return sum([amount in one.shown for amount in one.amounts.values()]) / len(one.amounts)


def price_candidates(
    money: Mapping[Path, Amounts], columns: Columns, rows: int, visible: frozenset[Decimal]
) -> list[PricePath]:
    first = {path: dict(islice(amounts.items(), _SAMPLE)) for path, amounts in money.items()}
    possible = (path for path in money if kinds_of(path).isdisjoint(NOT_THE_PRICE))
    payable = {path: first[path] for path in islice(possible, _MOST_COMPARED)}
    return [
        PricePath(
            path,
            kinds_of(path),
            hints(last_key(path)),
            amounts,
            [columns[path][row] for row in amounts],
            len(money[path]) / rows,
            payable,
            visible,
            any(its == amounts for other, its in first.items() if other != path and "net" in kinds_of(other)),
        )
        for path, amounts in first.items()
    ]


@lru_cache(maxsize=20_000)
def kinds_of(path: Path) -> frozenset[str]:
    """What the keys say of an amount. Few words count in keys above the first that names money.

    >>> "reduced" in kinds_of(("price", "discount", "price")), "saving" in kinds_of(("price", "discount"))
    (True, True)
    """
    start = next((at for at, key in enumerate(path) if not hints(key).isdisjoint(("price", "money"))), 0)
    outer = path_hints(path[:start]) & {"instalment", "charge", "aside", "member", "restricted"}
    own = hints(last_key(path))
    said = (set(path_hints(path[start:]) | outer) - {"not_money"}) | (own & {"not_money"})
    if said & {"gross", "net"}:  # "price including tax" is no tax
        said.discard("charge")
    if "price" in own and ("reduced" in own or "saving" not in own):
        said.discard("saving")
        if len(path) > 1 and hints(path[-2]) & {"saving", "reduced"}:  # the price within a discount
            said.add("reduced")
    if "former" in said:
        said -= {"reduced", "saving"}
    return frozenset(said)


def is_difference(amounts: Amounts, others: list[Amounts]) -> bool:
    """Whether these are savings: the difference of two other columns, and less than either."""
    return any(
        all(row in high and row in low and high[row] - low[row] == amount for row, amount in amounts.items())
        and sum(amounts.values()) < sum(low[row] for row in amounts)
        for high, low in permutations(others, 2)
    )


def _is_plain(path: Path) -> bool:
    return not kinds_of(path).isdisjoint(("current", "reduced", "lowest")) or path[-1].lower() == "price"


def _undercuts(lower: Amounts, amounts: Amounts) -> bool:
    """Whether a column is as full, never higher, and sometimes lower by as much as a discount could be."""
    if not lower.keys() >= amounts.keys():
        return False
    pairs = [(lower[row], amount) for row, amount in amounts.items()]
    return all(amount <= 12 * low <= 12 * amount for low, amount in pairs) and any(a < b for a, b in pairs)
