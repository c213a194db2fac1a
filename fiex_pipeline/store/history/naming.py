"""Give each track its `offer_key`: the one that users know it by, or else that of its first observation."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count

from fiex_pipeline.store.history.state import Observation, State


class Namer:
    def __init__(self, state: State, keys: Mapping[int, str]) -> None:
        """`keys` are those that are settled already."""
        self._keys = {number: key for number, key in keys.items() if number <= state.tracks_made}
        self._first: dict[int, Observation] = {}
        self._shown: dict[int, str] = {}

    def hear(self, links: Iterable[tuple[Observation, int, bool]]) -> None:
        for seen, track, _ in links:
            if track not in self._keys:
                self._first.setdefault(track, seen)
                if seen.shown_key:
                    self._shown[track] = seen.shown_key

    def keys(self) -> dict[int, str]:
        """No two are the same."""
        taken = set(self._keys.values())
        for track in sorted(self._first, key=lambda track: (track not in self._shown, track)):
            self._keys[track] = next(key for key in self._candidates(track) if key not in taken)
            taken.add(self._keys[track])
        return self._keys

    def _candidates(self, track: int) -> Iterator[str]:
        seen = self._first[track]
        address = seen.evidence.host + seen.evidence.link
        keys = [
            self._shown.get(track),
            seen.own_key,
            address and f"url:{address}",
            f"title:{seen.evidence.title}",
        ]
        return chain(filter(None, keys), (f"{seen.own_key} ({number})" for number in count(2)))
