"""A large value that goes with every task, such as the packs."""

import pickle
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Shared(Generic[T]):
    """Pickles its value once, and unpickles it once a worker, so what a worker caches on it lasts."""

    def __init__(self, value: T) -> None:
        self.value = value

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.value, pickle.HIGHEST_PROTOCOL)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._pickled,)


@lru_cache(maxsize=4)
def _restore(pickled: bytes) -> Shared[Any]:
    return Shared(pickle.loads(pickled))
