"""Arrays of measures that keep each measure's name."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Columns = dict[str, ArrayLike]


class Measures(NamedTuple):
    names: tuple[str, ...]
    values: NDArray[Any]  # the last axis has a measure for each name

    def at(self, prefix: str, *index: Any) -> "Measures":
        """Some rows, named for where they were taken."""
        return self.made_into(prefix, self.values[index])

    def made_into(self, prefix: str, values: NDArray[Any]) -> "Measures":
        return Measures(tuple(f"{prefix}.{name}" for name in self.names), values)

    def first(self, count: int) -> "Measures":
        return Measures(self.names[:count], self.values[..., :count])


def stack(columns: Mapping[str, ArrayLike]) -> Measures:
    return Measures(
        tuple(columns), np.stack(np.broadcast_arrays(*columns.values()), axis=-1, dtype=np.float32)
    )


def join(parts: Iterable[Measures]) -> Measures:
    names, values = zip(*parts, strict=True)
    return Measures(sum(names, ()), np.concatenate(values, axis=-1, dtype=np.float32))
