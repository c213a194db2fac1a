"""The child process: reads its crawls from standard input, and writes a line of JSON for each event."""

import os
import sys
import threading
import warnings
from contextlib import ExitStack
from importlib.metadata import version

import msgspec
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.downloadermiddlewares.robotstxt import RobotsTxtMiddleware

from fiex_pipeline.fetching.archive import Archive
from fiex_pipeline.fetching.manners import Patience, Robots, WithinSite
from fiex_pipeline.fetching.render import find_chromium
from fiex_pipeline.fetching.spider import ListingSpider
from fiex_pipeline.model.fetch import Crawl
from fiex_pipeline.sources.compression import MAX_PAGE_BYTES
from fiex_plugins.errors import FiexError

USER_AGENT = f"FIEX/{version('fiex')} (price watcher)"

_SETTINGS = {
    "USER_AGENT": USER_AGENT,
    "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,application/json;q=0.9,*/*;q=0.8"},
    "ROBOTSTXT_OBEY": True,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
    "RETRY_TIMES": 2,
    "RETRY_HTTP_CODES": [408, 429, *range(500, 600)],
    "REDIRECT_MAX_TIMES": 10,
    "METAREFRESH_ENABLED": False,  # many pages send a browser without scripts elsewhere
    "DOWNLOAD_TIMEOUT": 60,
    "DOWNLOAD_MAXSIZE": MAX_PAGE_BYTES,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
    "DOWNLOADER_MIDDLEWARES": {WithinSite: 40, RobotsTxtMiddleware: None, Robots: 100, Patience: 560},
    "HTTPERROR_ALLOW_ALL": True,
    "URLLENGTH_LIMIT": 0,
    # Both would open a port.
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_ENABLED": False,
}


def main() -> None:
    warnings.simplefilter("ignore")
    crawls = msgspec.json.decode(sys.stdin.buffer.readline(), type=list[Crawl])
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        chromium = find_chromium() if any(crawl.render for crawl in crawls) else None
        with ExitStack() as stack:
            archives = [stack.enter_context(Archive(crawl.folder, USER_AGENT)) for crawl in crawls]
            process = AsyncCrawlerProcess(_SETTINGS, install_root_handler=False)
            process.crawl(ListingSpider, list(zip(crawls, archives, strict=True)), chromium, _emit)
            process.start()
    except FiexError as error:
        _emit({"error": str(error)})
    except OSError as error:
        _emit({"error": f"{error.filename}: {error.strerror}"})


def _emit(event: object) -> None:
    os.write(sys.stdout.fileno(), msgspec.json.encode(event) + b"\n")


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
