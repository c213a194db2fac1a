"""The addresses that may be the next page's, and the features that tell which is."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.paging.addresses import Address, NumberChange, read_address, step_between
from fiex_pipeline.pages.paging.links import PagerLink, pager_links
from fiex_pipeline.pages.paging.words import says, words
from fiex_pipeline.scoring import FeatureSet
from fiex_pipeline.scoring.features import Sign
from fiex_pipeline.sources.urls import resolve


class NextCandidate(NamedTuple):
    url: str
    links: list[PagerLink]  # several may lead to one address, such as "2" and "next"
    address: Address
    own: Address  # the page's
    step: NumberChange | None
    nearest: int  # the lowest number ahead of the page's own, among all the candidates


def find_candidates(page: PageText) -> list[NextCandidate]:
    own = read_address(page.url)
    links: dict[str, list[PagerLink]] = defaultdict(list)
    for link in pager_links(page, own):
        if url := resolve(page.base_url, link.href):
            links[url.partition("#")[0]].append(link)
    addresses = {url: address for url in links if (address := read_address(url)) != own}
    steps = {url: step_between(own, address) for url, address in addresses.items()}
    ahead = [step.after for step in steps.values() if step and _is_ahead(step) and not step.other_changes]
    nearest = min(ahead, default=0)
    return [NextCandidate(url, links[url], addresses[url], own, steps[url], nearest) for url in addresses]


def _is_ahead(step: NumberChange) -> bool:
    return step.after > (1 if step.before is None else step.before)


FEATURES = FeatureSet[NextCandidate]()


def _of_a_link(name: str, sign: Sign, meaning: str, test: Callable[[PagerLink], bool]) -> None:
    FEATURES.add(name, meaning, lambda candidate: any(map(test, candidate.links)), sign=sign)


def _of_the_step(name: str, sign: Sign, meaning: str, test: Callable[[NumberChange], bool]) -> None:
    FEATURES.add(name, meaning, lambda candidate: bool(candidate.step and test(candidate.step)), sign=sign)


def _says_backward(link: PagerLink) -> bool:
    signs = {link.text, *link.text.split()[-1:]}
    return says("backward", link.label) or not signs.isdisjoint(words("backward_signs"))


def _is_marked_backward(link: PagerLink) -> bool:
    return "backward_markup" in link.markup and not link.is_number


def _names_another_thing(link: PagerLink) -> bool:
    in_markup = "other_things" in link.markup and "pager_markup" not in link.markup
    return in_markup or says("other_things", link.label)


_of_a_link("rel_next", 1, "A link to it has rel=next.", lambda link: link.is_rel_next)
_of_a_link("says_next", 1, "A link to it says “next”.", lambda link: link.says_next)
_of_a_link("next_sign", 1, "A link to it is an arrow.", lambda link: link.is_next_sign)
_of_a_link("next_markup", 1, "A link's class says next.", lambda link: "next_markup" in link.markup)
_of_a_link("says_backward", -1, "A link to it says “previous” or “last”.", _says_backward)
_of_a_link("backward_markup", -1, "A link's class says previous, last or disabled.", _is_marked_backward)
_of_a_link("other_thing", -1, "What is next is a product, a slide or a day.", _names_another_thing)
_of_a_link("long_text", -1, "A link has more than three words.", lambda link: len(link.text.split()) > 3)
_of_a_link("in_pager", 1, "A link to it is in a pager.", lambda link: link.is_in_pager)
_of_a_link("follows_current_number", 1, "Its number follows the page's own.", lambda x: x.follows_current)
_of_a_link("another_number", -1, "It has another number.", lambda x: x.is_number and not x.follows_current)
_of_the_step("address_one_more", 1, "A number in the address is one more.", lambda x: x.before == x.after - 1)
_of_the_step("address_back", -1, "A number in the address is lower.", lambda x: x.after < (x.before or 0))
_of_the_step("address_names_page", 1, "That number is called a page's.", lambda step: step.is_named)
_of_the_step("address_otherwise_same", 1, "Nothing else differs.", lambda step: not step.other_changes)


@FEATURES.number("No address has a nearer number ahead.", sign=1)
def _address_nearest_ahead(one: NextCandidate) -> bool:
    return bool(one.step and _is_ahead(one.step) and one.step.after == one.nearest)


@FEATURES.number("Another address has a nearer number ahead.", sign=-1)
def _address_far_ahead(one: NextCandidate) -> bool:
    return bool(one.step and _is_ahead(one.step) and one.step.after > one.nearest > 0)


@FEATURES.number("The address has no new number.", sign=-1)
def _address_unrelated(one: NextCandidate) -> bool:
    return one.step is None


@FEATURES.number("The address is on another site.", sign=-1)
def _other_site(one: NextCandidate) -> bool:
    return bool(one.own.host and one.address.host) and one.address.host != one.own.host


@FEATURES.number("Another thing is next and the address names no page, as with a calendar's month.", sign=-1)
def _other_thing_at_no_page(one: NextCandidate) -> bool:
    return any(map(_names_another_thing, one.links)) and not (one.step and one.step.is_named)
