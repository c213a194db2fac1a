"""Lists of numbers, one an entry, laid out so that numpy compares a million pairs of them at once."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]

_PAIRS_AT_ONCE = 10_000


class Pairs(NamedTuple):
    """Places of entries, the lower in `a`."""

    a: Array
    b: Array

    def at(self, which: Array | slice) -> "Pairs":
        return Pairs(self.a[which], self.b[which])

    def batches(self) -> Iterator[slice]:
        return (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(self.a), _PAIRS_AT_ONCE))


@dataclass(frozen=True)
class Lists:
    """All the lists' values end to end. A place in `values` is called a cell."""

    starts: Array
    values: Array

    @classmethod
    def of(cls, lists: Iterable[Iterable[int]]) -> "Lists":
        starts, values = array("i", [0]), array("i")
        for one in lists:
            values.extend(one)
            starts.append(len(values))
        return cls(np.array(starts, np.int32), np.array(values, np.int32))

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    @property
    def owners(self) -> Array:
        """Each cell's list."""
        return np.repeat(np.arange(len(self.sizes), dtype=np.int32), self.sizes)

    def cells(self, rows: Array) -> tuple[Array, Array]:
        """For every cell of these lists: its list's place in `rows`, and the cell."""
        sizes = self.sizes[rows]
        places = np.repeat(np.arange(len(rows)), sizes)
        return places, np.arange(len(places)) + np.repeat(
            self.starts[rows] - (np.cumsum(sizes) - sizes), sizes
        )

    def matrix(self, width: int, weights: Array | None = None) -> "csr_array[Any]":
        weights = np.ones(len(self.values), bool) if weights is None else weights
        matrix = csr_array((weights, self.values, self.starts), (len(self.sizes), max(width, 1)), copy=True)
        matrix.sum_duplicates()
        return matrix


def look_up(matrix: "csr_array[Any]", rows: Array, columns: Array) -> Array:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0, matrix.dtype)


def is_among(values: Array, others: Array) -> Array:
    """Several times as fast as `np.isin` where both are nearly in order."""
    others = np.append(np.sort(others), np.iinfo(np.int64).max)
    return np.asarray(others[np.searchsorted(others, values)] == values)


def total(groups: Array, values: Array, count: int) -> Array:
    return np.bincount(groups, values, count).astype(float)


def largest(groups: Array, values: Array, count: int, floor: float = 0.0) -> Array:
    found = np.full(count, floor)
    np.maximum.at(found, groups, values.astype(float))
    return found


def ranks(groups: Array, scores: Array) -> Array:
    """Each score's place in its group, from 0 for the highest. Of equals, the earlier comes first."""
    order = np.argsort(groups * (2 * np.abs(scores).max(initial=0) + 1.0) - scores, kind="stable")
    sorted_groups = groups[order]
    firsts = np.flatnonzero(np.diff(sorted_groups, prepend=-1))
    found = np.empty(len(order), np.int32)
    found[order] = np.arange(len(order)) - np.repeat(firsts, np.diff(firsts, append=len(order)))
    return found


def unit_rows(matrix: "csr_array[Any]") -> "csr_array[Any]":
    """Scales each row, in place, to a length of 1."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    matrix.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(matrix.indptr))
    return matrix


def row_products(matrix: "csr_array[Any]", pairs: Pairs) -> Array:
    parts = [matrix[pairs.a[at]].multiply(matrix[pairs.b[at]]).sum(axis=1) for at in pairs.batches()]
    return np.concatenate([np.zeros(0), *parts])
