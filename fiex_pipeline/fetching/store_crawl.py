"""Finds the offers of a whole store, through its sitemaps and its menus."""

import heapq
import re
import time
from collections import Counter, deque
from collections.abc import Container
from itertools import count
from typing import NamedTuple

from fiex_pipeline.fetching import site_links
from fiex_pipeline.fetching.pagination import follow_pages, page_limit
from fiex_pipeline.fetching.session import FetchResult, Session, Stop
from fiex_pipeline.fetching.site_links import Rank, page_key
from fiex_pipeline.model.fetch import MAX_PAGES_OF_A_STORE
from fiex_pipeline.model.visit import Ending
from fiex_pipeline.sources import urls

MAX_SITEMAPS = 500
MAX_ADDRESSES = 250_000
_MAX_CLICKS_WITHOUT_OFFERS = 3
_MAX_FAILURES_IN_A_ROW = 10  # after which the store is taken to be down, or to want no more
_MAX_FRUITLESS_FILTERS = 3  # of the pages below one listing
_SECONDS_BETWEEN_REPORTS = 2

_PRIVATE = "carts, accounts, searches and articles"
_FILTERS = "filtered or sorted listings"
_TRANSLATIONS = "pages for other languages or countries"


class _Candidate(NamedTuple):
    rank: Rank
    depth: int  # of its path, since listings lie above their products
    order: int
    url: str
    lastmod: str | None
    clicks: int | None  # since the last page with offers, or the home page. None for a sitemap's entry
    parent: str | None  # the listing whose address it extends, and which it may merely filter


class StoreCrawl:
    def __init__(self, session: Session) -> None:
        self._session, self._watch = session, session.watch
        self._limit = self._watch.max_pages or MAX_PAGES_OF_A_STORE
        self._queue: list[_Candidate] = []
        self._order = count()
        self._found: set[str] = set()  # the keys of the addresses that were queued or left out
        self._read: set[str] = set()  # those of the pages that were fetched
        self._listed: set[str] = set()  # those of the products whose prices a listing has shown
        self._offers: set[int] = set()  # also those of pages that `only` leaves out
        self._fruitless: Counter[str | None] = Counter()
        self._left_out: Counter[str] = Counter()
        self._problems: list[Stop] = []
        self._failures_in_a_row = 0
        self._follows_menus = False
        self._locale = ""
        self._reported = time.monotonic()

    async def run(self, start: FetchResult) -> Stop:
        """`start` is a sitemap, or the page whose menus lead to the rest."""
        session, url = self._session, start.request.final_url
        is_home = not start.summary.next_url and urls.parse(url).path.rstrip("/") == site_links.locale_of(url)
        linked = Counter(map(site_links.locale_of, start.summary.links or [url]))
        self._locale = site_links.locale_of(url) or linked.most_common(1)[0][0]
        await self._read_sitemaps(start)
        # The addresses that `only` asks for need no menus where a sitemap has them.
        self._follows_menus = not start.sitemap and not (self._watch.only and self._queue)
        session.requests = 0 if start.sitemap else 1  # sitemaps are not counted as pages
        self._read |= {page_key(url), page_key(start.request.url)}
        self._follow_links(start, clicks=0)
        if not is_home:
            await self._take(start)
        while self._queue and self._failures_in_a_row < _MAX_FAILURES_IN_A_ROW:
            await self._visit(heapq.heappop(self._queue))
            self._report()
        # A home page mostly features offers that other pages have, and other ones each day.
        if is_home and not all(self._is_known(offer.digest, offer.link) for offer in start.summary.offers):
            await self._take(start)
        return self._stop()

    async def _read_sitemaps(self, start: FetchResult) -> None:
        session, origin = self._session, urls.parse(start.request.final_url).origin
        named = [start.request.url]
        if not start.sitemap:
            robots = await session.services.downloader.robots(origin, session.access)
            named = [urls.resolve(origin, url) or url for url in robots.rules.sitemaps]
        guessed = [] if named else [f"{origin}/sitemap.xml"]
        waiting, seen = deque((url, Rank.UNKNOWN) for url in named + guessed), set[str]()
        entries: dict[str, tuple[str | None, Rank]] = {}
        while waiting and len(seen) < MAX_SITEMAPS and len(entries) < MAX_ADDRESSES:
            url, inherited = waiting.popleft()
            rank = site_links.rank_of_sitemap(url)
            if url in seen:
                continue
            if url != start.request.url and (rank is None or not session.access.is_own(url)):
                self._left_out["sitemaps of articles and tags" if rank is None else "sitemaps elsewhere"] += 1
                continue
            seen.add(url)
            rank = inherited if rank in (None, Rank.UNKNOWN) else rank
            answer = start if url == start.request.url else await session.get(urls.normalise(url))
            if answer.sitemap or url in session.before.sitemaps:
                session.after.sitemaps.add(url)
            if not answer.sitemap:
                if answer.may_pass or url in session.before.sitemaps:
                    self._add_problem(answer, answer.request.error or "it is not a whole sitemap")
                elif url not in guessed:
                    self._left_out["sitemaps that are missing or unreadable"] += 1
            elif answer.sitemap.is_index:
                children = [child for child, _ in answer.sitemap.entries]
                waiting += ((child, rank) for child in children if not self._is_translation(child, children))
            else:
                entries |= {urls.normalise(page): (lastmod, rank) for page, lastmod in answer.sitemap.entries}
        if waiting:
            self._problems.append(Stop(Ending.PAGE_LIMIT, f"{len(waiting):,} sitemaps were too many to read"))
        self._add_entries(entries)

    def _add_entries(self, entries: dict[str, tuple[str | None, Rank]]) -> None:
        addresses = {url.rstrip("/") for url in entries}
        for url, (lastmod, rank) in entries.items():
            if not self._is_wanted(url):
                self._left_out["addresses that `only` does not match"] += 1
            elif self._is_translation(url, addresses):
                self._left_out[_TRANSLATIONS] += 1
            else:
                self._add(url, rank, lastmod=lastmod)

    def _add(
        self,
        url: str,
        rank: Rank,
        lastmod: str | None = None,
        clicks: int | None = None,
        parent: str | None = None,
    ) -> None:
        """`rank` is what the place where it was found says of it."""
        if (key := page_key(url)) in self._found or len(self._found) >= 2 * MAX_ADDRESSES:
            return
        self._found.add(key)
        own = site_links.rank_of(url)
        is_asked_for = rank is Rank.PRODUCT or (self._watch.only and self._is_wanted(url) and clicks is None)
        if not self._session.access.is_own(url):
            self._left_out["addresses off the site"] += 1
        elif own is None and not is_asked_for:
            self._left_out[_PRIVATE] += 1
        else:
            rank = rank if own in (None, Rank.UNKNOWN) else own
            depth = urls.parse(url).path.rstrip("/").count("/")
            # Among addresses of no known kind, a menu's are likelier to be listings than a sitemap's.
            depth = depth if clicks is None else 0
            heapq.heappush(
                self._queue, _Candidate(rank, depth, next(self._order), url, lastmod, clicks, parent)
            )

    def _follow_links(self, answer: FetchResult, clicks: int) -> None:
        if not self._follows_menus:
            return
        summary, path = answer.summary, urls.parse(answer.request.final_url).path.rstrip("/")
        for offer in summary.offers:
            if offer.link and self._is_wanted(offer.link) and (self._watch.only or not offer.is_priced_here):
                self._add(urls.normalise(offer.link), Rank.PRODUCT, clicks=clicks)
        passed = {page_key(url) for url in (summary.next_url, *(each.link for each in summary.offers)) if url}
        for link in summary.links:
            if (key := page_key(link)) in passed:
                continue
            if (is_filtered := site_links.is_filtered(link, bool(summary.offers))) or self._is_translation(
                link, ()
            ):
                self._left_out[_FILTERS if is_filtered else _TRANSLATIONS] += key not in self._found
                self._found.add(key)
                continue
            is_below = bool(summary.offers and path) and urls.parse(link).path.startswith(f"{path}/")
            self._add(link, Rank.UNKNOWN, clicks=clicks + 1, parent=path if is_below else None)

    async def _visit(self, candidate: _Candidate) -> None:
        session, key = self._session, page_key(candidate.url)
        if key in self._read:
            return
        if key in self._listed:
            self._left_out["product pages whose offers a listing shows"] += 1
            return
        if candidate.parent and self._fruitless[candidate.parent] >= _MAX_FRUITLESS_FILTERS:
            self._left_out[_FILTERS] += 1
            return
        answer = session.unchanged_since(candidate.url, candidate.lastmod)
        if not answer and session.requests >= self._limit:
            self._left_out["pages beyond the limit"] += 1
            return
        answer = answer or await session.get(candidate.url, candidate.lastmod)
        is_repeat = page_key(answer.request.final_url) in self._read
        self._read |= {key, page_key(answer.request.final_url)}
        if answer.request.failure:
            await self._take_failure(answer)
            return
        self._failures_in_a_row = 0
        if is_repeat:
            return
        is_new = not all(self._is_known(offer.digest, offer.link) for offer in answer.summary.offers)
        self._fruitless[candidate.parent] = 0 if is_new else self._fruitless[candidate.parent] + 1
        clicks = 0 if is_new else candidate.clicks or 1
        if is_new or (not answer.summary.offers and clicks < _MAX_CLICKS_WITHOUT_OFFERS):
            self._follow_links(answer, clicks)
        if is_new or not candidate.parent or candidate.url in session.before.had_offers:
            await self._take(answer)

    async def _take(self, answer: FetchResult) -> None:
        """Save a page, and the later pages of its listing."""
        session, is_wanted = self._session, self._is_wanted(answer.request.url)

        async def take(page: FetchResult) -> None:
            self._read |= {page_key(page.request.url), page_key(page.request.final_url)}
            if page is not answer:
                self._follow_links(page, clicks=0)
                self._report()
            self._offers |= page.summary.digests
            if not is_wanted:
                return
            await session.save(page)
            for link in (offer.link for offer in page.summary.offers if offer.link and offer.is_priced_here):
                self._listed |= {page_key(link), page_key(urls.parse(link).path)}

        # History must see why a page that had offers has none now.
        if answer.summary.offers or (answer.content and answer.request.url in session.before.had_offers):
            await take(answer)
        else:
            session.pass_over(answer)
        if answer.summary.offers:
            stop = await follow_pages(session, answer, self._limit, take)
            if stop.ending is not Ending.LAST_PAGE:
                self._problems.append(stop)

    async def _take_failure(self, answer: FetchResult) -> None:
        """A page that never had offers, and that the store withholds, hides no change."""
        request = answer.request
        had_offers = request.url in self._session.before.had_offers
        self._failures_in_a_row += request.failure is Ending.BLOCKED or answer.may_pass
        if request.failure is Ending.NOT_FOUND:
            self._left_out["pages that do not exist"] += 1
            if had_offers:
                await self._session.save(answer, with_content=False)
        elif had_offers or answer.may_pass:
            await self._session.save(answer)
            self._add_problem(answer, request.error or "")
        elif request.failure is Ending.DISALLOWED:
            self._left_out["pages that robots.txt disallows"] += 1
        else:
            self._left_out["pages that were refused or unreadable"] += 1

    def _add_problem(self, answer: FetchResult, cause: str) -> None:
        self._problems.append(Stop(Ending.BROKEN_LINK, f"{answer.request.url}: {cause}", answer.may_pass))

    def _is_wanted(self, url: str) -> bool:
        return not self._watch.only or bool(re.search(self._watch.only, url))

    def _is_translation(self, url: str, addresses: Container[str]) -> bool:
        """Whether it lies under another locale than the watch, and is not the only copy among `addresses`."""
        parts, locale = urls.parse(url), site_links.locale_of(url)
        if self._watch.only or locale == self._locale:
            return False
        own = parts.origin + self._locale + parts.path_and_query[len(locale) :].rstrip("/")
        return own in addresses or bool(locale and (self._locale or not addresses))

    def _is_known(self, digest: int, link: str | None) -> bool:
        return digest in self._offers or bool(link and page_key(link) in self._listed)

    def _report(self) -> None:
        if time.monotonic() - self._reported >= _SECONDS_BETWEEN_REPORTS:
            self._reported, session = time.monotonic(), self._session
            counts = f"pages: {session.pages:,}, offers: {len(session.offers):,}"
            session.services.tell(f"{self._watch.url}: {counts}, addresses waiting: {len(self._queue):,}")

    def _stop(self) -> Stop:
        problems = self._problems
        if self._failures_in_a_row >= _MAX_FAILURES_IN_A_ROW:
            why = f"the store refused or failed {_MAX_FAILURES_IN_A_ROW} times in a row"
            problems.insert(0, Stop(Ending.BROKEN_LINK, why, failed=True))
        if self._left_out["pages beyond the limit"]:
            problems.append(page_limit(self._limit))
        if not self._session.offers:  # a store that is down for maintenance has not sold out
            problems.append(Stop(Ending.BROKEN_LINK, "no page of the store has offers"))
        problems = list(dict.fromkeys(problems))
        stop = problems[0] if problems else Stop(Ending.LAST_PAGE, "the last page")
        why = "; ".join(problem.why for problem in problems[:3]) or stop.why
        if len(problems) > 3:
            why += f"; and {len(problems) - 3:,} more"
        if left_out := [f"{what}: {number:,}" for what, number in (+self._left_out).most_common()]:
            why += f". Left out: {'; '.join(left_out)}"
        return Stop(stop.ending, why, any(problem.failed for problem in problems))
