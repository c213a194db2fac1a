"""Chooses each title's pack."""

from collections.abc import Mapping, Sequence

from fiex_pipeline.labelling.blocking import find_blocks
from fiex_pipeline.labelling.index import index_of
from fiex_pipeline.labelling.terms import Terms
from fiex_plugins.pack import GENERIC, MORE_INFO, Pack


def choose_packs(titles: Sequence[str], packs: Mapping[str, Pack]) -> list[str]:
    """The name of each title's pack."""
    texts = [Terms(title) for title in titles[:50]]
    fit = {
        name: sum(
            len({b.attribute for b in find_blocks(t, index_of(pack), False)} - {MORE_INFO}) for t in texts
        )
        for name, pack in packs.items()
    }
    best = max(fit, key=fit.__getitem__, default=GENERIC)
    return [best if fit.get(best, 0) >= 3 * len(texts) else GENERIC] * len(titles)
