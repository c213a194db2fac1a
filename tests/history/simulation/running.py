"""Watch simulated stores day by day, in each of the ways that users do."""

import json
import os
import threading
import zlib
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random

from fiex_pipeline.fetching.launch import fetch_watches
from fiex_pipeline.fetching.watches import own_watches
from tests.history.simulation import markup, truth
from tests.history.simulation.store import DAYS, LISTING, Page, Store
from tests.shop import Shop

START = datetime(2026, 3, 1, 9, tzinfo=UTC)
WAYS = ("fetched", "overwritten", "dated", "archived")
CORRECTIONS = ({"select": {"title": "h3, h1"}}, {"price": "card"}, {"variants": "shown"}, {"store": "Hearth"})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.answer(self.path)
        is_unchanged = "ETag" in headers and headers["ETag"] == self.headers["If-None-Match"]
        self._reply(*((304, headers, b"") if is_unchanged else (status, headers, body)))

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"]
        self.server.answer(self.path).append(message)
        self._reply(200, {}, b"")

    def _reply(self, status, headers, body):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def _serving(answer):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, args=(None,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"


class Watched:
    """One seed's store, and the folder in which it is watched."""

    def __init__(self, seed, shop, inbox, stack):
        self.seed, self.name, self.way = seed, f"store-{seed}", WAYS[seed % len(WAYS)]
        self.store = Store(seed, self.way in ("fetched", "archived"), self.way == "fetched")
        self.folder, self.random, self.today = shop.pages / self.name, Random(seed), 0
        self.order = list(range(DAYS))
        if self.way in ("dated", "archived") and self.random.random() < 0.3:
            self.order.insert(self.random.randrange(4, DAYS), self.order.pop(self.random.randrange(1, 4)))
        self.settings = {"alerts": [{"when": "true", "notify": f"json://{inbox}/{self.name}"}]}
        if self.way == "fetched":
            self.origin = f"http://{stack.enter_context(_serving(self._answer))}"
            self.settings |= {"urls": [self.origin + each for each in self.store.watches], "delay": 0}
        self.folder.mkdir(parents=True)

    def begin(self, turn):
        """Returns the day's files, to be saved one by one."""
        self.today = self.order[turn]
        if turn and self.random.random() < 0.1:
            self.settings |= self.random.choice(CORRECTIONS)
        day = self.store.days[self.today]
        if self.way == "overwritten" and day.is_clean:  # the listing may have lost a page
            for file in sorted(self.folder.glob("kitchen-*"))[len(list(day.walk(LISTING))) :]:
                file.unlink()
        (self.folder / "fiex.yaml").write_text(json.dumps(self.settings))
        return [] if self.way == "fetched" else list(self._files(day))

    def _session(self):
        return f"{self.random.getrandbits(32):x}" if self.store.has_sessions else ""

    def _answer(self, path):
        pages = self.store.days[self.today].pages
        if path == "/robots.txt":
            rules = "".join(f"Disallow: {each}\n" for each in pages if pages[each].kind == "disallowed")
            return 200, {"Content-Type": "text/plain"}, f"User-agent: *\n{rules}".encode()
        status, headers, body = markup.response(pages.get(path, Page("not_found")), self._session())
        has_etag = status == 200 and self.seed // len(WAYS) % 2 == 1
        return status, headers | ({"ETag": f'"{zlib.crc32(body)}"'} if has_etag else {}), body

    def _files(self, day):
        when = START + timedelta(days=self.today)
        for watch in self.store.watches:
            for place, (asked, final, page) in enumerate(day.walk(watch), 1):
                when += timedelta(minutes=1)
                name = f"kitchen-{place}.html" if watch == LISTING else f"item-{truth.item_in(watch)}.html"
                if self.way == "archived":
                    hops = [(asked, day.pages[asked])] * (asked != final) + [(final, page)]
                    records = (
                        _record(path, when, markup.response(each, self._session())) for path, each in hops
                    )
                    yield f"{when:%Y-%m-%d}.warc", b"".join(records), when
                else:
                    folder = f"{when:%Y-%m-%d}/" if self.way == "dated" else ""
                    yield folder + name, markup.html(page, self._session()), when
        if self.way == "dated" and self.random.random() < 0.1:
            page = self.store.days[0].pages[LISTING]
            yield f"{datetime.now(UTC).year + 3}-03-01/kitchen-1.html", markup.html(page), when

    def save(self, name, content, when):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        with path.open("ab" if self.way == "archived" else "wb") as file:
            file.write(content)
        os.utime(path, (when.timestamp(),) * 2)

    def check(self, events, notices, messages):
        def day(row):
            return row[0] if self.way == "fetched" else row[1]

        told = [truth.Told(day(row), *row[2:]) for row in events]
        truth.check_events(self.store, told)
        if self.way == "fetched":
            found = sorted((day(row), row[2], row[3].removeprefix(self.origin)) for row in notices)
            assert found == sorted(truth.watch_events(self.store)), f"watch events: {found}"
        truth.check_alerts(told, len(notices), messages, self.order != sorted(self.order))


def simulate(seeds, folder):
    """Returns what is wrong, by seed. On one day, a run also lands between two pages of each saving."""
    shop, messages, faults = Shop(folder), defaultdict(list), {}
    with ExitStack() as stack:
        inbox = stack.enter_context(_serving(lambda path: messages[path.strip("/")]))
        stores = [Watched(seed, shop, inbox, stack) for seed in seeds]
        interrupted = Random(seeds[0]).randrange(1, DAYS)
        for turn in range(DAYS):
            files = {each: each.begin(turn) for each in stores}
            cuts = {each: each.random.randrange(len(its) or 1) for each, its in files.items()}
            for each, its in files.items():
                for file in its[: cuts[each]]:
                    each.save(*file)
            if turn == interrupted:
                shop.run()
            for each, its in files.items():
                for file in its[cuts[each] :]:
                    each.save(*file)
            fetch_watches(
                watch for each in stores if each.way == "fetched" for watch in own_watches(each.folder)
            )
            shop.run()
    day = f"batch, date_diff('day', DATE '{START:%Y-%m-%d}', captured_at)"
    events = shop.rows(
        f"SELECT collection, {day}, event, old_price::INT, new_price::INT, url FROM _fiex.events"
    )
    notices = shop.rows(f"SELECT collection, {day}, event, watch FROM _fiex.watch_events")
    offers = shop.rows("SELECT collection, url FROM offers")
    for each in stores:
        own = ([row[1:] for row in table if row[0] == each.name] for table in (events, notices))
        try:
            each.check(*own, messages[each.name])
            shown = {truth.item_in(url) for name, url in offers if name == each.name}
            shown -= {item.number for item in each.store.days[-1].pages[LISTING].picks}
            assert shown == each.store.days[-1].listed, (
                f"offers differ by {shown ^ each.store.days[-1].listed}"
            )
        except AssertionError as error:
            faults[each.seed] = f"{each.way}: {error}"
    return faults


def _record(path, when, response):
    status, headers, content = response
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    body = f"HTTP/1.1 {status} X\r\n{fields}\r\n".encode() + content
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://shop.example{path}\r\n"
        f"WARC-Date: {when:%Y-%m-%dT%H:%M:%SZ}\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body + b"\r\n\r\n"
