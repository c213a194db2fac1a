"""Decides why a page has no offers."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fiex_pipeline.extractors.landmarks import conventions, is_phrase, phrase_kinds
from fiex_pipeline.extractors.outline import Outline
from fiex_pipeline.model.offer import PageFacts
from fiex_pipeline.model.page import CHROME, HIDDEN, LINK, PageText
from fiex_pipeline.model.reason import Reason
from fiex_pipeline.pages.packings import slots
from fiex_pipeline.scoring import Decision, FeatureSet
from fiex_pipeline.scoring.features import Sign
from fiex_pipeline.sources.key_hints import hints

_GONE_STATUSES = (404, 410)
_UNCHANGED_STATUS = 304
_LITTLE_TEXT = 600  # characters outside links and menus
_MUCH_TEXT = 4000
_SMALL_JSON = 2000
_JSON_STRING = re.compile(r':\s*"([^"\\]+)"')
_EMPTY_JSON_LIST = re.compile(r'"(\w+)"\s*:\s*\[\s*\]')
_MISSING = ("404", "not found")  # as a whole heading


class Notices:
    """The kinds of notice that a page shows, by where it shows them."""

    def __init__(self, outline: Outline) -> None:
        page = self.page = outline.page
        self.headlines = outline.headlines
        self.body = [node.text for node in page.text_nodes if not node.flags & (HIDDEN | LINK | CHROME)]
        self.size = sum(map(len, self.body))
        self.is_short = self.size < _LITTLE_TEXT and bool(page.elements or self.body)
        is_response = page.scripts and not page.elements and len(page.scripts[0].text) < _SMALL_JSON
        self.response = page.scripts[0].text if is_response else ""
        headings = (*self.headlines, *_JSON_STRING.findall(self.response))
        self.in_headings = {kind for text in headings for kind in phrase_kinds(text)}
        self.in_body = {kind for text in self.body for kind in phrase_kinds(text)}
        self.anywhere = {kind for node in page.text_nodes for kind in phrase_kinds(node.text)}

    @cached_property
    def has_mount_point(self) -> bool:
        return any(
            one.attributes.get("id") in conventions("mount_points") for one in self.page.empty_elements
        )

    @cached_property
    def has_placeholders(self) -> bool:
        return any("{{" in text for text in self.body)

    def is_headed(self, kind: str) -> bool:
        return any(is_phrase(text, kind) for text in self.headlines)


class ReasonCandidate(NamedTuple):
    reason: Reason
    notices: Notices


def reason_candidates(outline: Outline) -> list[ReasonCandidate]:
    """If none of these is the reason, the page is not a shop's."""
    notices = Notices(outline)
    reasons = (Reason.BLOCKED, Reason.NEEDS_JAVASCRIPT, Reason.NO_RESULTS, Reason.NOT_FOUND)
    return [ReasonCandidate(reason, notices) for reason in reasons]


def reason_for(outline: Outline) -> Reason:
    if outline.page.status == _UNCHANGED_STATUS:
        return Reason.UNCHANGED
    if (feed := outline.page.feed) is not None:  # it has no notices to weigh
        has_rows = any(isinstance(key, int) or "price" in hints(key) for _, key, _ in slots(feed))
        return Reason.NOT_A_SHOP if has_rows else Reason.NO_RESULTS
    chosen, _ = REASON.choose(reason_candidates(outline))
    return chosen.reason if chosen else Reason.NOT_A_SHOP


def is_refusal(page: PageText) -> bool:
    """Whether the store answered with an error. What such a page shows is not what was asked for."""
    return (page.status or 0) >= 400


def with_outcome(facts: PageFacts, has_offers: bool) -> PageFacts:
    """A page has a reason exactly when it has no offers, which only the last stage knows."""
    if has_offers:
        return replace(facts, reason=None)
    return replace(facts, page_type="none", reason=facts.reason or Reason.NOT_A_SHOP)


def says_not_found(headline: str) -> bool:
    return headline.lower() in _MISSING or "not_found" in phrase_kinds(headline)


_features = FeatureSet[ReasonCandidate]()
REASON = Decision(Path(__file__).with_name("reason.weights.json"), _features, "one or none")


def _declare(reason: Reason, *features: tuple[str, Sign, str, Callable[[Notices], bool]]) -> None:
    """Each feature counts for this reason alone."""

    def for_reason(function: Callable[[Notices], bool]) -> Callable[[ReasonCandidate], bool]:
        return lambda candidate: candidate.reason is reason and function(candidate.notices)

    prefix = reason.name.lower()
    _features.add(prefix, f"Where the score of “{reason.value}” starts.", lambda one: one.reason is reason)
    for name, sign, meaning, function in features:
        _features.add(f"{prefix}_{name}", meaning, for_reason(function), sign=sign)


def _has_challenge(notices: Notices) -> bool:
    scripts = notices.page.scripts if notices.is_short else ()
    code = " ".join(script.attributes.get("src", "") + script.text[:5000] for script in scripts).lower()
    return any(mark in code for mark in conventions("challenge_scripts"))


def _has_empty_list(notices: Notices) -> bool:
    is_first_list_empty = "{" not in notices.response.partition("[")[2].partition("]")[0]
    keys = _EMPTY_JSON_LIST.findall(notices.response)
    return is_first_list_empty and not conventions("result_keys").isdisjoint(keys)


def _is_refused(notices: Notices) -> bool:
    return is_refusal(notices.page) and notices.page.status not in _GONE_STATUSES


def _may_be_unfilled(notices: Notices) -> bool:
    return notices.has_mount_point or notices.has_placeholders or "loading" in notices.in_body


def _has_list_controls(notices: Notices) -> bool:
    return bool(notices.page.scripts) and "list_control" in notices.in_body


_LONG: tuple[str, Sign, str, Callable[[Notices], bool]]
_LONG = ("much_text", -1, "The page has much text.", lambda one: one.size > _MUCH_TEXT)
_declare(
    Reason.BLOCKED,
    ("status", 1, "Its status is an error, other than 404 or 410.", _is_refused),
    ("heading", 1, "A heading says so.", lambda one: "blocked" in one.in_headings),
    ("notice", 1, "Its text says so.", lambda one: "blocked" in one.in_body),
    ("sign_in", 1, "A heading asks to sign in.", lambda one: one.is_headed("sign_in")),
    ("challenge", 1, "It is short, and has a bot check's script.", _has_challenge),
    ("little_text", 1, "It has little text.", lambda one: one.is_short),
    ("empty", 1, "It has no text or script.", lambda one: not (one.page.text_nodes or one.page.scripts)),
    _LONG,
)
_declare(
    Reason.NEEDS_JAVASCRIPT,
    ("notice", 1, "Its text says so.", lambda one: "needs_script" in one.anywhere),
    ("loading", 1, "It says that it is loading.", lambda one: "loading" in one.in_body),
    ("mount_point", 1, "The element for a script to fill is empty.", lambda one: one.has_mount_point),
    (
        "little_text",
        1,
        "It has scripts and little text.",
        lambda one: one.is_short and bool(one.page.scripts),
    ),
    ("list_controls", 1, "It has scripts, and the controls of a list.", _has_list_controls),
    ("placeholders", 1, "It shows a template's placeholders.", lambda one: one.has_placeholders),
    ("other_page", -1, "It is headed as another kind of page.", lambda one: one.is_headed("other_page")),
    ("forum_labels", -1, "It has the labels of forums or news.", lambda one: "talk" in one.anywhere),
    _LONG,
)
_declare(
    Reason.NO_RESULTS,
    ("heading", 1, "A heading says so.", lambda one: "no_results" in one.in_headings),
    ("notice", 1, "Its text says so.", lambda one: "no_results" in one.in_body),
    ("empty_list", 1, "It is JSON with an empty list of results.", _has_empty_list),
    ("unfilled", -1, "A script may have yet to fill it.", _may_be_unfilled),
    ("other_page", -1, "It is headed as another kind of page.", lambda one: one.is_headed("other_page")),
    _LONG,
)
_declare(
    Reason.NOT_FOUND,
    ("status", 1, "Its status is 404 or 410.", lambda one: one.page.status in _GONE_STATUSES),
    ("heading", 1, "A heading says so.", lambda one: any(map(says_not_found, one.headlines))),
    ("notice", 1, "Its text says so.", lambda one: "not_found" in one.in_body),
    _LONG,
)
