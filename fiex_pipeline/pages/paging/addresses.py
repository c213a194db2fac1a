"""How a link's address differs from its page's."""

import re
from collections import Counter
from typing import NamedTuple

from fiex_pipeline.pages.paging.words import words
from fiex_pipeline.sources import urls

_TOKEN = re.compile(r"\d{1,9}|[^\W\d_]+")
_FILE_ENDINGS = frozenset({"html", "htm", "php", "aspx"})


class Address(NamedTuple):
    host: str
    tokens: tuple[str, ...]


class NumberChange(NamedTuple):
    """One number has changed, or has been added."""

    before: int | None
    after: int
    is_named: bool  # as a page's number is: "page=2"
    other_changes: int


def read_address(url: str | None) -> Address:
    parts = urls.parse(url)
    tokens = _TOKEN.findall(urls.unescape(parts.path_and_query).lower())
    return Address(
        f"{parts.site}:{parts.port}" if parts.port else parts.site,
        tuple(token for token in tokens if token not in _FILE_ENDINGS),
    )


def step_between(page: Address, link: Address) -> NumberChange | None:
    old, new = Counter(_in_context(page.tokens)), Counter(_in_context(link.tokens))
    removed, added = list((old - new).elements()), list((new - old).elements())
    numbers = [(name, int(token)) for name, token in added if token.isdecimal()]
    if not numbers:
        return None
    name, after = max(numbers, key=lambda found: (found[0] in words("address"), found[0] in dict(removed)))
    before = next((int(token) for its, token in removed if its == name and token.isdecimal()), None)
    expected = 2 if before is not None or ("", name) in added else 1
    return NumberChange(before, after, name in words("address"), len(removed) + len(added) - expected)


def _in_context(tokens: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each number with the word before it."""
    placed, name = [], "/"
    for token in tokens:
        is_number = token.isdecimal()
        placed.append((name if is_number else "", token))
        name = name if is_number else token
    return placed
