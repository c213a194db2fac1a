"""Why a page has no offers."""

import re
from dataclasses import replace
from pathlib import Path

from fiex_pipeline.extractors.landmarks import (
    conventions,
    is_phrase,
    main_headings,
    phrase_kinds,
    title_parts,
)
from fiex_pipeline.model.offer import PageFacts
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, PageText
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.scoring import Features, Weights

# "not a shop" has no features, so it is the reason where no other scores above 0.
REASON = Weights(
    Path(__file__).with_name("reason.weights.json"),
    (
        "blocked",
        "blocked: by its status",
        "blocked: says so in a heading",
        "blocked: says so",
        "blocked: asks to sign in",
        "blocked: a challenge's script",
        "blocked: little text",
        "blocked: empty",
        "needs JavaScript",
        "needs JavaScript: says so",
        "needs JavaScript: says that it is loading",
        "needs JavaScript: an empty mount point",
        "needs JavaScript: scripts and little text",
        "needs JavaScript: controls of a list",
        "needs JavaScript: unfilled placeholders",
        "needs JavaScript: headed as another kind of page",
        "needs JavaScript: much text",
        "needs JavaScript: words of forums or news",
        "no results",
        "no results: says so in a heading",
        "no results: says so",
        "no results: an empty list of results",
        "no results: may be a script's first state",
        "no results: headed as another kind of page",
        "no results: much text",
        "not found",
        "not found: by its status",
        "not found: says so in a heading",
        "not found: says so",
        "not found: much text",
    ),
)

_GONE_STATUSES = (404, 410)
_UNCHANGED_STATUS = 304
_LITTLE_TEXT = 600  # characters outside links and menus
_MUCH_TEXT = 4000
_SMALL_JSON = 2000
_JSON_STRING = re.compile(r':\s*"([^"\\]+)"')
_EMPTY_JSON_LIST = re.compile(r'"(\w+)"\s*:\s*\[\s*\]')
_MISSING = ("404", "not found")  # as a whole heading


def is_refusal(page: PageText) -> bool:
    """Whether the store answered with an error. What such a page shows is not what was asked for."""
    return (page.status or 0) >= 400


def reason_for(page: PageText) -> Reason:
    if page.status == _UNCHANGED_STATUS:
        return Reason.UNCHANGED
    scores = {name: REASON.score(features) for name, features in reason_features(page).items()}
    return Reason(max(scores, key=scores.__getitem__))


def with_outcome(facts: PageFacts, has_offers: bool) -> PageFacts:
    """A page has a reason exactly when it has no offers, which only the last stage knows."""
    if has_offers:
        return replace(facts, reason=None)
    return replace(facts, page_type="none", reason=facts.reason or Reason.NOT_A_SHOP)


def headlines(page: PageText) -> list[str]:
    """What the page calls itself: the parts of its <title>, and its main headings."""
    return [*title_parts(page.title), *main_headings(page)]


def says_not_found(headline: str) -> bool:
    return headline.lower() in _MISSING or "not_found" in phrase_kinds(headline)


def reason_features(page: PageText) -> dict[str, Features]:
    """The evidence for each reason."""
    heads = headlines(page)
    body = [node.text for node in page.text_nodes if not node.flags & (HIDDEN | LINK | CHROME)]
    scripts = [script.text for script in page.scripts]
    response = scripts[0] if scripts and not page.elements and len(scripts[0]) < _SMALL_JSON else ""
    headed = {kind for text in (*heads, *_JSON_STRING.findall(response)) for kind in phrase_kinds(text)}
    said = {kind for text in body for kind in phrase_kinds(text)}
    anywhere = {kind for node in page.text_nodes for kind in phrase_kinds(node.text)}
    size = sum(map(len, body))
    is_short, is_long = size < _LITTLE_TEXT and bool(page.elements or body), size > _MUCH_TEXT
    is_other = any(is_phrase(text, "other_page") for text in heads)
    is_unmounted = any(one.attributes.get("id") in conventions("mount_points") for one in page.empty_elements)
    has_placeholders = any("{{" in text for text in body)
    evidence: dict[str, Features] = {
        "not a shop": {},
        "blocked": {
            "by its status": is_refusal(page) and page.status not in _GONE_STATUSES,
            "says so in a heading": "blocked" in headed,
            "says so": "blocked" in said,
            "asks to sign in": any(is_phrase(text, "sign_in") for text in heads),
            "a challenge's script": is_short and _has_challenge(page),
            "little text": is_short,
            "empty": not page.text_nodes and not scripts,
        },
        "needs JavaScript": {
            "says so": "needs_script" in anywhere,
            "says that it is loading": "loading" in said,
            "an empty mount point": is_unmounted,
            "scripts and little text": is_short and bool(scripts),
            "controls of a list": bool(scripts) and "list_control" in said,
            "unfilled placeholders": has_placeholders,
            "headed as another kind of page": is_other,
            "much text": is_long,
            "words of forums or news": "talk" in anywhere,
        },
        "no results": {
            "says so in a heading": "no_results" in headed,
            "says so": "no_results" in said,
            "an empty list of results": "{" not in response.partition("[")[2].partition("]")[0]
            and not conventions("result_keys").isdisjoint(_EMPTY_JSON_LIST.findall(response)),
            "may be a script's first state": is_unmounted or has_placeholders or "loading" in said,
            "headed as another kind of page": is_other,
            "much text": is_long,
        },
        "not found": {
            "by its status": page.status in _GONE_STATUSES,
            "says so in a heading": any(map(says_not_found, heads)),
            "says so": "not_found" in said,
            "much text": is_long,
        },
    }
    return {
        name: {name: 1.0, **{f"{name}: {key}": value for key, value in found.items()}} if found else {}
        for name, found in evidence.items()
    }


def _has_challenge(page: PageText) -> bool:
    code = " ".join(script.attributes.get("src", "") + script.text[:5000] for script in page.scripts).lower()
    return any(mark in code for mark in conventions("challenge_scripts"))
