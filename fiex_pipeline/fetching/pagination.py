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
    visited, offers = {answer.request.url, answer.request.final_url}, answer.summary.digests
    pages, had_new, is_whole = [answer.summary.digests], True, answer.summary.is_whole
    waiting = _next_urls(answer, session)
    while waiting:
        if not session.access.is_own(url := waiting.pop(0)):
            return Stop(Ending.BROKEN_LINK, f"the next page is off the site: {url}")
        if url in visited:
            return Stop(Ending.LAST_PAGE, "the next page was one already fetched")
        if session.requests >= limit:
            return page_limit(limit)
        following = await session.get(url)
        own = following.summary.digests
        if url != answer.summary.next_url and _is_wrong_guess(answer, following, own - offers, session):
            continue
        if following.request.final_url in visited:
            return Stop(Ending.BROKEN_LINK, f"{url} leads back to a page already fetched")
        await save(following)
        if failure := following.request.failure:
            return Stop(
                Ending.BROKEN_LINK, f"{url}: {following.request.error}", failure is not Ending.NOT_FOUND
            )
        if not own:
            return Stop(Ending.BROKEN_LINK, f"{url} has no offers, though the page before it links to it")
        # A carousel may have shown all of one page's offers, so only a repeat or a second such page ends it.
        if own <= offers and (own in pages or not had_new):
            return Stop(Ending.LAST_PAGE, "a page with no new offer")
        session.after.sequels[answer.request.url] = Sequel(url, own, len(answer.summary.offers))
        answer, had_new, waiting = following, not own <= offers, _next_urls(following, session)
        visited |= {url, answer.request.final_url}
        offers |= own
        pages.append(own)
        is_whole &= answer.summary.is_whole
    return THE_LAST_PAGE if is_whole else Stop(Ending.STILL_LOADING, "some of the page's offers did not load")


def _next_urls(answer: FetchResult, session: Session) -> list[str]:
    """The link, or else the guesses. A page that is as full as when it had a link may only have lost it."""
    summary, sequel = answer.summary, session.before.sequels.get(answer.request.url)
    if summary.next_url:
        return [summary.next_url]
    if summary.guesses:
        return sorted(summary.guesses, key=lambda url: not sequel or url != sequel.url)
    return [sequel.url] if sequel and len(summary.offers) >= sequel.offers_before else []


def _is_wrong_guess(before: FetchResult, answer: FetchResult, new: set[int], session: Session) -> bool:
    """APIs answer a page that does not exist with an empty list, the last page again, a 400 or a 404."""
    request = answer.request
    # Some refuse a parameter that they do not know, so a refusal is a failure only where there were offers.
    is_refused = request.failure in (Ending.BLOCKED, Ending.DISALLOWED)
    if answer.may_pass or (is_refused and request.url in session.before.had_offers):
        return False
    if before.summary.guesses:
        return not new
    # A page that nothing links to any more may hold suggestions, so it must be much as it was.
    known = session.before.sequels[before.request.url].offers
    return 2 * len(known & answer.summary.digests) < len(known)
