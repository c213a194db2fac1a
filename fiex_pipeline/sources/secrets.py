"""Keeps keys and passwords out of all that FIEX stores or prints.

A secret is the value of a `${VARIABLE}`, the `user:password@` of an address, or a parameter or header
whose name says that it is a credential.
"""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Iterable

from fiex_pipeline.sources import urls
from fiex_plugins.errors import FiexError

MASK = "***"
VARIABLE = re.compile(r"\$\{(\w+)\}")

# A shorter value, such as a branch's number, may well occur in a page by chance, and be a price there.
_SHORTEST_REPLACED_ANYWHERE = 8
# These work on the address as it was written, because a parser would encode the braces of its variables.
_USER_INFO = re.compile(r"(?:(?<=://)|(?<=:/))[^/?#\s]*@")
_PARAMETER = re.compile(r"(?<=[?&;])([^=&;#?\s]+)=([^&#\s]+)")
_CREDENTIAL = re.compile(
    r".*(?:(?:api|app|access|auth|consumer|client|secret|private|subscription|licen[cs]e|ws)key"
    r"|token|secret|password|passwd|signature|credentials?|authorization)|auth|pwd|pass|sig|jwt"
)
_SESSION = re.compile(r"sess|sid$|auth(?!or)|login", re.IGNORECASE)
_CURSOR = re.compile(r"page|next|cursor|continu|scroll")


def is_credential(name: str, value: str) -> bool:
    """
    >>> [is_credential(name, "x") for name in ("X-Api-Key", "access_token", "pageToken", "keywords")]
    [True, True, False, False]
    >>> is_credential("key", "kettle"), is_credential("key", "9f8e7d6c5b")
    (False, True)
    """
    name = re.sub(r"[^a-z]", "", name.lower())
    if name == "key":  # some stores' searches call their words so
        return len(value) >= _SHORTEST_REPLACED_ANYWHERE and not (value.isalpha() and value.islower())
    return bool(_CREDENTIAL.fullmatch(name)) and not _CURSOR.search(name)


def mask(url: str) -> str:
    """An address without its secrets. A variable's name is none.

    >>> mask("https://ann:s3cret@shop.example/api?api_key=abc&token=${TOKEN}&page=2")
    'https://shop.example/api?api_key=***&token=${TOKEN}&page=2'
    """
    return _PARAMETER.sub(
        lambda found: f"{found[1]}={MASK}" if _is_written_out(found[1], found[2]) else found[0],
        _USER_INFO.sub("", url, count=1),
    )


def expand(text: str, encode: Callable[[str], str] = str) -> str:
    """The text with its variables' values. Raises FiexError for one that is not set."""
    if missing := [name for name in VARIABLE.findall(text) if not os.environ.get(name)]:
        raise FiexError(f"the environment variable {missing[0]} is not set")
    return VARIABLE.sub(lambda found: encode(os.environ[found[1]]), text)


def expand_address(url: str) -> str:
    """A value that is already percent-encoded is not encoded twice."""
    return expand(url, lambda value: urls.escape(urls.unescape(value)))


def basic_credentials(url: urls.Url) -> str:
    """An address's user and password, as a header sends them. A page may repeat its request's headers."""
    return b64encode(urls.unescape(f"{url.user}:{url.password}").encode()).decode()


def cookies_in(header: str) -> dict[str, str]:
    pairs = (pair.strip().partition("=") for pair in header.split(";"))
    return {name: value for name, _, value in pairs if name}


def _pairs_in(name: str, value: str) -> Iterable[tuple[str, str]]:
    return cookies_in(value).items() if name.lower() == "cookie" else [(name, value)]


def _is_secret_field(name: str, value: str) -> bool:
    """A session that the user wrote into a cookie or a header signs them in, as a password does."""
    return is_credential(name, value) or bool(_SESSION.search(name))


def _is_written_out(name: str, value: str) -> bool:
    return is_credential(name, value) and not VARIABLE.fullmatch(value)


class Secrets:
    """One watch's secrets. A store may repeat them in its redirects, headers and links.

    >>> secrets = Secrets("https://shop.example/api?api_key=k-12345678")
    >>> secrets.hide('{"next": "/api?page=2&api_key=k-12345678"}')
    '{"next": "/api?page=2&api_key=***"}'
    >>> secrets.reveal("https://shop.example/api?page=2&api_key=***")
    'https://shop.example/api?page=2&api_key=k-12345678'
    """

    def __init__(
        self, address: str, fields: Iterable[tuple[str, str]] = (), proxy: str | None = None
    ) -> None:
        """All are given as written. `fields` are the names and values of headers and cookies."""
        self._address, self._masked = urls.normalise(expand_address(address)), _sent_form(mask(address))
        fields = [pair for name, value in fields for pair in _pairs_in(name, value)]
        written = " ".join([address, proxy or "", *(value for _, value in fields)])
        expand(written)
        masks = {os.environ[name]: f"${{{name}}}" for name in VARIABLE.findall(written)}
        self._revealed = {
            f"${{{name}}}": expand_address(f"${{{name}}}") for name in VARIABLE.findall(address)
        }
        hidden: dict[str, str] = {}
        for name, value in _PARAMETER.findall(address):
            sent = expand_address(value)
            if _is_written_out(name, value):
                masks[urls.unescape(sent)] = MASK
                self._revealed[f"{name}={MASK}"] = f"{name}={sent}"
                hidden[f"{name}={sent}"] = f"{name}={MASK}"
            elif sent != value:
                hidden[f"{name}={sent}"] = f"{name}={value}"
        literals = [value.split()[-1] for name, value in fields if value and _is_secret_field(name, value)]
        for parts in map(urls.parse, (expand_address(address), expand(proxy or ""))):
            if parts.user or parts.password:
                literals += urls.unescape(parts.password or parts.user), basic_credentials(parts)
        masks = dict.fromkeys(literals, MASK) | masks
        # A short value is known only by what stands before it in the address.
        path, masked_path = (url.partition("?")[0] for url in (self._address, self._masked))
        if path != masked_path:
            hidden[path] = masked_path
        patterns = {
            rf"(?:(?<![\w-])|(?<=\\u0026)){re.escape(text)}(?![\w%.-])": replacement
            for text, replacement in hidden.items()
        }
        for value in sorted(masks, key=len, reverse=True):
            if len(value) >= _SHORTEST_REPLACED_ANYWHERE:
                patterns["".join(map(_spellings, value))] = masks[value]
        self._replacements = [replacement.encode() for replacement in patterns.values()]
        self._pattern = re.compile("|".join(map("({})".format, patterns)).encode()) if patterns else None

    def hide(self, text: str) -> str:
        if text == self._address:
            return self._masked
        return self.hide_bytes(text.encode(errors="replace")).decode()

    def hide_bytes(self, content: bytes) -> bytes:
        if not self._pattern:
            return content
        return self._pattern.sub(lambda found: self._replacements[(found.lastindex or 1) - 1], content)

    def reveal(self, url: str) -> str:
        """An address that was read from a masked page, as the store needs it."""
        url = _with_plain_masks(url)
        for masked, sent in self._revealed.items():
            url = url.replace(masked, sent)
        return url


def _spellings(character: str) -> str:
    """A pattern for a character as it may stand in an address, in one inside another, in JSON or in HTML."""
    if character.isascii() and character.isalnum():
        return character
    code, encoded = ord(character), "".join(f"%(?:25)*{byte:02x}" for byte in character.encode())
    named = {"&": "|&amp;", " ": r"|\+"}.get(character, "")
    return rf"(?i:{encoded}|\\u{code:04x}|&#x0*{code:x};|&#0*{code};{named}|\\?{re.escape(character)})"


def _sent_form(masked: str) -> str:
    return _with_plain_masks(urls.normalise(masked))


def _with_plain_masks(url: str) -> str:
    return re.sub(r"\$%7B(\w+)%7D", r"${\1}", url)
