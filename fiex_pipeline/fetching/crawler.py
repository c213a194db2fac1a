"""The child process: reads its watches from standard input, and writes a line of JSON for each event."""

import asyncio
import os
import sys
import threading
import traceback
import warnings
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.downloadermiddlewares import cookies
from tldextract import TLDExtract

from fiex_pipeline.api.batch import PackChoice
from fiex_pipeline.fetching import state
from fiex_pipeline.fetching.archive import WarcWriter
from fiex_pipeline.fetching.downloader import SETTINGS, USER_AGENT, Downloader
from fiex_pipeline.fetching.render import Renderer
from fiex_pipeline.fetching.session import Services
from fiex_pipeline.fetching.visit import visit
from fiex_pipeline.model.fetch import Fetched, Watch
from fiex_pipeline.model.visit import Ending
from fiex_plugins.registry import load_packs

_FOLDERS_AT_ONCE = 32  # each holds two files open


class WatchSpider(Spider):
    """Visits all the watches side by side. It awaits its pages, so it hands Scrapy's scheduler nothing."""

    name = "fiex"

    def __init__(self, watches: Sequence[Watch]) -> None:
        super().__init__()
        self._folders: dict[str, list[Watch]] = defaultdict(list)
        for watch in watches:
            self._folders[watch.folder].append(watch)
        self._open_folders = asyncio.Semaphore(_FOLDERS_AT_ONCE)

    async def start(self) -> AsyncIterator[Any]:
        downloader = Downloader(self.crawler)
        renderer = Renderer(downloader)
        try:
            with ThreadPoolExecutor(1) as worker:
                packs = PackChoice(load_packs(lambda _warning: None), None)
                services = Services(
                    downloader, renderer, packs, worker, lambda line: _emit({"progress": line})
                )
                await asyncio.gather(*(self._fetch_folder(its, services) for its in self._folders.values()))
        except Exception:
            traceback.print_exc()  # Scrapy would only log it
        await renderer.close()
        return
        yield

    async def _fetch_folder(self, watches: list[Watch], services: Services) -> None:
        folder = Path(watches[0].folder)
        async with self._open_folders:
            with ExitStack() as stack:
                try:
                    (folder / state.FOLDER).mkdir(parents=True, exist_ok=True)
                    stack.enter_context(FileLock(folder / state.FOLDER / "lock", timeout=0))
                    warc = stack.enter_context(closing(WarcWriter(folder, USER_AGENT)))
                except OSError as error:
                    for watch in watches:
                        _emit(_not_visited(watch, "", error))
                    return
                await asyncio.gather(*(_fetch_watch(watch, services, warc) for watch in watches))


async def _fetch_watch(watch: Watch, services: Services, warc: WarcWriter) -> None:
    try:
        _emit({"folder": watch.folder, "result": await visit(watch, services, warc)})
    except OSError as error:
        _emit(_not_visited(watch, str(warc.path), error))
    except Exception as error:  # it must cost no other watch. Its message might quote a secret
        traceback.print_tb(error.__traceback__)
        _emit(_not_visited(watch, str(warc.path), error))


def _not_visited(watch: Watch, file: str, error: Exception) -> object:
    why = f"a fault in FIEX ({type(error).__name__})"
    if isinstance(error, OSError):
        why = f"{error.filename}: {error.strerror}"
    if is_busy := isinstance(error, Timeout):
        why = "another fetch of its folder is under way"
    return {
        "folder": watch.folder,
        "result": Fetched(watch.url, file, 0, 0, why, not is_busy, Ending.INTERRUPTED),
    }


def main() -> None:
    warnings.simplefilter("ignore")
    watches = msgspec.json.decode(sys.stdin.buffer.readline(), type=list[Watch])
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # At a store's first cookie Scrapy would download the public suffix list. The bundled copy will do.
    cookies._split_domain = TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
    process = AsyncCrawlerProcess(SETTINGS, install_root_handler=False)
    process.crawl(WatchSpider, watches)
    process.start()


def _emit(event: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(event) + b"\n")
    sys.stdout.buffer.flush()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main()
