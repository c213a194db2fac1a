"""Why a page has no offers."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_A_SHOP = "not a shop"
    BLOCKED = "blocked"
    NEEDS_JAVASCRIPT = "needs JavaScript"
    NO_RESULTS = "no results"
    NOT_FOUND = "not found"
    UNCHANGED = "unchanged"

    def explain(self, status: int | None = None) -> str:
        """The reason in words that a person can act on.

        >>> Reason.NOT_FOUND.explain(410)
        'not found (HTTP 410): the store says that the page is gone; correct its URL, or stop fetching it'
        """
        return f"{self}{f' (HTTP {status})' if status and status >= 400 else ''}: {_ADVICE[self]}"


_ADVICE = {
    Reason.NOT_A_SHOP: "nothing here reads as an offer; if it has any, name them by `select:` in fiex.yaml",
    Reason.BLOCKED: (
        "the store sent a check, a sign-in form or an error; fetch it again later, or more slowly"
    ),
    Reason.NEEDS_JAVASCRIPT: (
        "a script fills the page in; save it from a browser, or use `fiex fetch --render`"
    ),
    Reason.NO_RESULTS: "the store says that nothing matches; check the search or the category",
    Reason.NOT_FOUND: "the store says that the page is gone; correct its URL, or stop fetching it",
    Reason.UNCHANGED: "the archive has no new copy of the page; its earlier offers stand",
}
