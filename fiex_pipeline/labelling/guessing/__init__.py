"""Labels the attributes of which a pack gives only examples, values that it has never seen included."""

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
    """Each title's values: those `found` of described attributes, and guesses at the bare ones.

    A pack that describes some attributes was written with care, so what it lists of the others stands too.
    """
    matching, *rounds = fitted_networks()
    bare = {attribute.name for attribute in index.bare}
    taken = [[value for value in values if value.attribute not in bare] for values in found]
    guessed = []
    for batch in _batches(titles, len(bare)):
        guesser = Guesser(titles[batch], blocks[batch], taken[batch], index)
        guesser.match(matching)
        for network in rounds:
            guesser.reinforce(network)
        guessed += guesser.values()
    return list(map(_merge, guessed, found))


def _batches(titles: Sequence[str], attribute_count: int) -> Iterator[slice]:
    """Even batches, so that the last has as much to learn from as the others."""
    count = sum(map(len, titles)) * attribute_count // _BATCH_CELLS + 1
    size = -(-len(titles) // count) or 1
    return (slice(start, start + size) for start in range(0, len(titles), size))


def _merge(guessed: list[Value], found: list[Value]) -> list[Value]:
    if not found:
        return guessed
    covered = {at for value in guessed for at in range(value.start, value.end)}
    kept = [value for value in found if covered.isdisjoint(range(value.start, value.end))]
    return sorted(guessed + kept, key=lambda value: value.start)
