"""Which currency a shared sign such as "$" means, from a page's data, its address and its locale."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import CONTROL, HEADING, HIDDEN, LINK, PageText
from fiex_pipeline.prices.currencies import cldr, currencies_by_sign, has_symbol, is_code, may_stand_for
from fiex_pipeline.sources import urls
from fiex_plugins.lexicon import read_lexicon

_LOCALE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?(?:[-_].*)?")
_LOCALE_IN_A_PATH = re.compile(r"([a-z]{2})[-_]([a-z]{2})")
# As in currency: "CAD", "priceCurrencyCode":"CAD" and currency = {"active":"CAD"}.
_IN_A_SCRIPT = re.compile(
    r"urrency(?:_?(?:[cC]ode|[iI]so\w{0,5}))?[\\\"' :={]{2,9}(?:active[\\\"' :]+)?([A-Z]{3})\b"
)
_CURRENCY_METAS = ("og:price:currency", "product:price:currency", "pricecurrency", "currency")
_CODE = re.compile(r"\b[A-Z]{3}\b")
_CODE_IN_PROSE = re.compile(r"(?:\b(?:in|en|em|are) |[($] ?)([A-Z]{3})\b")  # elsewhere it may be a brand
_LONGEST_NOTE = 60
_LINKS_READ = 300
_WHOLE_PAGE = 100  # text nodes, from which a page has a footer that would name another country

Clue = frozenset[str]  # the currencies that one piece of evidence allows


def page_currency(page: PageText, amounts: Sequence[Amount]) -> str | None:
    """The currency of the page's usual sign, or of its amounts that have none, where the evidence agrees."""
    signs = Counter(amount.sign for amount in amounts if amount.sign)
    sign = signs.most_common(1)[0][0] if 3 * signs.total() > len(amounts) else None
    if len(currencies_by_sign().get(sign or "", ())) == 1 and has_symbol(sign):
        return min(currencies_by_sign()[sign or ""])
    address = address_clues(page.url, page.language) or _clues_of_links(page)
    locale = locale_clues(page.language, page.meta("og:locale"))
    by_place = agreed(sign, address, locale)
    declared = _declared(page, amounts, sign)
    if not declared:
        at_home = [] if by_place else _signs_of_the_united_states(page, sign)
        return agreed(sign, address, [*locale, *_named_on_the_page(page, sign), *at_home])
    # A theme's default is no match for an address and a locale that both say otherwise.
    is_outvoted = by_place not in (None, declared) and _votes(sign, address) and _votes(sign, locale)
    return None if is_outvoted and sign else declared


def agreed(sign: str | None, address: Sequence[Clue], others: Sequence[Clue]) -> str | None:
    """The one currency that the clues leave for a sign. A missing sign needs the address and another clue.

    >>> australia = address_clues("https://shop.example.com.au/tea", "en")
    >>> agreed("$", australia, locale_clues("en-AU")), agreed("$", australia, locale_clues("en-NZ"))
    ('AUD', None)
    """
    if sign is None:
        allowed = frozenset.intersection(*address, *others) if address and others else frozenset()
    else:
        allowed = _votes(sign, [*address, *others])
    return min(allowed) if len(allowed) == 1 else None


def _votes(sign: str | None, clues: Iterable[Clue]) -> frozenset[str]:
    """A clue that leaves a sign several currencies, or none, says nothing of it."""
    codes = currencies_by_sign().get(sign or "", frozenset())
    return frozenset(min(left) for clue in clues if len(left := clue & codes) == 1)


def locale_clues(*tags: str | None) -> list[Clue]:
    clues = []
    for tag in tags:
        if found := _LOCALE.fullmatch((tag or "").strip().lower()):
            language = "no" if found[1] in ("nb", "nn") else found[1]
            countries = [found[2].upper()] if found[2] else cldr()["countries_of_language"].get(language, ())
            clues.append(_of_countries(countries))
    return list(filter(None, clues))


def address_clues(url: str | None, language: str | None) -> list[Clue]:
    """From the domain, from a subdomain such as "ca.", and from a first folder such as "/en-ca/"."""
    found = urls.innermost(url)
    if not found.host:
        return []
    folders = tuple(folder for folder in found.path.lower().split("/")[1:3] if len(folder) < 6)
    return list(_address_clues(found.host, folders, (language or "")[:2].lower()))


@lru_cache(maxsize=1_000)
def _address_clues(host: str, folders: tuple[str, ...], language: str) -> tuple[Clue, ...]:
    lexicon, labels = read_lexicon("addresses"), host.rstrip(".").split(".")
    names = [labels[-1]] if labels[-1] not in lexicon["for_anyone"] or labels[-2:-1] == ["com"] else []
    for part in (*labels[:-2][:1], *folders):
        if locale := _LOCALE_IN_A_PATH.fullmatch(part):
            is_reversed = locale[2] in ("en", language) and locale[1] != locale[2]  # "/ca-en/"
            names.append(locale[1] if is_reversed else locale[2])
        elif part != language and part not in lexicon["seldom_countries"]:
            names.append(part)
    return tuple(
        filter(None, (_of_countries([lexicon["other_names"].get(name, name.upper())]) for name in names))
    )


def _of_countries(countries: Iterable[str]) -> Clue:
    return frozenset(
        code for country in countries for code in cldr()["currencies_of_country"].get(country, ())
    )


def _clues_of_links(page: PageText) -> list[Clue]:
    """What most of a page's links say, where its own address says nothing."""
    links = [one.attributes.get("href", "") for one in page.elements if one.tag == "a"]
    absolute = [link for link in links if link.startswith(("http", "//"))]
    if len(absolute) < max(3, len(links) / 4):  # then they are those that lead to other sites
        return []
    sample = absolute[:: 1 + len(absolute) // _LINKS_READ]
    counts = Counter(clue for link in sample for clue in set(address_clues(link, page.language)))
    return [clue for clue, count in counts.items() if count > len(sample) / 2]


def _declared(page: PageText, amounts: Sequence[Amount], sign: str | None) -> str | None:
    """The currency that nearly all of the first source to name any agrees on."""
    sources: tuple[Iterable[str | None], ...] = (
        (amount.code for amount in amounts),
        (product.currency for product in page.products),
        map(page.meta, _CURRENCY_METAS),
        _codes_in_markup(page),
    )
    for source in sources:
        codes = (code.upper() for code in source if code)
        if counts := Counter(code for code in codes if is_code(code) and may_stand_for(sign, code)):
            code, count = counts.most_common(1)[0]
            return code if count >= 0.9 * counts.total() else None
    return None


def _codes_in_markup(page: PageText) -> Iterator[str]:
    for script in page.scripts:
        yield from _IN_A_SCRIPT.findall(script.text)
    for element in (*page.elements, *page.empty_elements):
        if element.tag != "option" and (code := element.attributes.get("data-currency")):
            yield code


def _named_on_the_page(page: PageText, sign: str | None) -> list[Clue]:
    """The sign's currencies that the text names ("All prices in CAD"), or whose own symbol the page has."""
    codes = currencies_by_sign().get(sign or "", frozenset())
    if len(codes) < 2:
        return []
    # Links and headings hold products' names, in which "CAD" is seldom money.
    texts = [node.text for node in page.text_nodes if not node.flags & (HIDDEN | HEADING | LINK)]
    text = " ".join(texts)
    named = {
        code
        for one in texts
        for code in (_CODE if len(one) <= _LONGEST_NOTE else _CODE_IN_PROSE).findall(one)
    }
    for symbol, its in currencies_by_sign().items():
        is_telling = len(symbol) == len(its) == 1 and its <= codes and has_symbol(symbol)
        if is_telling and (symbol in text or any(symbol in script.text for script in page.scripts)):
            named |= its
    return [frozenset(named)]


def _signs_of_the_united_states(page: PageText, sign: str | None) -> list[Clue]:
    """Its shops seldom name their currency, nor does their domain name a country. Their text often does."""
    if sign != "$" or not (page.language or "en").lower().startswith("en"):
        return []
    text = " ".join([node.text for node in page.text_nodes if not node.flags & CONTROL])
    home, abroad = (len(_place_pattern(name).findall(text)) for name in ("united_states", "other_dollars"))
    is_from_nowhere_else = (
        not abroad
        and len(page.text_nodes) >= _WHOLE_PAGE
        and (page.language or "en").lower().replace("_", "-") in ("en", "en-us")
        and urls.parse(page.url).host.endswith(".com")
    )
    return [frozenset({"USD"})] if home > abroad or is_from_nowhere_else else []


@cache
def _place_pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(read_lexicon('addresses')[name])})")
