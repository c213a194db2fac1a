"""Which known offer each observation is of, by all its evidence: id, GTIN, link and title."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from fiex_pipeline.store.history.state import Evidence, Observation, State, Track
from fiex_pipeline.store.keys import bare_title, common_parameters, host_and_link, without_parameters

ID, GTIN, LINK, TITLE = FIELDS = range(4)  # of Evidence
_WEIGHTS = {ID: 4, GTIN: 3, LINK: 4, TITLE: 3}
_EVIDENCE_KEPT = 4
_MOST_CANDIDATES = 50  # a value that more offers have tells none of them apart
_LARGEST_PRICE_RATIO = Decimal("1.5")  # of an offer whose title gains or loses a number
_WORD = re.compile(r"[^\W\d_]+|\d+")

Sightings = list[Observation]  # of one offer, in one visit


@lru_cache(maxsize=1 << 17)
def evidence_of(
    product_id: str | None, gtin: str | None, url: str | None, title: str, condition: str | None
) -> Evidence:
    host, link = host_and_link(url)
    return Evidence(
        product_id or "", (gtin or "").lstrip("0"), link, bare_title(title), host, condition or ""
    )


class Linker:
    def __init__(self, state: State) -> None:
        self._state = state
        self._exact = {each: track for track in state.tracks.values() for each in track.evidence}
        self._by_value: dict[tuple[int, str], set[int]] = defaultdict(set)
        for track in state.tracks.values():
            for each in track.evidence:
                self._index(track, each)
        self._read: Collection[str] = ()

    def link(
        self, observations: Sequence[Observation], read: Collection[str], is_rereading: bool
    ) -> dict[int, Sightings]:
        """The observations of the slots `read`, by track. Tracks are made for those that have none."""
        alike: dict[Evidence, Sightings] = defaultdict(list)
        for observation in observations:
            alike[observation.evidence].append(observation)
        self._note_shared(alike)
        self._note_page_parameters(observations)
        linked: dict[int, Sightings] = defaultdict(list)
        for evidence in [each for each in alike if each in self._exact]:
            track = self._exact[evidence]
            if _may_join(alike[evidence], linked.get(track.number, ())):
                linked[track.number] += alike.pop(evidence)
        self._read = read
        self._note_unsteady(alike, (its[0].evidence for its in linked.values()), is_rereading)
        pairs = [(fit, evidence, track) for evidence in alike for fit, track in self._fits(alike[evidence])]
        for _, evidence, track in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if evidence in alike and _may_join(alike[evidence], linked.get(track.number, ())):
                self._add(track, alike.pop(evidence), linked)
        if is_rereading:
            self._link_by_place(alike, linked)
        for sightings in alike.values():  # one of them may be of a track that another has just made
            fits = sorted(self._fits(sightings), key=lambda found: found[0], reverse=True)
            free = (track for _, track in fits if _may_join(sightings, linked.get(track.number, ())))
            self._add(next(free, None) or self._new_track(), sightings, linked)
        return dict(linked)

    def _new_track(self) -> Track:
        self._state.tracks_made += 1
        return self._state.tracks.setdefault(self._state.tracks_made, Track(self._state.tracks_made, []))

    def _add(self, track: Track, sightings: Sightings, linked: dict[int, Sightings]) -> None:
        evidence = sightings[0].evidence
        linked[track.number] += sightings
        track.evidence = [evidence, *(each for each in track.evidence if each != evidence)]
        if len(track.evidence) > _EVIDENCE_KEPT:
            self._exact.pop(track.evidence.pop(), None)
        self._exact[evidence] = track
        self._index(track, evidence)

    def _index(self, track: Track, evidence: Evidence) -> None:
        for value in _values(evidence):
            self._by_value[value].add(track.number)

    def _note_shared(self, alike: Mapping[Evidence, Sightings]) -> None:
        """Pack sizes share an id, variants a link, and twins a title."""
        first: dict[tuple[int, str], Sightings] = {}
        for evidence, sightings in alike.items():
            for value in _values(evidence):
                other = first.setdefault(value, sightings)
                if other is not sightings and not _may_join(sightings, other):
                    self._state.shared.add(value)

    def _note_page_parameters(self, observations: Iterable[Observation]) -> None:
        """A session may go by any name, but it is the same in all the links of a page."""
        links = defaultdict(set)
        for each in observations:
            links[each.slot].add(each.evidence.link)
        for its in links.values():
            self._state.page_parameters |= common_parameters(its - {""})

    def _has_link_but_for_page(self, track: Track, link: str) -> bool:
        """Whether it has had this link, but for the parameters that are a page's."""
        names = self._state.page_parameters
        known = (without_parameters(each.link, names) for each in track.evidence)
        return bool(names) and without_parameters(link, names) in known

    def _note_unsteady(
        self, unknown: Iterable[Evidence], known: Iterable[Evidence], is_rereading: bool
    ) -> None:
        """A session in every link, or a new scheme of ids, makes that field differ for most offers.

        One offer alone does not show that, and the same bytes read again do not disprove it.
        """
        kept = Counter(field for evidence in known for field in (ID, LINK) if evidence[field])
        changed: Counter[int] = Counter()
        for evidence in unknown:
            if len(namesakes := self._by_value.get((TITLE, evidence.title), ())) == 1:
                same, different = _compare(evidence, self._state.tracks[min(namesakes)].evidence)
                kept.update(same)
                changed.update(different)
        for field in (ID, LINK):
            if changed[field] >= max(2, kept[field]):
                self._state.unsteady.add(field)
            elif kept[field] > changed[field] and not is_rereading:
                self._state.unsteady.discard(field)

    def _fits(self, sightings: Sightings) -> Iterator[tuple[tuple[object, ...], Track]]:
        """The tracks that these may be of, each with how well it fits."""
        first = sightings[0]
        holders = (self._by_value.get(value, ()) for value in _values(first.evidence))
        for number in {number for its in holders if len(its) <= _MOST_CANDIDATES for number in its}:
            track = self._state.tracks[number]
            same, different = _compare(first.evidence, track.evidence)
            if LINK in different and self._has_link_but_for_page(track, first.evidence.link):
                different.remove(LINK)
            if same and self._is_same_offer(first, track, same, different - self._state.unsteady):
                weight = sum(_WEIGHTS[field] for field in same) - len(different)
                yield (weight, first.price == track.price, track.status != "gone", -number), track

    def _is_same_offer(self, seen: Observation, track: Track, same: set[int], different: set[int]) -> bool:
        new, old = seen.evidence, track.evidence[0]
        if _clash(new.condition, old.condition) or (GTIN in different and not {ID, TITLE} <= same):
            return False
        own = {
            field for field in same - self._state.unsteady if (field, new[field]) not in self._state.shared
        }
        if TITLE not in same:
            is_doubtful = bool(different - {TITLE}) or _clash(new.host, old.host)
            return bool(own) and ID not in different and _is_renamed(seen, track, is_doubtful)
        if not different:  # a title that twins have is not enough to tell which of them this is
            return bool(own) or len(same) > 1 or seen.price == track.price
        if own - {TITLE}:
            return True
        has_left = all(slot in self._read for slot in track.slots)
        return bool(own) and has_left and ID not in different and not _numbers_clash(new.link, old.link)

    def _link_by_place(self, unknown: dict[Evidence, Sightings], linked: dict[int, Sightings]) -> None:
        """Another method may cut a title otherwise and see no link. In the same bytes the price tells."""
        for evidence, (seen, *_) in list(unknown.items()):
            page = self._state.pages.get(seen.slot)
            left = (self._state.tracks[n] for n in (page.tracks if page else ()) if n not in linked)
            likeness = [
                (_overlap(evidence.title, track.evidence[0].title), -track.number)
                for track in left
                if track.price == seen.price and seen.price is not None
            ]
            if likeness and (len(likeness) == 1 or max(likeness)[0] > 0):
                self._add(self._state.tracks[-max(likeness)[1]], unknown.pop(evidence), linked)


def _values(evidence: Evidence) -> list[tuple[int, str]]:
    return [(field, evidence[field]) for field in FIELDS if evidence[field]]


def _compare(new: Evidence, known: Sequence[Evidence]) -> tuple[set[int], set[int]]:
    """The fields that agree, and those that disagree. One that either side lacks does neither."""
    same, different = set[int](), set[int]()
    for field, value in _values(new):
        if values := {each[field] for each in known if each[field]}:
            (same if value in values else different).add(field)
    return same, different


def _may_join(sightings: Sightings, others: Sequence[Observation]) -> bool:
    """Whether observations of one visit can be of one offer, as a listing's card and its own page are."""
    new = sightings[0].evidence
    slots = {each.slot for each in sightings}
    for other in others:
        old = other.evidence
        same, different = _compare(new, [old])
        if different & {ID, GTIN} or _clash(new.condition, old.condition) or _clash(new.host, old.host):
            return False
        if LINK in different and not {ID, TITLE} <= same:
            return False
        if TITLE in different and (other.slot in slots or _numbers_clash(new.title, old.title)):
            return False
    return True


def _is_renamed(seen: Observation, track: Track, is_doubtful: bool) -> bool:
    """Whether a new title is the same offer's, and not another size or variant under the old id or link."""
    new, old = seen.evidence.title, track.evidence[0].title
    if is_doubtful and _overlap(new, old) < 0.5:
        return False
    if seen.price is None or track.price is None or seen.price == track.price:
        return True
    if _numbers(new) == _numbers(old):
        return True
    low, high = sorted((seen.price, track.price))
    return not _numbers_clash(new, old) and high < low * _LARGEST_PRICE_RATIO


def _clash(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _numbers(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if word.isdigit()}


def _numbers_clash(one: str, other: str) -> bool:
    """Whether each has a number that the other lacks."""
    return not (_numbers(one) <= _numbers(other) or _numbers(other) <= _numbers(one))


def _overlap(one: str, other: str) -> float:
    """The share of the shorter title's words that the other has too."""
    first, second = set(_WORD.findall(one)), set(_WORD.findall(other))
    return len(first & second) / max(1, min(len(first), len(second)))
