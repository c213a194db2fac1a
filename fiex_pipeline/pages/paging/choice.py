"""Chooses the next page among a page's links, or none."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec

from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.attributes import web_address
from fiex_pipeline.pages.paging.features import FEATURES, find_candidates
from fiex_pipeline.scoring import Weights
from fiex_pipeline.sources.urls import resolve

WEIGHTS = Weights(Path(__file__).with_name("next.weights.json"), FEATURES)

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
    scores = {url: WEIGHTS.score(features) for url, features in find_candidates(page).items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > 0 else None


def _in_json(page: PageText) -> str | None:
    for script in page.scripts:
        if found := _IN_JSON.search(script.text):
            with suppress(msgspec.DecodeError):
                return resolve(page.base_url, web_address(msgspec.json.decode(found[1], type=str)))
    return None
