"""Fetches and runs in the background, one at a time, and starts the watches that are due."""

import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import msgspec

from fiex_pipeline.fetching.launch import fetch_watches
from fiex_pipeline.fetching.watches import due
from fiex_pipeline.model.fetch import Watch
from fiex_pipeline.sources.scan import scan
from fiex_pipeline.web.app.workspace import Workspace
from fiex_plugins.errors import FiexError

DEFAULT_EVERY = timedelta(days=1)

_SECONDS_BETWEEN_LOOKS = 15.0
_LEAST_WAIT = 0.5
# A watch that stays due, as when the fetch itself cannot start, is not tried more often than this.
_RETRY_SECONDS = 3600.0
_MESSAGES_KEPT = 50


@dataclass
class Progress:
    """Of the job that is going, or else of the last one."""

    number: int = 0
    is_running: bool = False
    step: str = ""
    detail: str = ""
    done: int = 0
    total: int = 0
    messages: list[str] = field(default_factory=list)
    error: str | None = None


class Jobs:
    """Requests that come while a job is going are joined into the next one."""

    def __init__(self, workspace: Workspace, tell: Callable[[str], None]) -> None:
        self.progress = Progress()
        self._workspace, self._tell = workspace, tell
        self._changed = threading.Condition()
        self._watches: set[tuple[str, str]] = set()
        self._paths: set[Path] = set()
        self._not_before = 0.0
        self._tried_at: dict[tuple[str, str], float] = {}
        self._child: subprocess.Popen[bytes] | None = None
        self._is_stopped = False

    @property
    def is_waiting(self) -> bool:
        return bool(self._watches or self._paths)

    def start(self) -> None:
        """Pages that are saved already, and in no database, are read at once."""
        paths = self._workspace.paths
        with suppress(FiexError):  # the first look reports a bad folder
            if not self._workspace.db.exists() and scan(paths).pages:
                self.request(folders=paths)
        threading.Thread(target=self._work, daemon=True).start()

    def stop(self) -> None:
        """A run that is cut short publishes nothing. The crawler ends with this process."""
        with self._changed:
            self._is_stopped = True
            self._changed.notify()
            if self._child:
                self._child.terminate()

    def request(self, watches: Iterable[Watch] = (), folders: Iterable[Path] = (), delay: float = 0) -> None:
        """Fetch the watches, and then run their folders and these. A `delay` lets more requests gather."""
        with self._changed:
            self._watches.update(map(_key, watches))
            self._paths |= self._workspace.paths_holding(folders)
            self._not_before = time.monotonic() + delay
            self._changed.notify()

    def _work(self) -> None:
        while not self._is_stopped:
            with self._reporting_errors():
                self._turn()
            self.progress.is_running = False
            with self._changed:
                wait = self._not_before - time.monotonic() if self.is_waiting else _SECONDS_BETWEEN_LOOKS
                self._changed.wait(max(_LEAST_WAIT, wait))

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        """The watches must go on being fetched, whatever went wrong once."""
        try:
            yield
        except Exception as error:
            is_expected = isinstance(error, FiexError | OSError)
            self.progress.error = (
                str(error) if is_expected else "the app met a fault. Its terminal says which"
            )
            self._tell(f"error: {error}" if is_expected else traceback.format_exc())

    def _turn(self) -> None:
        self._workspace.refresh()
        known = self._workspace.find_watches()
        waited = [watch for watch in due(known, DEFAULT_EVERY) if self._may_retry(watch)]
        with self._changed:
            self._watches.update(map(_key, waited))
            if not self.is_waiting or time.monotonic() < self._not_before:
                return
            watches, paths = [watch for watch in known if _key(watch) in self._watches], self._paths
            self.progress = Progress(self.progress.number + 1, is_running=True)
            self._watches, self._paths = set(), set()
        with self._reporting_errors():
            self._fetch(watches)
            paths |= self._workspace.paths_holding(Path(watch.folder) for watch in watches)
        with self._reporting_errors():
            if paths:
                self._run(paths)
        self._begin("Loading the results")
        self._workspace.refresh()

    def _may_retry(self, watch: Watch) -> bool:
        pause = min(_RETRY_SECONDS, (watch.every or DEFAULT_EVERY).total_seconds() / 2)
        return _key(watch) not in self._tried_at or time.monotonic() - self._tried_at[_key(watch)] > pause

    def _fetch(self, watches: list[Watch]) -> None:
        self._tried_at |= dict.fromkeys(map(_key, watches), time.monotonic())
        self._begin(
            f"Fetching {watches[0].url}" if len(watches) == 1 else f"Fetching {len(watches):,} addresses"
        )
        results = fetch_watches(watches, progress=lambda line: setattr(self.progress, "detail", line))
        for result in results:
            self._tell(str(result))
            if result.failed:
                self._note(f"{result.url}: {result.ending}")

    def _run(self, paths: set[Path]) -> None:
        """In a process of its own, which keeps the app quick and DuckDB's locks apart."""
        self._begin("Reading the pages")
        module = "fiex_pipeline.web.app.run_process"
        command = [sys.executable, "-P", "-m", module, str(self._workspace.db), *map(str, sorted(paths))]
        with self._changed:
            if self._is_stopped:
                return
            child = self._child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        error = "the run stopped before its end. The terminal may say why"
        with child:
            for line in child.stdout or ():
                match msgspec.json.decode(line):
                    case {"step": str(step), "total": int(total)}:
                        self._begin(step, total)
                    case {"advance": int(steps)}:
                        self.progress.done += steps
                    case {"warning": str(text)}:
                        self._tell(f"warning: {text}")
                        self._note(text)
                    case {"error": str(text)}:
                        error = text
        if child.returncode and not self._is_stopped:
            raise FiexError(error)

    def _begin(self, step: str, total: int = 0) -> None:
        progress = self.progress
        progress.step, progress.detail, progress.done, progress.total = step, "", 0, total

    def _note(self, text: str) -> None:
        if len(self.progress.messages) < _MESSAGES_KEPT:
            self.progress.messages.append(text)


def _key(watch: Watch) -> tuple[str, str]:
    return watch.folder, watch.url
