"""One pass over a watch, from its first request to the record of how it ended."""

from dataclasses import replace

import msgspec

from fiex_pipeline.fetching.archive import WarcWriter
from fiex_pipeline.fetching.pagination import follow_pages
from fiex_pipeline.fetching.session import FetchResult, Services, Session, Stop
from fiex_pipeline.fetching.state import LastVisit, load_state, save_state
from fiex_pipeline.fetching.store_crawl import StoreCrawl
from fiex_pipeline.model.fetch import MAX_PAGES, Fetched, Watch
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.quality.wording import counted
from fiex_pipeline.sources.archives.visits import Ended
from fiex_pipeline.sources.page_keys import key_of_url, leaves_product
from fiex_plugins.errors import FiexError


async def visit(watch: Watch, services: Services, warc: WarcWriter) -> Fetched:
    """Raises OSError where the folder cannot be written."""
    before = load_state(watch)
    session = Session(watch, services, warc, before)
    # Should this visit be killed, the next must not take a page for unchanged that this one saw change.
    await session.in_worker(save_state, watch, msgspec.structs.replace(before, pages={}))
    await session.begin()
    try:
        stop = await _fetch_pages(session)
    except FiexError as error:  # a variable that is not set, or a browser that is missing
        stop = Stop(Ending.BROKEN_LINK if session.pages else Ending.ERROR, str(error), failed=True)
    is_whole = stop.ending is Ending.LAST_PAGE
    await session.in_worker(warc.add_note, Ended(watch.url, stop.ending, None if is_whole else stop.why))

    last = before.last_visit
    is_old_news = stop.ending is Ending.NOT_FOUND and last and last.result.code is Ending.NOT_FOUND
    result = Fetched(
        watch.url,
        str(warc.path),
        session.pages,
        len(session.offers),
        stop.why,
        stop.failed and not is_old_news,
        stop.ending,
        session.unchanged,
    )
    last_success = session.started_at if session.offers else last.last_success if last else None
    session.after.last_visit = LastVisit(session.started_at, result, last_success)
    if not is_whole:
        session.after.had_offers |= before.had_offers
        session.after.sequels = before.sequels | session.after.sequels
    await session.in_worker(save_state, watch, session.after)
    return result


async def _fetch_pages(session: Session) -> Stop:
    async def save(answer: FetchResult) -> None:
        await session.save(answer)
        request = answer.request
        news = request.error or counted(len(answer.summary.offers), "offer")
        session.services.tell(f"{request.final_url}: {news}{', unchanged' if request.is_unchanged else ''}")

    first = await session.get(session.access.secrets.hide(session.access.url))
    if _is_start_missing(first, session):
        cause = first.request.error or "it is no longer a sitemap"
        first = FetchResult(replace(first.request, failure=Ending.ERROR, error=cause))
    if failure := first.request.failure:
        session.after.sitemaps = session.before.sitemaps
        await save(first)
        return Stop(failure, first.request.error or "", failed=True)
    if first.sitemap or session.watch.crawl:
        if not session.is_crawl:
            session.is_crawl = True
            await session.begin()
        return await StoreCrawl(session).run(first)
    await save(first)
    if not first.summary.offers:
        ending = Ending.LAST_PAGE if first.summary.is_whole else Ending.STILL_LOADING
        return Stop(ending, _why_no_offers(first, session))
    if _is_category_of_product(first, session):
        advice = f"To watch that listing, add {first.request.final_url}"
        return Stop(Ending.NOT_FOUND, f"it leads to a listing, so its product seems to be gone. {advice}")
    stop = await follow_pages(session, first, session.watch.max_pages or MAX_PAGES, save)
    is_product = first.summary.page_type == "product" and session.pages == 1
    return stop._replace(why="a product's page") if is_product and stop.ending is Ending.LAST_PAGE else stop


def _is_start_missing(first: FetchResult, session: Session) -> bool:
    """A store's home page or sitemap that is missing does not say that its products are."""
    if session.watch.crawl:
        return first.request.failure is Ending.NOT_FOUND
    is_missing = first.request.failure in (None, Ending.NOT_FOUND) and not (
        first.sitemap or first.summary.offers
    )
    return bool(session.before.sitemaps) and is_missing


def _is_category_of_product(first: FetchResult, session: Session) -> bool:
    """The later pages of a listing that nobody asked for are not worth a request."""
    request = first.request
    if first.summary.page_type != "listing" or not request.redirects or session.before.sequels:
        return False
    return leaves_product(key_of_url(request.url), key_of_url(request.final_url))


def _why_no_offers(answer: FetchResult, session: Session) -> str:
    if hosts := ", ".join(sorted(session.refused_hosts)):
        advice = f"if its scripts lie there, put in fiex.yaml: render_hosts: [{hosts}]"
        return f"no offers. The page asked for other hosts; {advice}"
    return f"no offers; {answer.summary.explanation}"
