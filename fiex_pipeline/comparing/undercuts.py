"""Decides when a store has gone below the user's price, so that each undercut is reported once."""

from collections.abc import Iterable, Mapping

from fiex_pipeline.model.catalogue import RivalPrice, UndercutState

States = dict[tuple[str, str], UndercutState]  # by SKU and store


def advance(
    states: Mapping[tuple[str, str], UndercutState], rivals: Iterable[RivalPrice]
) -> tuple[States, list[RivalPrice]]:
    """The new states, and the rivals that have just gone below.

    A pair that is missing from `rivals` keeps its state, so a store that was unreadable for a day is not
    reported again. So does a pair whose two shown prices are unchanged: a moving rate is no price change.
    """
    after, undercuts = dict(states), []
    for rival in rivals:
        before = states.get((rival.sku, rival.store))
        if before and (before.price, before.my_price) == (rival.price, rival.my_price):
            continue
        since = before.undercut_since if before and rival.is_below else None
        if rival.is_below and since is None:
            since = rival.moved_at
            undercuts.append(rival)
        after[rival.sku, rival.store] = UndercutState(rival.price, rival.my_price, since)
    return after, undercuts
