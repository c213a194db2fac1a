"""One notification service behind Apprise: what a message may hold, and sending it."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fiex_pipeline.sources import secrets
from fiex_pipeline.store.codec import fingerprint
from fiex_plugins.errors import FiexError

# An ntfy server refuses a message of 4,096 bytes, though Apprise would send one of 7,800 characters.
_REAL_LIMITS = {"ntfy": 4000}
# These show Markdown even in what Apprise sends as plain text.
_MARKDOWN_SERVICES = frozenset({"Discord", "Guilded", "Fluxer", "Mattermost", "Zulip"})
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#$]|^[-+]", re.MULTILINE)
_MARKDOWN_IN_ADDRESS = re.compile(r"[\\`*|\[\]<>()]")
_ADDRESS_LINE = re.compile(r"https?://\S+")
_ROOM_FOR_TITLE = 40  # many services count the title as part of the body


class Service:
    def __init__(self, address: str) -> None:
        from apprise import Apprise

        self.id = fingerprint("service", address)[:12]
        self._apprise = Apprise()
        with _unlogged():
            if not self._apprise.add(address):
                raise FiexError("`notify` is not an address that Apprise knows, such as ntfy://my-topic")
        self._plugin: Any = self._apprise[0]
        self._format = self._plugin.resolve_format("text")
        name = str(self._plugin.service_name)
        self._most_characters = min(self._plugin.body_maxlen, _REAL_LIMITS.get(name, 1 << 30))
        self._most_characters -= min(_ROOM_FOR_TITLE, self._most_characters // 6)
        self._counts_bytes = name in _REAL_LIMITS
        self._is_markdown = name in _MARKDOWN_SERVICES and self._format == "text"
        lines = self._plugin.body_max_line_count
        self._most_lines = lines and max(1, lines - (self._plugin.title_maxlen <= 0))

    def body(self, entries: Sequence[str]) -> str:
        """A service that counts lines gets one line an entry."""
        entries = list(map(_without_markdown, entries)) if self._is_markdown else entries
        if self._most_lines:
            return "\n".join(entry.replace("\n", ", ") for entry in entries)
        return "\n\n".join(entries)

    def fits(self, entries: Sequence[str]) -> bool:
        from apprise.conversion import convert_between

        if self._most_lines and len(entries) > self._most_lines:
            return False
        sent = convert_between("text", self._format, self.body(entries))
        # ntfy's limits are in bytes, both of the message and of the JSON that carries it.
        return len(json.dumps(sent) if self._counts_bytes else sent) <= self._most_characters

    def shortened(self, entry: str) -> str:
        """An entry that fits a message of its own. The title is cut first, so that the prices stay."""
        head, *rest = entry.split("\n")
        while not self.fits([entry := "\n".join([head, *rest])]) and len(entry) > 1:
            if len(head) > 40 or not rest:
                head = head[: len(head) * 4 // 5 - 1] + "…"
            else:
                rest.pop()
        return entry

    def send(self, title: str, entries: Sequence[str]) -> None:
        with _unlogged():
            if not self._apprise.notify(
                self.body(entries), title, body_format="text", interpret_escapes=False
            ):
                raise FiexError("the message could not be delivered")


def services_of(notify: str) -> list[Service]:
    """Apprise lets one text hold several addresses. Each succeeds or fails alone."""
    try:
        from apprise.utils.parse import parse_urls
    except ImportError:
        raise FiexError("alerts need the notify extra: pip install 'fiex[notify]'") from None
    address = secrets.expand(notify)
    return [Service(each) for each in parse_urls(address) or [address]]


def _without_markdown(entry: str) -> str:
    r"""
    >>> print(_without_markdown("New: [TV](x) *4K*\nhttps://shop.example/a_b(1)"))
    New: \[TV\](x) \*4K\*
    https://shop.example/a_b%281%29
    """
    return "\n".join(
        _MARKDOWN_IN_ADDRESS.sub(lambda found: f"%{ord(found[0]):02X}", line)
        if _ADDRESS_LINE.fullmatch(line)
        else _MARKDOWN.sub(r"\\\g<0>", line)
        for line in entry.split("\n")
    )


@contextmanager
def _unlogged() -> Iterator[None]:
    """Apprise and the libraries under it log addresses."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)
