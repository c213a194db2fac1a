"""Each row's prices, once the path that holds the price is chosen."""

from decimal import Decimal
from functools import cache

from fiex_pipeline.extractors.data.keys import EACH, Path, conventions, hints, last_key, path_hints, written
from fiex_pipeline.extractors.data.measures import is_by_measure, measured_columns, unit_price
from fiex_pipeline.extractors.data.money import Amounts
from fiex_pipeline.extractors.data.price_paths import NOT_THE_PRICE, PRICE, is_difference, kinds_of
from fiex_pipeline.extractors.data.scale import choose_scale
from fiex_pipeline.extractors.data.table import Table, shared_steps
from fiex_pipeline.model.amount import Prices

_DEEPEST_CUT = 10  # times: a price further than this from another is of something else
_CASH_CUT = Decimal("1.3")
_FEW = 0.6
_SEVERAL = 12  # rows, which seldom all have one or two sale prices
_NEGLIGIBLE = 0.01
_SALE_DENIED = 0.6  # the certainty of a sale price in a row that says that it is not on sale
_STAND_IN = 0.8  # the certainty of a price that comes from another path than the chosen one


class RowPrices:
    def __init__(self, table: Table) -> None:
        self._table, self._main = table, table.prices[0].path
        self.scale = choose_scale(table, self._main)
        self._amounts = {one.path: self._scaled(one.path) for one in table.prices}
        # In a row that has a value, it does not matter how many others do.
        whole = [one._replace(coverage=1.0) for one in table.price_candidates]
        self._odds = dict(zip([one.path for one in whole], PRICE.probabilities(whole).tolist(), strict=True))
        self._measured = measured_columns(self._amounts)
        self._sale_flags = [
            cells
            for path, cells in table.columns.items()
            if type(next(iter(cells.values()))) is bool and hints(last_key(path)) & {"reduced", "saving"}
        ]
        self._paths = cache(self._paths_of_kind)
        self._sources = [self._main, *filter(self._may_stand_in, self._paths(None))]
        self._slots = {path: written(path) for path in self._sources}
        payable = [self._amounts[path] for path in self._paths(None)]
        self._reductions = [
            path
            for path in dict.fromkeys([*self._paths("reduced"), *self._paths("current")])
            if kinds_of(path).isdisjoint(("former", "regular", "cash"))
            and "price" in path_hints(path)
            and not (_is_constant(self._amounts[path]) and not _is_constant(self._amounts[self._main]))
            and not is_difference(self._amounts[path], payable[:8])
        ]
        for beside, key in conventions("misnamed_sale_prices").items():
            if (*self._main[:-1], beside) in table.columns and (*self._main[:-1], key) in self._amounts:
                self._reductions.append((*self._main[:-1], key))
        self._formers = [
            path
            for path in (*self._paths("former"), *self._paths("regular"))
            if not is_by_measure(next(iter(table.columns[path].values())))
        ]

    def of(self, row: int) -> Prices:
        usual, source = self._usual(row)
        if usual is None:
            return Prices()
        certainty = self.scale.certainty * (1.0 if source == self._main else _STAND_IN)
        price = min(self._below(row, self._reductions, usual), default=usual)
        cash = [one for one in self._below(row, self._paths("cash"), price) if one * _CASH_CUT > price]
        paid = min(cash, default=price)
        formers = self._above(row, self._formers, price)
        flags = [cells[row] for cells in self._sale_flags if row in cells]
        if price < usual and flags and not any(flags):
            certainty *= _SALE_DENIED
        per_unit, unit = unit_price(self._table.rows[row], row, self._measured)
        return Prices(
            unit_price=per_unit,
            unit=unit,
            price=paid,
            card_price=price if cash else None,
            list_price=next(iter(formers), usual if usual > price else None),
            max_price=next(iter(self._above(row, self._upper_ends(), price)), None),
            member_price=min(self._below(row, self._paths("member"), paid), default=None),
            sign=self._table.sign(row),
            currency=self._table.currencies.get(row),
            certainty=round(certainty * self._support(row, {usual, price, paid}), 3),
            slot=self._slots[source],
        )

    def _usual(self, row: int) -> tuple[Decimal | None, Path]:
        """The row's amount at the chosen path, or else at the likeliest that may stand in for it."""
        path = next((path for path in self._sources if row in self._amounts[path]), self._main)
        return self._amounts[path].get(row), path

    def _may_stand_in(self, path: Path) -> bool:
        """A former price stands in only for a sale price, which many rows lack."""
        main, amounts = self._amounts[self._main], self._amounts[path]
        both = amounts.keys() & main.keys()
        if "price" not in path_hints(path) or not all(
            main[at] <= amounts[at] <= _DEEPEST_CUT * main[at] for at in both
        ):
            return False
        if "former" in kinds_of(path):
            return "reduced" in kinds_of(self._main) or len(main) < _FEW * len(amounts)
        return self._odds[path] > _NEGLIGIBLE or "regular" in kinds_of(path)

    def _support(self, row: int, accepted: set[Decimal]) -> float:
        """The share of the probability that lies with paths that agree, among those with a value here."""
        votes = [(odds, self._amounts[path].get(row)) for path, odds in self._odds.items()]
        total = sum(probability for probability, amount in votes if amount)
        return (
            sum(probability for probability, amount in votes if amount in accepted) / total if total else 0.0
        )

    def _paths_of_kind(self, kind: str | None) -> list[Path]:
        """Those that are of this kind and otherwise a price, and are of the same variant as the price."""
        return [
            path
            for path in self._amounts
            if (kind is None or kind in kinds_of(path))
            and kinds_of(path).isdisjoint(NOT_THE_PRICE - {kind})
            and (kind is None or EACH not in path[shared_steps(path, self._main) :])
        ]

    def _upper_ends(self) -> list[Path]:
        kinds = kinds_of(self._main) & {"former", "regular"}
        return [path for path in self._paths("highest") if kinds_of(path) & {"former", "regular"} == kinds]

    def _below(self, row: int, paths: list[Path], price: Decimal) -> list[Decimal]:
        amounts = (self._amounts[path].get(row) for path in paths)
        return [amount for amount in amounts if amount and amount < price < _DEEPEST_CUT * amount]

    def _above(self, row: int, paths: list[Path], price: Decimal) -> list[Decimal]:
        amounts = (self._amounts[path].get(row) for path in paths)
        return [amount for amount in amounts if amount and price < amount < 2 * _DEEPEST_CUT * price]

    def _scaled(self, path: Path) -> Amounts:
        """Another path is in the price's units, or in those that bring it nearest to the price."""
        amounts, main = self._table.money[path], self._table.money[self._main]
        exponent = self.scale.exponent
        if row := [row for row in amounts if row in main][:1]:
            ratio = (amounts[row[0]] / main[row[0]].scaleb(-exponent)).log10()
            is_cents = abs(ratio - 2) < Decimal("0.01")
            exponent = min((exponent, 0, 2 if is_cents else 0), key=lambda one: abs(ratio - one))
        return {row: _plain(amount, exponent) for row, amount in amounts.items()}


def _is_constant(amounts: Amounts) -> bool:
    return len(amounts) > _SEVERAL and len(set(amounts.values())) <= 2


def _plain(amount: Decimal, exponent: int) -> Decimal:
    """
    >>> [str(_plain(Decimal(amount), 5)) for amount in (53000000000, 1290000)]
    ['530000', '12.90']
    """
    scaled = amount.scaleb(-exponent)
    for places in ("1", "0.01", "0.001"):
        if scaled == (rounded := scaled.quantize(Decimal(places))):
            return rounded
    return scaled.quantize(Decimal("0.01"))
