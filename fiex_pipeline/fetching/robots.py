"""robots.txt, as RFC 9309 has it. Scrapy's own middleware allows everything where the file cannot be read."""

import re
from dataclasses import dataclass

from protego import Protego

TOKEN = "fiex"
_MAX_BYTES = 500 * 1024  # the least that the standard lets a crawler read
_USER_AGENT_LINE = re.compile(r"^[ \t]*user[- ]?agent[ \t]*:?[ \t]*(\*(?!\w)|[\w-]*).*", re.I | re.M)


@dataclass(frozen=True)
class Robots:
    """One origin's rules for FIEX.

    >>> robots = Robots.parse(b"User-agent: fi\\nDisallow: /\\n\\nUser-agent: FIEX/1.0\\nDisallow: /cart")
    >>> robots.allows("https://shop.example/tv"), robots.allows("https://shop.example/cart")
    (True, False)
    """

    rules: Protego
    problem: str | None = None  # why the file could not be read, which disallows everything

    @classmethod
    def parse(cls, content: bytes) -> "Robots":
        text = "\n".join(content[:_MAX_BYTES].decode("utf-8-sig", errors="replace").splitlines())
        return cls(Protego.parse(_USER_AGENT_LINE.sub(_exact_agent, text)))

    @classmethod
    def unreadable(cls, problem: str) -> "Robots":
        return cls(Protego.parse("User-agent: *\nDisallow: /"), problem)

    def allows(self, url: str) -> bool:
        return self.rules.can_fetch(url, TOKEN)

    @property
    def crawl_delay(self) -> float:
        return self.rules.crawl_delay(TOKEN) or 0


def _exact_agent(line: re.Match[str]) -> str:
    """Protego would take any beginning of our name for our name."""
    agent = line[1].lower()
    return f"User-agent: {agent if agent in ('*', TOKEN) else 'another'}"
