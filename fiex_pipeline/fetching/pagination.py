"""Follows a listing or an API from page to page."""

from collections.abc import Awaitable, Callable

from fiex_pipeline.fetching.session import FetchResult, Session, Stop
from fiex_pipeline.fetching.state import Sequel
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
    pages, had_new, is_whole = [set(offers)], True, answer.summary.is_whole
    while url := answer.summary.next_url or _lost_link(answer, session):
        previous, is_guess = answer, answer.summary.is_next_guessed
        if not session.access.is_own(url):
            return Stop(Ending.BROKEN_LINK, f"the next page is off the site: {url}")
        if url in visited:
            return Stop(Ending.LAST_PAGE, "the next page was one already fetched")
        if session.requests >= limit:
            return page_limit(limit)
        answer = await session.get(url)
        own = {offer.digest for offer in answer.summary.offers}
        new = own - offers
        if is_guess and not new and _is_past_the_end(answer, session):
            break
        if not previous.summary.next_url and not answer.may_pass and not _is_sequel(previous, own, session):
            break
        if answer.request.final_url in visited:
            return Stop(Ending.BROKEN_LINK, f"{url} leads back to a page already fetched")
        await save(answer)
        if failure := answer.request.failure:
            return Stop(Ending.BROKEN_LINK, f"{url}: {answer.request.error}", failure is not Ending.NOT_FOUND)
        if not answer.summary.offers:
            return Stop(Ending.BROKEN_LINK, f"{url} has no offers, though the page before it links to it")
        # A carousel may have shown all of one page's offers, so only a repeat or a second such page ends it.
        if not new and (own in pages or not had_new):
            return Stop(Ending.LAST_PAGE, "a page with no new offer")
        session.after.sequels[previous.request.url] = Sequel(url, own, len(previous.summary.offers))
        visited |= {url, answer.request.final_url}
        offers |= new
        had_new = bool(new)
        pages.append(own)
        is_whole &= answer.summary.is_whole
    return THE_LAST_PAGE if is_whole else Stop(Ending.STILL_LOADING, "some of the page's offers did not load")


def _lost_link(answer: FetchResult, session: Session) -> str | None:
    """A page that is as full as when it had a next page may only have lost its pager."""
    sequel = session.before.sequels.get(answer.request.url)
    return sequel.url if sequel and len(answer.summary.offers) >= sequel.offers_before else None


def _is_sequel(previous: FetchResult, offers: set[int], session: Session) -> bool:
    """A page that nothing links to counts only if it is much as it was. It may hold suggestions."""
    known = session.before.sequels[previous.request.url].offers
    return 2 * len(known & offers) >= len(known)


def _is_past_the_end(answer: FetchResult, session: Session) -> bool:
    """APIs answer a page that does not exist with an empty list, the last page again, a 400 or a 404."""
    request = answer.request
    if answer.may_pass:
        return False
    # Some refuse a parameter that they do not know.
    is_refused = request.failure in (Ending.BLOCKED, Ending.DISALLOWED)
    return not (is_refused and request.url in session.before.had_offers)
