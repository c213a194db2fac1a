"""The small networks that turn a guess's measures into a probability."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fiex_pipeline.labelling.guessing.corpus import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")


class Network(NamedTuple):
    """One hidden layer of rectified units."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, measures: Floats) -> Floats:
        odds = np.maximum(measures @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        probability: Floats = (1 + np.tanh(odds / 2)) / 2
        return probability


@cache
def fitted_networks() -> tuple[Network, ...]:
    """The network for matching, then one for each round of reinforcement."""
    with np.load(WEIGHTS) as saved:
        count = len(saved.files) // len(Network._fields)
        return tuple(
            Network(*(saved[f"{field}_{number}"].astype(np.float32) for field in Network._fields))
            for number in range(count)
        )


def save_networks(networks: list[Network]) -> None:
    arrays = {
        f"{field}_{n}": array for n, net in enumerate(networks) for field, array in net._asdict().items()
    }
    np.savez(WEIGHTS, **{name: array.astype(np.float16) for name, array in arrays.items()})
