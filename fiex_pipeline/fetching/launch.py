"""Runs the crawler in a process of its own, since Scrapy's reactor can start only once in a process."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec

import msgspec

from fiex_pipeline.model.fetch import Crawl, Fetched
from fiex_plugins.errors import FiexError


def fetch_all(crawls: Sequence[Crawl], tell: Callable[[str], None]) -> list[Fetched]:
    """Each address's outcome, in the order given. `tell` gets a line for each page."""
    if not all(map(find_spec, ("scrapy", "warcio", "playwright"))):
        raise FiexError("fetching needs the fetch extra: pip install 'fiex[fetch]'")
    command = [sys.executable, "-P", "-m", "fiex_pipeline.fetching.crawler"]
    results: list[Fetched] = []
    # The child ends when its input closes, so it does not outlive this process, however that ends.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        child.stdin.write(msgspec.json.encode(crawls) + b"\n")
        child.stdin.flush()
        for line in child.stdout:
            match msgspec.json.decode(line):
                case {"progress": str(text)}:
                    tell(text)
                case {"error": str(text)}:
                    raise FiexError(text)
                case result:
                    results.append(msgspec.convert(result, Fetched))
    urls = [url for crawl in crawls for url in crawl.urls]
    if len(results) < len(urls):
        raise FiexError("the crawler stopped before it had finished. The pages that it saved are kept")
    return sorted(results, key=lambda result: urls.index(result.url))
