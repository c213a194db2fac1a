"""The category that a page's breadcrumbs give."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from fiex_pipeline.extractors.landmarks import ancestors
from fiex_pipeline.extractors.wording import words_of
from fiex_pipeline.model.page import GLUED, HIDDEN, LINK, SPOKEN, Element, PageText
from fiex_pipeline.pages.jsonld import things_of_type
from fiex_pipeline.pages.offer_words import is_word, word_pattern
from fiex_pipeline.pages.stated_values import clean_text
from fiex_pipeline.sources import urls
from fiex_plugins.text import fold

_MOST_CRUMBS = 12
_MOST_NODES = 40  # in a trail; more is a menu, or the page's frame
_LONGEST_CRUMB = 80
_SEPARATORS = " /\\|>›»→<‹«-–—·•:"
_NAMING_ATTRIBUTES = frozenset(
    {"id", "aria-label", "itemtype", "typeof", "data-testid", "data-test", "data-qa"}
)


class _Crumb(NamedTuple):
    name: str
    link: str | None


def category_of(page: PageText, product: str | None = None) -> tuple[str, ...] | None:
    """The crumbs without the home page and, on a product's page, without the product."""
    stated, shown = (
        filter(None, (_categories(trail, page, product) for trail in trails))
        for trails in (_stated_trails(page), _shown_trails(page))
    )
    found = next(stated, ())
    # A plugin may state only "Shop" where the theme shows the whole trail.
    return found if len(found) > 1 else max(found, next(shown, ()), key=len) or None


def _categories(trail: list[_Crumb], page: PageText, product: str | None) -> tuple[str, ...]:
    crumbs = [crumb for crumb in trail if any(map(str.isalpha, crumb.name))]
    if len(crumbs) > 2 and product and crumbs[0].name == product:  # a style sheet turns the trail around
        crumbs.reverse()
    if crumbs and product and _is_the_product(crumbs[-1], product, page, any(one.link for one in crumbs[1:])):
        crumbs.pop()
    names = [
        crumb.name
        for place, crumb in enumerate(crumbs)
        if not (place < 2 and _is_home(crumb, page, is_first=not place)) and _is_a_category(crumb.name)
    ]
    return tuple(dict.fromkeys(names)) if len(names) <= _MOST_CRUMBS else ()


def _stated_trails(page: PageText) -> Iterator[list[_Crumb]]:
    for trail in things_of_type(page.scripts, "BreadcrumbList"):
        entries = [entry for entry in trail.get("itemlistelement", ()) if isinstance(entry, dict)]
        positions = [_first(entry, "position") for entry in entries]
        if all(position.isdecimal() and len(position) < 4 for position in positions):
            entries.sort(key=lambda entry: int(_first(entry, "position")))
        yield list(map(_stated_crumb, entries))


def _stated_crumb(entry: dict[str, list[Any]]) -> _Crumb:
    item = next((one for one in entry.get("item", ()) if isinstance(one, dict)), {})
    name = _first(entry, "name") or _first(item, "name")
    return _Crumb(
        clean_text(name), _first(entry, "item") or _first(item, "@id") or _first(item, "url") or None
    )


def _first(thing: dict[str, list[Any]], key: str) -> str:
    return next((value for value in thing.get(key, ()) if isinstance(value, str)), "")


def _shown_trails(page: PageText) -> Iterator[list[_Crumb]]:
    taken_until = 0
    for element in _marked_as_trails(page):
        if element.start >= taken_until and element.end > element.start:
            # A theme may name only the crumbs themselves.
            trail = page.elements[max(element.parent, 0)] if element.tag == "a" else element
            if trail.end - trail.start <= (_MOST_NODES if trail is element else _MOST_CRUMBS):
                taken_until = trail.end
                yield _shown_crumbs(page, trail)


def _marked_as_trails(page: PageText) -> list[Element]:
    """Every element is tested, so the test is a search for letters and not for words."""
    named = (one for one in page.elements if "rumb" in one.classes or len(one.attributes) > bool(one.classes))
    return [
        one
        for one in named
        if "rumb" in one.classes
        or any("rumb" in one.attributes[name] for name in _NAMING_ATTRIBUTES.intersection(one.attributes))
    ]


def _shown_crumbs(page: PageText, trail: Element) -> list[_Crumb]:
    """What follows the trail's first plain crumb, such as a heading or a count, is no part of it."""
    crumbs: list[_Crumb] = []
    nodes = page.text_nodes[trail.start : trail.end]
    unseen = (HIDDEN | SPOKEN) & ~nodes[0].flags & ~trail.flags
    has_links, last_holder = any(node.flags & LINK for node in nodes), -1
    for node in nodes:
        name, holder = node.text.strip(_SEPARATORS), node.element
        if node.flags & unseen or not any(map(str.isalnum, name)) or _is_in_a_menu(page, trail, holder):
            continue
        while node.flags & LINK and page.elements[holder].tag != "a" and holder > 0:
            holder = page.elements[holder].parent
        if (crumbs and name == crumbs[-1].name) or _is_a_script(page.elements[holder]):
            continue
        if crumbs and holder == last_holder and node.flags & LINK:
            crumbs[-1] = crumbs[-1]._replace(name=crumbs[-1].name + ("" if node.gap == GLUED else " ") + name)
        elif has_links and not node.flags & LINK and len(crumbs) > 1 and crumbs[-1].link is None:
            break
        else:
            crumbs.append(_Crumb(name, page.elements[holder].attributes.get("href")))
        last_holder = holder
    is_plain_text = not has_links and any(not node.text.strip(_SEPARATORS) for node in nodes)
    is_a_list = any(page.elements[node.element].tag == "li" for node in nodes)
    # Words before the first link are a label, such as "You are here".
    return (
        crumbs
        if is_plain_text or (is_a_list and not has_links)
        else list(dropwhile(lambda one: one.link is None, crumbs))
    )


def _is_in_a_menu(page: PageText, trail: Element, index: int) -> bool:
    """A crumb may open a list of its sibling categories."""
    inside = takewhile(
        lambda one: one is not page.elements[max(trail.parent, 0)], (one for _, one in ancestors(page, index))
    )
    return sum(one.tag in ("ul", "ol") for one in inside) > 1


def _is_a_script(link: Element) -> bool:
    return link.attributes.get("href", "").startswith("javascript:") and "void" not in link.attributes["href"]


def _is_home(crumb: _Crumb, page: PageText, is_first: bool) -> bool:
    """A store's department may be called "Home" too. It comes second, and its link goes deeper."""
    link = urls.parse(crumb.link)
    depth = len([step for step in link.path.split("/") if len(step) > len("en-gb") and "index" not in step])
    is_root = bool(crumb.link) and link.path == "/" and not link.query and "#" not in (crumb.link or "")
    name = "".join(words_of(crumb.name))
    is_the_store = name in (
        *urls.parse(page.url).site.split(".")[:1],
        "".join(words_of(page.meta("og:site_name") or "")),
    )
    return (
        is_root or (is_word(crumb.name, "home") and (is_first or not depth)) or (is_the_store and not depth)
    )


def _is_a_category(name: str) -> bool:
    found = word_pattern("not_a_crumb").match(fold(name))
    is_control = found is not None and (" " in found[0] or not name[found.end() :].lstrip()[:1].isalpha())
    return len(name) <= _LONGEST_CRUMB and not is_control and not is_word(name, "sku") and "{{" not in name


def _is_the_product(crumb: _Crumb, title: str, page: PageText, has_links: bool) -> bool:
    """In a trail of links, the last crumb without one is the page itself, whatever it is called."""
    own, named = set(words_of(crumb.name)), set(words_of(title))
    link, address = urls.parse(crumb.link), urls.parse(page.url)
    if (
        crumb.link
        and link.path.strip("/")
        and link.path_and_query.rstrip("/") == address.path_and_query.rstrip("/")
    ):
        return True
    if crumb.link:
        return len(own & named) >= 0.8 * len(named) and (len(own & named) > 2 or own == named)
    return has_links or len(own & named) >= 0.6 * min(len(own), len(named))
