"""Follows a listing or an API from page to page."""

from collections.abc import Awaitable, Callable

from fiex_pipeline.fetching.session import FetchResult, Session, Stop
from fiex_pipeline.model.visit import Ending

THE_LAST_PAGE = Stop(Ending.LAST_PAGE, "the last page")


def page_limit(limit: int) -> Stop:
    return Stop(Ending.PAGE_LIMIT, f"the limit of {limit:,} pages; raise it with --max-pages or max_pages")


async def follow_pages(
    session: Session, answer: FetchResult, limit: int, save: Callable[[FetchResult], Awaitable[None]]
) -> Stop:
    """Fetch and `save` the pages after this one, until the session has made `limit` requests."""
    visited = {answer.request.url, answer.request.final_url}
    offers = {offer.digest for offer in answer.summary.offers}
    is_whole = answer.summary.is_whole
    while url := answer.summary.next_url:
        is_guess = answer.summary.is_next_guessed
        if not session.access.is_own(url):
            return Stop(Ending.BROKEN_LINK, f"the next page is off the site: {url}")
        if url in visited:
            return Stop(Ending.LAST_PAGE, "the next page was one already fetched")
        if session.requests >= limit:
            return page_limit(limit)
        answer = await session.get(url)
        new = {offer.digest for offer in answer.summary.offers} - offers
        if is_guess and not new and _is_past_the_end(answer, session):
            break
        if answer.request.final_url in visited:
            return Stop(Ending.BROKEN_LINK, f"{url} leads back to a page already fetched")
        await save(answer)
        if failure := answer.request.failure:
            return Stop(Ending.BROKEN_LINK, f"{url}: {answer.request.error}", failure is not Ending.NOT_FOUND)
        if not answer.summary.offers:
            return Stop(Ending.BROKEN_LINK, f"{url} has no offers, though the page before it links to it")
        if not new:
            return Stop(Ending.LAST_PAGE, "a page with no new offer")
        visited |= {url, answer.request.final_url}
        offers |= new
        is_whole &= answer.summary.is_whole
    return THE_LAST_PAGE if is_whole else Stop(Ending.STILL_LOADING, "some of the page's offers did not load")


def _is_past_the_end(answer: FetchResult, session: Session) -> bool:
    """APIs answer a page that does not exist with an empty list, the last page again, a 400 or a 404."""
    request = answer.request
    if answer.may_pass:
        return False
    # Some refuse a parameter that they do not know.
    is_refused = request.failure in (Ending.BLOCKED, Ending.DISALLOWED)
    return not (is_refused and request.url in session.before.had_offers)
