"""Numbers with units, as titles write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fiex_plugins.pack import Attribute
from fiex_plugins.text import fold

NUMBER = r"(?<![0-9])[0-9]{1,12}(?:[.,][0-9]{1,6}){0,3}(?![0-9])"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")


class Quantity(NamedTuple):
    amount: float  # in the column's unit
    doubt: int  # 0 with its unit; 1 converted inexactly; 2 with no unit; 3 with no unit and glued to a word


def readings(number: str) -> list[float]:
    """What a number may mean, the likelier first.

    >>> readings("15,6"), readings("1.200"), readings("1.299,5")
    ([15.6], [1200.0, 1.2], [1299.5])
    """
    *groups, last = re.split("[.,]", number)
    decimal = float(f"{''.join(groups)}.{last}") if groups else float(last)
    if _GROUPED.fullmatch(number):
        whole = float("".join(groups) + last)
        return [whole, decimal] if len(groups) == 1 else [whole]
    return [decimal]


class QuantityReader:
    """Reads one attribute's numbers into its column's unit."""

    def __init__(self, attribute: Attribute) -> None:
        self._attribute = attribute
        self._factors = {fold(unit).strip(): factor for unit, factor in attribute.units.items()}
        units = "|".join(map(re.escape, sorted(self._factors, key=len, reverse=True))) or "(?!)"
        # "2x8GB" is a product; in "11/7kg" the first number shares the second's unit.
        self._pattern = re.compile(
            rf"(?:(?<![a-z0-9])(?P<times>[1-8]) ?x ?)?(?P<number>{NUMBER})"
            rf"(?:(?P<others>(?: ?/ ?{NUMBER}){{0,3}})[ -]{{0,2}}(?P<unit>{units}))?"
        )

    def read(self, text: str) -> Iterator[Quantity]:
        """The plausible quantities in a value."""
        folded = " ".join(fold(text).split())
        for match in self._pattern.finditer(folded):
            factor = self._factors.get(match["unit"], 1)
            if match["others"] and not _is_whole(factor):
                yield from self._first_plausible(match["number"], 1, 2)  # "14/35.6cm" gives one size twice
                continue
            if match["unit"]:
                doubt = 0 if _is_whole(factor) else 1
            else:
                doubt = 3 if re.search(r"[a-z]\.?$", folded[max(match.start() - 2, 0) : match.start()]) else 2
            yield from self._first_plausible(match["number"], factor * int(match["times"] or 1), doubt)

    def _first_plausible(self, number: str, factor: float, doubt: int) -> Iterator[Quantity]:
        low, high = self._attribute.minimum, self._attribute.maximum
        for reading in readings(number):
            amount = (
                round(reading * factor, 6)
                if _is_whole(factor)
                else _round_converted(reading * factor, number)
            )
            if (low is None or amount >= low) and (high is None or amount <= high):
                yield Quantity(amount, doubt)
                return


def _is_whole(factor: float) -> bool:
    return factor == int(factor)


def _round_converted(amount: float, number: str) -> float:
    """39.62 cm is 15.6 inches: a conversion is no more precise than the number that was written."""
    digits = max(3, sum(map(str.isdigit, number.strip("0"))))
    precise, short = float(f"{amount:.{digits}g}"), float(f"{amount:.3g}")
    return precise if abs(precise - amount) < 1e-9 else short
