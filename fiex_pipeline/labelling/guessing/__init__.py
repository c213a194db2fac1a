"""Finds values that a pack has never seen, by their likeness to its examples."""

from collections.abc import Iterator, Sequence

from fiex_pipeline.labelling.guessing.guesser import Guesser
from fiex_pipeline.labelling.guessing.network import fitted_networks
from fiex_pipeline.labelling.index import Index
from fiex_pipeline.model.offer import Value
from fiex_pipeline.model.record import Block

_BATCH_CELLS = 1_000_000  # characters times attributes, which is what memory grows with


def with_guesses(
    titles: Sequence[str], blocks: Sequence[Sequence[Block]], found: Sequence[list[Value]], index: Index
) -> list[list[Value]]:
    """Each title's values: the best of those `found` by what the pack describes, and of the guesses."""
    matching, *rounds = fitted_networks()
    values = []
    for batch in _batches(titles, len(index.guessed)):
        guesser = Guesser(titles[batch], blocks[batch], index)
        guesser.match(matching)
        for network in rounds:
            guesser.reinforce(network)
        values += guesser.values(found[batch])
    return values


def _batches(titles: Sequence[str], attribute_count: int) -> Iterator[slice]:
    """Even batches, so that the last has as much to learn from as the others."""
    count = sum(map(len, titles)) * attribute_count // _BATCH_CELLS + 1
    size = -(-len(titles) // count) or 1
    return (slice(start, start + size) for start in range(0, len(titles), size))
