"""Chooses the next page among a page's links, or none."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.attributes import web_address
from fiex_pipeline.pages.paging.features import FEATURES, find_candidates
from fiex_pipeline.scoring import Decision
from fiex_pipeline.sources.urls import resolve

NEXT_PAGE = Decision(Path(__file__).with_name("next.weights.json"), FEATURES, "one or none")

_IN_JSON = re.compile(
    r"""
    "next(?:_?page)?(?:_?(?:url|link|href))?" \s*:\s* (?:\{\s*"(?:href|url)"\s*:\s*)?
    ("(?:https?:|\\?/|\?)(?:[^"\\]|\\.){1,2000}")
    """,
    re.IGNORECASE | re.VERBOSE,
)


def find_next_url(page: PageText) -> str | None:
    if not page.elements:
        return _in_json(page)
    chosen, _ = NEXT_PAGE.choose(find_candidates(page))
    return chosen.url if chosen else None


def _in_json(page: PageText) -> str | None:
    for script in page.scripts:
        if found := _IN_JSON.search(script.text):
            with suppress(msgspec.DecodeError):
                return resolve(page.base_url, web_address(msgspec.json.decode(found[1], type=str)))
    return None
