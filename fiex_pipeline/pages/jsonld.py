"""The schema.org offers in a page's JSON-LD."""

import json
import re
from collections.abc import Iterable
from datetime import date
from typing import Any

from fiex_pipeline.model.page import Script, StatedOffer
from fiex_pipeline.pages.literals import MAX_CODE_CHARACTERS, literals_in
from fiex_pipeline.pages.schema_org import read_things
from fiex_pipeline.pages.stated_values import term
from fiex_pipeline.pages.things import Thing

_MAY_HOLD_AN_OFFER = re.compile(r"[Pp]roduct|[Oo]ffer|Vehicle|\"Car\"|\"@id\"")


def is_json_ld(script: Script) -> bool:
    return "ld+json" in script.attributes.get("type", "").lower()


def read_json_ld(scripts: Iterable[Script], saved_on: date | None) -> list[StatedOffer]:
    """All of a page's scripts make one graph, since one may refer to another's things."""
    roots = []
    for script in filter(is_json_ld, scripts):
        if _MAY_HOLD_AN_OFFER.search(script.text):
            try:
                roots += [value for value in _values(_decoded(script.text)) if isinstance(value, dict)]
            except RecursionError:
                continue  # the page's markup is still read
    return read_things(roots, "json-ld", saved_on) if roots else []


def things_of_type(scripts: Iterable[Script], name: str) -> list[Thing]:
    """The things of one type, such as "BreadcrumbList", wherever they lie."""
    try:
        pending = _values([_decoded(one.text) for one in scripts if name in one.text and is_json_ld(one)])
    except RecursionError:
        return []
    found = []
    for thing in pending:
        if isinstance(thing, dict):
            found += [thing] if name in thing.get("@type", ()) else []
            pending += (value for values in thing.values() for value in values)
    return found


def _decoded(text: str) -> Any:
    try:
        return json.loads(text, strict=False, parse_float=str, parse_int=str)
    except ValueError:  # as templates leave it: with comments, trailing commas or several objects
        return [value for _, value in literals_in(text[:MAX_CODE_CHARACTERS])]


def _values(value: Any) -> list[Thing | str]:
    if isinstance(value, list):
        return [one for entry in value for one in _values(entry)]
    if not isinstance(value, dict):
        return [] if value is None else [str(value)]
    if value and all(map(str.isdigit, value)):  # PHP writes a list with gaps as an object
        return _values(list(value.values()))
    return [
        {_key(key): _values(entry) for key, entry in value.items() if key not in ("@context", "@element")}
    ]


def _key(key: str) -> str:
    return key if key.startswith("@") else "@type" if key == "type" else term(key)
