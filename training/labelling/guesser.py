"""Fits the guesser's networks, or measures how well they do on what they were not fitted on.

python -m training.labelling.guesser rows    hold out each third of the rows in turn
python -m training.labelling.guesser sets    hold out each whole set in turn
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fiex_pipeline.labelling.guessing.network import Network, save_networks
from fiex_pipeline.labelling.guessing.spans import Guesses
from training.labelling.guesser_examples import EXAMPLE_SETTINGS, TrainingSet, training_sets
from training.labelling.guesser_record import write_record
from training.labelling.title_sets import BARE_SETS, score

ROUNDS = 2
HIDDEN = 64
EPOCHS = 16
_BATCH = 256
_RATE = 0.004
_DECAY = 0.1
_KEPT_MEASURES, _KEPT_UNITS = 0.75, 0.8  # dropout
_EASY_SHARE = 0.02  # of the plainly wrong guesses, which are nearly all, this share stands for the rest
_FOLDS = 3
SETTINGS = {
    "rounds": ROUNDS,
    "hidden_units": HIDDEN,
    "epochs": EPOCHS,
    "batch": _BATCH,
    "rate": _RATE,
    "decay": _DECAY,
    "kept_measures": _KEPT_MEASURES,
    "kept_units": _KEPT_UNITS,
    "easy_share": _EASY_SHARE,
    **EXAMPLE_SETTINGS,
}

# Which of a training set's rows may be learned from.
Allowed = Callable[[TrainingSet], np.ndarray]


class Samples(NamedTuple):
    measures: np.ndarray
    is_right: np.ndarray
    weights: np.ndarray


def train(samples: Samples, epochs: int, seed: int) -> Network:
    """Minimises log loss by AdamW (Loshchilov and Hutter, 2019), so that outputs are probabilities."""
    chance = np.random.default_rng(seed)
    mean, spread = samples.measures.mean(axis=0), samples.measures.std(axis=0) + 0.1
    inputs = (samples.measures - mean) / spread
    targets, weights = np.float32(samples.is_right), np.float32(samples.weights / samples.weights.mean())
    width = inputs.shape[1]
    start = (
        chance.normal(0, 0.5 / width**0.5, (width, HIDDEN)),
        np.zeros(HIDDEN),
        chance.normal(0, 0.1, HIDDEN),
        [-3],
    )
    network = Network(*(np.array(array, np.float32) for array in start))
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in network]
    input_masks = np.float32(chance.random((16 * _BATCH, width)) < _KEPT_MEASURES) / _KEPT_MEASURES
    unit_masks = np.float32(chance.random((16 * _BATCH, HIDDEN)) < _KEPT_UNITS) / _KEPT_UNITS
    order = np.concatenate([chance.permutation(len(inputs)) for _ in range(epochs)])
    batches = order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH)
    for step, batch in enumerate(batches, 1):
        masks = slice(offset := chance.integers(15 * _BATCH), offset + _BATCH)
        kept = inputs[batch] * input_masks[masks]
        gradients = _gradients(network, kept, unit_masks[masks], targets[batch], weights[batch])
        rate = _RATE * min(step / 100, 1 - step / len(batches))
        for array, gradient, (average, square) in zip(network, gradients, moments, strict=True):
            average += 0.1 * (gradient - average)
            square += 0.01 * (gradient**2 - square)
            array -= rate * (average / (np.sqrt(square) + 1e-7) + _DECAY * array * (array.size > 1))
    hidden = network.hidden / spread[:, None]  # so that it takes the measures as they are
    return network._replace(hidden=hidden, hidden_bias=network.hidden_bias - mean @ hidden)


def _gradients(
    network: Network, inputs: np.ndarray, mask: np.ndarray, targets: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, ...]:
    units = np.maximum(inputs @ network.hidden + network.hidden_bias, 0) * mask
    probability = (1 + np.tanh((units @ network.output + network.output_bias) / 2)) / 2
    error = (probability - targets) * weights / len(inputs)
    at_units = np.outer(error, network.output) * (units > 0) * mask
    return inputs.T @ at_units, at_units.sum(axis=0), units.T @ error, error.sum(keepdims=True)


def fit(sets: Sequence[TrainingSet], allowed: Allowed) -> Iterator[list[Network]]:
    """Yields the networks so far after each stage, leaving each training set's guesser at that stage."""
    sizes = Counter(one.source for one in sets for row in one.rows for _ in row["values"])

    def gather(parts: Iterable[tuple[TrainingSet, Guesses, np.ndarray, np.ndarray]]) -> Samples:
        columns = []
        for one, guesses, measures, weights in parts:
            use = one.is_labelled(guesses) & allowed(one)[one.row_of(guesses)]
            # Large sets count for more than small ones, but not in proportion.
            columns.append(
                (measures[use], one.is_right(guesses)[use], weights[use] / sizes[one.source] ** 0.5)
            )
        return Samples(*map(np.concatenate, zip(*columns, strict=True)))

    rough = train(gather(_sampled(sets, None)), epochs=3, seed=0)
    networks = [train(gather(_sampled(sets, rough)), EPOCHS, seed=0)]
    for one in sets:
        one.guesser.match(networks[0])
    yield networks
    for seed in range(1, ROUNDS + 1):
        measured = [(one, one.guesser.guesses, one.guesser.measures_in_context()) for one in sets]
        networks.append(train(gather((*each, np.ones(len(each[2]))) for each in measured), EPOCHS, seed))
        for one, _, measures in measured:
            one.guesser.belief = networks[-1](measures)
        yield networks


def _sampled(
    sets: Sequence[TrainingSet], rough: Network | None
) -> Iterator[tuple[TrainingSet, Guesses, np.ndarray, np.ndarray]]:
    """All right guesses and a sample of the wrong, which favours those that `rough` believes."""
    chance = np.random.default_rng(0)
    for one in sets:
        for guesses, measures in one.guesser.all_guesses():
            share = np.clip(30 * rough(measures), _EASY_SHARE, 1) if rough else 2 * _EASY_SHARE
            share = np.where(one.is_right(guesses), 1, share)
            chosen = chance.random(len(share)) < share
            yield one, guesses.only(chosen), measures[chosen], 1 / share[chosen]


def held_out_figures(sets: Sequence[TrainingSet], folds: Sequence[Allowed]) -> list[dict[str, float]]:
    """Each set's figure after each stage, from answers to rows that the networks had not seen."""
    answers: list[dict[str, dict]] = [defaultdict(dict) for _ in range(ROUNDS + 1)]
    for allowed in folds:
        for stage, _ in zip(answers, fit(sets, allowed), strict=True):
            for one in sets:
                if one.is_as_published:
                    results = zip(one.rows, one.guesser.values(), allowed(one), strict=True)
                    stage[one.source].update({row["id"]: its for row, its, seen in results if not seen})
    return [{name: score(name, stage[name]) for name in BARE_SETS} for stage in answers]


def _without_third(fold: int) -> Allowed:
    return lambda one: one.row_hashes % _FOLDS != fold


def _without_set(name: str | None) -> Allowed:
    return lambda one: np.full(len(one.rows), one.source != name)


def train_guesser() -> None:
    print("guesser: fitting its networks")
    *_, networks = fit(training_sets(), _without_set(None))
    save_networks(networks)
    data = f"The labelled rows of {', '.join(BARE_SETS)}, and the titles of pages/ as the packs label them"
    write_record("training/labelling/guesser.py", data, SETTINGS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["rows", "sets"])
    task = parser.parse_args().task
    folds = map(_without_third, range(_FOLDS)) if task == "rows" else map(_without_set, BARE_SETS)
    for rounds, figures in enumerate(held_out_figures(training_sets(), list(folds))):
        print(f"{rounds} rounds of reinforcement:", figures)


if __name__ == "__main__":
    main()
