"""Chooses the path that holds the prices of a list's products."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import permutations
from pathlib import Path as FilePath
from statistics import fmean

from fiex_pipeline.extractors.data.keys import EACH, Path, hints, last_key, path_hints
from fiex_pipeline.extractors.data.money import amounts_in, formatted
from fiex_pipeline.extractors.data.rows import Columns
from fiex_pipeline.scoring import Features, Weights

# What a key may say of an amount. Each is a feature.
_KINDS = (
    "current",
    "reduced",
    "former",
    "regular",
    "cash",
    "member",
    "restricted",
    "by_measure",
    "instalment",
    "net",
    "gross",
    "saving",
    "charge",
    "lowest",
    "highest",
    "aside",
)
FEATURES = (
    *_KINDS,
    "price_key",
    "price_above",
    "money_key",
    "unknown_key",
    "not_money",
    "has_a_sign",
    "has_words",
    "coverage",
    "variety",
    "constant",
    "rounded",
    "depth",
    "in_an_array",
    "copied",
    "undercut",
    "a_difference",
    "shown",
)
WEIGHTS = Weights(FilePath(__file__).with_name("price_paths.weights.json"), FEATURES)

Amounts = dict[int, Decimal]  # by row

NOT_THE_PRICE = frozenset(
    {
        "member",
        "restricted",
        "by_measure",
        "instalment",
        "net",
        "saving",
        "charge",
        "highest",
        "aside",
        "not_money",
    }
)
_MOST_COMPARED = 12


def money_columns(columns: Columns, currency: str | None) -> dict[Path, Amounts]:
    """Those whose keys speak of money, or whose values have a currency sign."""
    found = {}
    for path, cells in columns.items():
        if may_be_money(path, next(iter(cells.values()))) and (amounts := amounts_in(cells, currency)):
            found[path] = amounts
    return found


def may_be_money(path: Path, value: object) -> bool:
    said = path_hints(path)
    if "price" in said or "money" in said or "cash" in said:
        return type(value) is not bool
    return type(value) is str and len(value) < 20 and _has_sign(value)


@lru_cache(maxsize=20_000)
def kinds_of(path: Path) -> frozenset[str]:
    """What the keys say of an amount. Few words count in keys above the first that names money."""
    start = next((at for at, key in enumerate(path) if not hints(key).isdisjoint(("price", "money"))), 0)
    outer = path_hints(path[:start]) & {"instalment", "charge", "aside", "member", "restricted"}
    said = set(path_hints(path[start:]) | outer) - {"not_money"}
    own = hints(last_key(path))
    if "not_money" in own:
        said.add("not_money")
    if said & {"gross", "net"}:  # "price including tax" is no tax
        said.discard("charge")
    if "price" in own and ("reduced" in own or "saving" not in own):
        said.discard("saving")
    if "former" in said:
        said -= {"reduced", "saving"}
    return frozenset(said)


def price_candidates(
    money: Mapping[Path, Amounts], columns: Columns, rows: int, shown: frozenset[Decimal]
) -> dict[Path, Features]:
    """`shown` holds the amounts in the page's visible text."""
    payable = [path for path in money if kinds_of(path).isdisjoint(NOT_THE_PRICE)][:_MOST_COMPARED]
    current = [path for path in payable if _is_plainly_a_price(path)]
    candidates: dict[Path, Features] = {}
    for path, amounts in money.items():
        said, own = kinds_of(path), hints(last_key(path))
        texts = [value for value in columns[path].values() if type(value) is str and len(value) < 400]
        others = [money[other] for other in payable if other != path]
        features = {kind: 1.0 for kind in _KINDS if kind in said} | {
            "price_key": "price" in own,
            "price_above": "price" in said and "price" not in own,
            "money_key": "money" in own and "price" not in own,
            "unknown_key": own.isdisjoint(("price", "money", "label", *_KINDS)),
            "not_money": "not_money" in said,
            "has_a_sign": any(map(_has_sign, texts)),
            "has_words": any(found and found.has_words for found in map(formatted, texts)),
            "coverage": len(amounts) / rows,
            "variety": min(1.0, (len(set(amounts.values())) - 1) / 2) if len(amounts) > 2 else 0.5,
            "constant": len(amounts) > 4 and len(set(amounts.values())) == 1,
            "rounded": any(_is_rounded(amounts, other) for other in others),
            "depth": sum(key != EACH for key in path) - 1,
            "in_an_array": EACH in path,
            "copied": any(other == amounts for other in others),
            "undercut": any(_undercuts(money[other], amounts) for other in current if other != path),
            "a_difference": ("price" not in own or not path_hints(path).isdisjoint(("reduced", "saving")))
            and is_difference(amounts, others),
            "shown": fmean([amount in shown for amount in amounts.values()]),
        }
        candidates[path] = features
    return candidates


def is_difference(amounts: Amounts, others: list[Amounts]) -> bool:
    """Whether these are savings: the difference of two other columns, and less than either."""
    return any(
        all(row in high and row in low and high[row] - low[row] == amount for row, amount in amounts.items())
        and sum(amounts.values()) < sum(low[row] for row in amounts)
        for high, low in permutations(others, 2)
    )


def _is_plainly_a_price(path: Path) -> bool:
    return not kinds_of(path).isdisjoint(("current", "reduced", "lowest")) or path[-1].lower() == "price"


def _is_rounded(amounts: Amounts, exact: Amounts) -> bool:
    """Whether these are another column's amounts without their cents."""
    return amounts != exact and all(
        row in exact and not amount % 1 and abs(exact[row] - amount) < 1 for row, amount in amounts.items()
    )


def _undercuts(lower: Amounts, amounts: Amounts) -> bool:
    """Whether a column is as full, never higher, and sometimes lower by as much as a discount could be."""
    if not lower.keys() >= amounts.keys():
        return False
    pairs = [(lower[row], amount) for row, amount in amounts.items()]
    return all(amount <= 12 * low <= 12 * amount for low, amount in pairs) and any(a < b for a, b in pairs)


def _has_sign(text: str) -> bool:
    found = None if text.isalpha() else formatted(text)
    return bool(found and found.sign)
