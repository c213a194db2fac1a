"""Which offer each observation is of.

Different ids or links mean different offers, whatever the title says. The same id or link means the same
offer, unless the title names another product. How far the price moved is no evidence.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, count

from msgspec.structs import replace

from fiex_pipeline.history import titles
from fiex_pipeline.history.readings import Identity, Observation, PageReading
from fiex_pipeline.history.state import OfferState, State, Status
from fiex_pipeline.sources.links import common_parameters, without_parameters

ID, GTIN, LINK, TITLE = FIELDS = "product_id", "gtin", "link", "title"
_NUMBER = re.compile(r"\d{3,}")
_IDENTITIES_KEPT = 4
_MOST_CANDIDATES = 50  # a value that more offers have tells none of them apart
_RAREST_WORDS = 4  # of a title, by which offers are looked up


class Linker:
    """Links the pages of one batch. It adds the offers that are not yet known to the state."""

    def __init__(self, state: State, watches: Collection[str]) -> None:
        """`watches` are those that the batch visits."""
        self._offers, self._habits, self._watches = state.offers, state.habits, watches
        self._keys = {each: key for key, offer in self._offers.items() for each in offer.identities}
        self._linked: dict[str, list[Identity]] = defaultdict(list)  # what each offer has shown in this batch
        self._pages: dict[Identity, set[int]] = defaultdict(set)  # where each identity is, by page number
        self._link_numbers: Counter[str] = Counter()

    def link(self, pages: Sequence[PageReading], moved: Mapping[Identity, str] = {}) -> list[PageReading]:
        """The pages with a key on each observation. `moved` has the keys that redirects have settled."""
        waiting: dict[Identity, Observation] = {}
        for number, page in enumerate(pages):
            self._habits.page_parameters |= common_parameters({it.url for it in page.observations if it.url})
            for seen in page.observations:
                waiting.setdefault(seen.identity, seen)
                self._pages[seen.identity].add(number)
        links = {each.link for each in waiting}
        self._link_numbers = Counter(number for link in links for number in set(_NUMBER.findall(link)))
        self._note_habits(waiting)
        keys = {each: seen.offer_key for each, seen in waiting.items() if seen.offer_key}
        for identity, key in keys.items():
            self._add(key, identity)
        for identity in [each for each in waiting if each not in keys]:
            if (known := self._keys.get(identity) or moved.get(identity)) and self._may_join(identity, known):
                keys[identity] = self._add(known, identity)
        fits = [(*fit, each) for each in waiting if each not in keys for fit in self._fits(waiting[each])]
        for _, key, identity in sorted(fits, key=lambda fit: fit[0], reverse=True):
            if identity not in keys and self._may_join(identity, key):
                keys[identity] = self._add(key, identity)
        for identity in [each for each in waiting if each not in keys]:
            keys[identity] = self._add(self._key_of_newcomer(waiting[identity]), identity)
        return [
            replace(page, observations=[_with_key(seen, keys[seen.identity]) for seen in page.observations])
            for page in pages
        ]

    def _add(self, key: str, identity: Identity) -> str:
        offer = self._offers.get(key) or self._offers.setdefault(key, OfferState())
        if identity not in offer.identities and "_offers_by_value" in self.__dict__:
            self._index(self._offers_by_value, key, identity)
        others = [each for each in offer.identities if each != identity]
        offer.identities = [identity, *others[: _IDENTITIES_KEPT - 1]]
        self._linked[key].append(identity)
        return key

    def _key_of_newcomer(self, seen: Observation) -> str:
        """It may be a card of an offer whose own page has just been linked. If not, its key is new."""
        for _, key in sorted(self._fits(seen), reverse=True):
            if self._may_join(seen.identity, key):
                return key
        identity = seen.identity
        own = seen.own_key or f"title:{identity.title}"
        kind = ", ".join(filter(None, identity.kind))
        names = (own, kind and f"{own} [{kind}]", identity.link and f"url:{identity.host}{identity.link}")
        numbered = (f"{own} ({number})" for number in count(2))
        return next(key for key in chain(names, numbered) if key and key not in self._offers)

    @cached_property
    def _offers_by_value(self) -> dict[tuple[str, str], set[str]]:
        """The offers by each of their values and title words. Most batches never need it."""
        by_value: dict[tuple[str, str], set[str]] = defaultdict(set)
        for key, offer in self._offers.items():
            for identity in offer.identities:
                self._index(by_value, key, identity)
        return by_value

    def _index(self, by_value: dict[tuple[str, str], set[str]], key: str, identity: Identity) -> None:
        for value in chain(self._values(identity), _title_words(identity)):
            by_value[value].add(key)

    def _values(self, identity: Identity) -> list[tuple[str, str]]:
        link = without_parameters(identity.link, self._habits.page_parameters)
        values = identity.product_id, identity.gtin, link, identity.title
        return [(field, value) for field, value in zip(FIELDS, values, strict=True) if value]

    def _note_habits(self, identities: Collection[Identity]) -> None:
        """Pack sizes share an id and variants a link. A session in every link changes them all each day."""
        first: dict[tuple[str, str], Identity] = {}
        kept: Counter[str] = Counter()
        changed: Counter[str] = Counter()
        for identity in identities:
            for value in self._values(identity):
                if (other := first.setdefault(value, identity)) is not identity:
                    self._habits.shared_values.update([] if self._is_duplicate(identity, other) else [value])
            if identity in self._keys:
                kept.update(field for field in (ID, LINK) if getattr(identity, field))
            elif len(namesakes := self._offers_by_value.get((TITLE, identity.title), ())) == 1:
                known = self._offers[min(namesakes)].identities
                same, different = self._compare(identity, known)
                kept.update(same)
                changed.update(different if identity.kind == known[0].kind else ())
        for field in (ID, LINK):
            if changed[field] > max(1, 2 * kept[field]):
                self._habits.unsteady_fields.add(field)
            elif kept[field] > changed[field]:
                self._habits.unsteady_fields.discard(field)

    def _compare(self, new: Identity, known: Iterable[Identity]) -> tuple[set[str], set[str]]:
        """The fields that agree, and those that disagree. One that either side lacks does neither."""
        old = {value for each in known for value in self._values(each)}
        same = {field for field, value in self._values(new) if (field, value) in old}
        different = {field for field, _ in self._values(new)} & {field for field, _ in old} - same
        if LINK in different and any(_is_same_link(new, each, self._link_numbers) for each in known):
            return same | {LINK}, different - {LINK}
        return same, different

    def _may_join(self, identity: Identity, key: str) -> bool:
        return all(self._is_duplicate(identity, other) for other in self._linked.get(key, ()))

    def _is_duplicate(self, one: Identity, other: Identity) -> bool:
        """Whether one batch shows one offer twice, as a listing's card and the product's own page do."""
        same, different = self._compare(one, [other])
        is_other_kind = one.condition != other.condition or _clash(one.variant, other.variant)
        if different & {ID, GTIN} or is_other_kind or _clash(one.host, other.host):
            return False
        is_in_two_categories = {ID, TITLE} <= same and _slug(one.link) == _slug(other.link)
        if LINK in different and not is_in_two_categories:
            return False
        if one.title == other.title and one.variant == other.variant:
            return True
        is_on_one_page = not self._pages[one].isdisjoint(self._pages[other])
        is_named = bool(same - {TITLE}) and not titles.names_another_product(one.title, other.title)
        return is_named and not is_on_one_page

    def _fits(self, seen: Observation) -> Iterator[tuple[tuple[object, ...], str]]:
        """The keys of the offers that it may be of, each after a rank of how well it fits."""
        groups = (self._offers_by_value.get(value, ()) for value in self._values(seen.identity))
        candidates = {key for its in groups if len(its) <= _MOST_CANDIDATES for key in its}
        if len(self._linked) < len(self._offers):  # one that this batch lacks may have a new title and link
            by_word = (self._offers_by_value.get(word, ()) for word in sorted(_title_words(seen.identity)))
            rarest = sorted((its for its in by_word if 0 < len(its) <= _MOST_CANDIDATES), key=len)
            candidates.update(key for its in rarest[:_RAREST_WORDS] for key in its if key not in self._linked)
        for key in sorted(candidates):
            offer = self._offers[key]
            same, different = self._compare(seen.identity, offer.identities)
            is_same_price = any(price.amount == seen.price for price in offer.prices[:1])
            if self._is_same_offer(seen.identity, offer, same, different, is_same_price):
                likeness = titles.overlap(seen.identity.title, offer.identities[0].title)
                rank = len(same - {TITLE}) - len(different), likeness, is_same_price
                yield (*rank, offer.status is not Status.GONE), key

    def _is_same_offer(
        self, new: Identity, offer: OfferState, same: set[str], different: set[str], is_same_price: bool
    ) -> bool:
        old, habits = offer.identities[0], self._habits
        is_ours = any(watch in offer.sightings for watch in self._watches)
        if new.condition != old.condition or (_clash(new.host, old.host) and not is_ours):
            return False
        if _clash(new.variant, old.variant) and not _is_renamed_variant(new, old):
            return False
        # Where one page does not say which variant it shows, only the price can tell.
        if bool(new.variant) != bool(old.variant) and not is_same_price:
            return False
        different = different - habits.unsteady_fields
        values = dict(self._values(new))
        is_named = bool(new.variant and old.variant)  # that tells it from others with its id or link
        own = {
            f
            for f in same - habits.unsteady_fields
            if is_named or (f, values.get(f)) not in habits.shared_values
        }
        if GTIN in different and not {ID, TITLE} <= same:
            return False
        if ID in different:  # an id of another shape comes from another place in the page
            return TITLE in same and bool(own - {TITLE}) and _shape(new.product_id) != _shape(old.product_id)
        if TITLE in same:
            return bool(own - {TITLE}) if different else bool(own) or len(same) > 1 or is_same_price
        if own:
            return not titles.names_another_product(new.title, old.title)
        return LINK not in different and is_ours and titles.is_reworded(new.title, old.title)


def _with_key(seen: Observation, key: str) -> Observation:
    return seen if seen.offer_key else replace(seen, offer_key=key)


def _title_words(identity: Identity) -> Iterator[tuple[str, str]]:
    return (("word", word) for word in titles.words(identity.title))


def _clash(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _is_renamed_variant(new: Identity, old: Identity) -> bool:
    """An id or a link may be the whole product's, so only the variant's own code tells."""
    if new.variant_code and old.variant_code:
        return new.variant_code == old.variant_code
    return titles.is_respelled(new.variant, old.variant)


def _slug(link: str) -> str:
    return link.rpartition("/")[2]


def _shape(product_id: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", product_id))


def _is_same_link(new: Identity, old: Identity, counts: Counter[str]) -> bool:
    """Whether two links that are spelled differently lead to one page.

    `counts` says how many of the batch's links have each number. One that several have is a category's.
    """
    if not new.link or not old.link:
        return False
    if any(not one.host and other.link.endswith(one.link) for one, other in ((new, old), (old, new))):
        return bool(new.host or old.host)  # one is relative to a folder
    if new.title == old.title:
        return False
    # The slug has followed a new title. What is left of the link may hold the product's number.
    in_titles = titles.words(new.title) | titles.words(old.title)
    rest = titles.words(new.link.lower()) - in_titles
    if rest != titles.words(old.link.lower()) - in_titles:
        return False
    if any(counts[number] == 1 for number in rest.intersection(_NUMBER.findall(new.link))):
        return not titles.names_another_product(new.title, old.title)
    return titles.is_reworded(new.title, old.title)


def carry_keys(old: Sequence[Observation], new: PageReading) -> list[str | None]:
    """The keys for a new reading of the same bytes, taken from the old reading's observations.

    Another method may cut a title otherwise and see no link. In the same bytes, the price tells as well.
    """
    state = State()
    for seen in (each for each in old if each.offer_key):
        state.offers.setdefault(seen.offer_key, OfferState()).identities.append(seen.identity)
    known = set(state.offers)
    [linked] = Linker(state, ()).link([new])
    keys = [seen.offer_key if seen.offer_key in known else None for seen in linked.observations]
    left = [each for each in old if each.offer_key in known.difference(keys)]
    for place, seen in enumerate(new.observations):
        alike = [each for each in left if each.price == seen.price and keys[place] is None]
        best = max(
            alike, key=lambda each: titles.overlap(each.identity.title, seen.identity.title), default=None
        )
        if best and (len(alike) == 1 or titles.overlap(best.identity.title, seen.identity.title)):
            keys[place] = best.offer_key
            left = [each for each in left if each.offer_key != best.offer_key]
    return keys
