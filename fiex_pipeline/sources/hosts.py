"""Which store each response of an archive belongs to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from fiex_pipeline.model.source import PageRef
from fiex_pipeline.sources.archives import ArchivedPage


def with_requesting_hosts(entries: Sequence[ArchivedPage]) -> Iterator[tuple[str, ArchivedPage]]:
    """A store's JSON often comes from another host, so it goes with the page that was loaded before it."""
    page_hosts = [entry.host for entry in entries if entry.kind == "html"]
    known, host = set(page_hosts), next(iter(page_hosts), None)
    for entry in entries:
        if entry.kind == "html":
            host = entry.host
        yield entry.host if entry.host in known else entry.requested_by or host or entry.host, entry


def main_host(pages_by_host: Mapping[str, Sequence[PageRef]]) -> str | None:
    """The host with the most pages in the oldest archive."""
    pages = [(host, page) for host, its in pages_by_host.items() if host for page in its]
    if not pages:
        return None
    oldest = min(pages, key=lambda found: found[1].captured_at)[1].path
    return Counter(host for host, page in pages if page.path == oldest).most_common(1)[0][0]
