"""Who sells an offer and what its delivery costs, as its lines say."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice

from fiex_pipeline.extractors.details.lines import ShownLine, hints_around
from fiex_pipeline.extractors.landmarks import ancestors
from fiex_pipeline.extractors.wording import boilerplate_in, service_hits
from fiex_pipeline.model.amount import Amount
from fiex_pipeline.model.page import CHROME, CONTROL, HIDDEN, LINK, STRUCK, PageText
from fiex_pipeline.pages.attributes import link_of
from fiex_pipeline.pages.offer_words import any_word, is_word, mentions, word_pattern
from fiex_pipeline.prices.money import to_decimal
from fiex_pipeline.sources import urls
from fiex_plugins.text import fold

_LONGEST_SELLER = 50
_MOST_NAME_WORDS = 4
_LONGEST_NOTE = 90
_MOST_LABEL_WORDS = 3
_AFTER_A_SELLER = re.compile(r" [(|•·]|\.(?: |$)| (?:and|und|et|y|e) [a-zà-ÿ]")  # "Acme and fulfilled by"


def seller_in(page: PageText, lines: Sequence[ShownLine]) -> str | None:
    """The name after "Sold by", or else a name that the markup calls the seller."""
    shown = [line for line in lines if not line.flags & HIDDEN and len(line.text) <= _LONGEST_NOTE]
    for index, line in enumerate(shown):
        if (rest := _after_seller_label(line.text)) is not None:
            named = rest or (shown[index + 1].text if index + 1 < len(shown) else "")
            if name := _seller_name(named):
                return name
    names = ((_seller_name(line.text), line) for line in shown if line.text == line.name)
    return next((name for name, line in names if name and _is_marked_as_seller(page, line)), None)


def ships_all_for_free(lines: Sequence[ShownLine]) -> bool:
    """Whether a banner says so, and names no sum that an order must reach."""
    banners = (line.text for line in lines if not line.flags & HIDDEN and len(line.text) <= _LONGEST_NOTE)
    return any(
        mentions(text, "every_order")
        and _free_shipping().search(fold(text))
        and not any(map(str.isdigit, text))
        for text in banners
    )


def shipping_in(lines: Sequence[ShownLine], amounts_of: Callable[[int], Sequence[Amount]]) -> Decimal | None:
    """The first cost that holds for any buyer of this one item. Free shipping is 0."""
    return next(_shipping_costs(lines, amounts_of), None)


def _shipping_costs(
    lines: Sequence[ShownLine], amounts_of: Callable[[int], Sequence[Amount]]
) -> Iterator[Decimal]:
    for index, line in enumerate(lines):
        text = line.text
        if (
            line.flags & HIDDEN
            or len(text) > _LONGEST_NOTE
            or not mentions(text, "shipping", "free_shipping")
        ):
            continue
        following = lines[index + 1] if index + 1 < len(lines) else None
        amounts = list(amounts_of(index))
        # "Shipping:" may be followed by its cost, but a bare "Delivery" by the product's own price.
        is_label = text.endswith((":", "：")) and len(text.split()) <= _MOST_LABEL_WORDS
        if following and (is_label or is_word(following.text, "free")):
            text, amounts = f"{text} {following.text}", [*amounts, *amounts_of(index + 1)]
        elif following and following.text[0].islower():  # the sentence goes on
            text = f"{text} {following.text}"
        amounts = [amount for amount in amounts if not amount.flags & STRUCK]
        if mentions(text, "conditional") or "*" in text:
            continue
        if _free_shipping().search(fold(text)):
            if not amounts:
                yield Decimal(0)
        elif len(amounts) == 1 and not mentions(text, "free", "express") and (is_label or _is_a_cost(line)):
            yield to_decimal(amounts[0].number)


def _is_a_cost(line: ShownLine) -> bool:
    """ "+ $5 shipping" is one. In "$20 + shipping" and "$20 incl. shipping", the amount is the price."""
    return _cost().search(fold(line.text)) is not None


@lru_cache(maxsize=20_000)
def _after_seller_label(text: str) -> str | None:
    """What follows the label, if the text has one. One word, such as "Seller", needs a colon or no more."""
    found = word_pattern("seller").search(fold(text))
    if not found:
        return None
    before, rest = text[: found.start()], text[found.end() :]
    is_a_label = before.rstrip()[-1:] in "/|•·" and rest.lstrip()[:1] in ":："
    return rest.strip(" :：") if " " in found[0] or is_a_label else None


def _is_marked_as_seller(page: PageText, line: ShownLine) -> bool:
    """By its classes, or as a link to a page such as /seller/acme or /shop/AcmeTools."""
    if line.flags & CHROME or len(_AFTER_A_SELLER.split(line.text)[0].split()) > _MOST_NAME_WORDS:
        return False
    hints = hints_around(page, line.element, 4)
    if "seller" in hints:
        return "best_seller" not in hints and not line.flags & CONTROL
    if not line.flags & LINK:
        return False
    link = next((link_of(one) for _, one in islice(ancestors(page, line.element), 3) if one.tag == "a"), None)
    *_, folder, name = ["", "", *urls.unescape(urls.parse(link).path).rstrip("/").split("/")]
    is_own_name = name == line.text and not name.islower() and not name.istitle()
    return is_word(folder, "seller_path") or (is_own_name and is_word(folder, "shop_path"))


@lru_cache(maxsize=20_000)
def _seller_name(text: str) -> str | None:
    name = _AFTER_A_SELLER.split(text)[0].strip()
    is_name = 1 < len(name) <= _LONGEST_SELLER and any(map(str.isalpha, name)) and "%" not in name
    is_a_unit = name[:1].islower() and is_word(name.split()[0], "sold_in")
    return name if is_name and not (is_a_unit or service_hits(name) or boilerplate_in(name)) else None


@cache
def _free_shipping() -> re.Pattern[str]:
    shipping, free = any_word("shipping"), any_word("free")
    between = r"[ :：]*(?:[\w-]+ ){0,2}"
    return re.compile(f"{free}{between}{shipping}|{shipping}{between}{free}|{any_word('free_shipping')}")


@cache
def _cost() -> re.Pattern[str]:
    shipping = any_word("shipping")
    return re.compile(
        rf"\d ?(?:[^\w\s+]|[a-z]{{2,3}}\b)? (?:(?:for|de|di) )?{shipping}|{shipping}[ :：+]*\D{{0,5}}\d"
    )
