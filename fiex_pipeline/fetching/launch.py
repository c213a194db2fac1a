"""Runs the crawler in a process of its own, since Scrapy's reactor can start only once in a process."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from importlib.util import find_spec

import msgspec

from fiex_pipeline.fetching.state import last_visit
from fiex_pipeline.model.fetch import Fetched, Watch
from fiex_plugins.errors import FiexError


def fetch_watches(
    watches: Iterable[Watch], *, progress: Callable[[str], None] | None = None
) -> list[Fetched]:
    """Visit these watches, due or not, and return their outcomes in order. `progress` gets lines of news.

    A store that fails raises nothing: its result has `failed` set.
    """
    watches = list(watches)
    if not watches:
        return []
    if not all(map(find_spec, ("scrapy", "warcio"))):
        raise FiexError("fetching needs the fetch extra: pip install 'fiex[fetch]'")
    command = [sys.executable, "-P", "-m", "fiex_pipeline.fetching.crawler"]
    results: dict[tuple[str, str], Fetched] = {}
    # The child ends when its input closes, so it does not outlive this process, however that ends.
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_environment(), start_new_session=True
    ) as child:
        assert child.stdin and child.stdout
        try:
            in_turn = sorted({(each.folder, each.url): each for each in watches}.values(), key=_last_success)
            child.stdin.write(msgspec.json.encode(in_turn) + b"\n")
            child.stdin.flush()
            for line in child.stdout:
                match msgspec.json.decode(line):
                    case {"progress": str(text)} if progress:
                        progress(text)
                    case {"folder": str(folder), "result": result}:
                        results[folder, result["url"]] = msgspec.convert(result, Fetched)
        finally:
            child.stdin.close()
    if len(results) < len(in_turn):
        raise FiexError("the crawler stopped before it had finished. The pages that it saved are kept")
    return [results[watch.folder, watch.url] for watch in watches]


def _last_success(watch: Watch) -> float:
    """Where a store allows only a few requests a fetch, the watch that has waited longest goes first."""
    last = last_visit(watch)
    return last.last_success.timestamp() if last and last.last_success else 0


def _environment() -> dict[str, str]:
    """The crawler's OpenSSL is not Python's, and on Windows and macOS it finds no certificates by itself."""
    import ssl

    import certifi

    system = ssl.get_default_verify_paths()
    folder = {"SSL_CERT_DIR": system.capath} if system.capath else {}
    return {"SSL_CERT_FILE": system.cafile or certifi.where(), **folder, **os.environ}
