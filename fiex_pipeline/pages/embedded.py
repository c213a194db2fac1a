"""The data in a page: its JSON, however it is packed, in scripts and attributes or as the page itself."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from fiex_pipeline.model.page import PageText
from fiex_pipeline.model.source import PageError
from fiex_pipeline.pages.jsonld import is_json_ld
from fiex_pipeline.pages.literals import MAX_CODE_CHARACTERS, literals_in
from fiex_pipeline.pages.packings import flight_rows, from_index_array, is_index_array, link_references, slots
from fiex_pipeline.sources.urls import unescape

MAX_CHARACTERS = 50_000_000  # of one script or response
MAX_NESTED_STRINGS = 3

_FLIGHT_CHUNK = re.compile(r"\s*\(?self\.__next_f\b")
_FLIGHT_RESPONSE = re.compile(r'[0-9a-f]{1,8}:(?:["\[{]|[A-Z]+\[)')
_JSON_ATTRIBUTE = re.compile(r"[ \n\t]*+(?:[{\[]|%7B|%5B).{20}", re.DOTALL)
_ANGULAR_ESCAPES = {"&q;": '"', "&s;": "'", "&l;": "<", "&g;": ">", "&a;": "&"}
_PRICE_KEY = re.compile(r'(?i)price\w*"\s*:')
_MOST_WRAPPING = 30  # values beside the markup
_SHORTEST = 20  # characters that can hold a name and a price


class Document(NamedTuple):
    name: str  # of its variable, attribute or script
    value: Any


def check_response(text: str) -> None:
    """Refuse JSON of which only a part could be read: the offers after that part would seem to be gone."""
    if len(text) > MAX_CHARACTERS:
        raise PageError(f"its JSON has more than {MAX_CHARACTERS:,} characters")
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except RecursionError:
        raise PageError("its JSON nests too deeply") from None
    except ValueError as error:
        if "truncated" in str(error) and text.strip():
            raise PageError("truncated: its JSON breaks off before the end") from None
        if len(text) > MAX_CODE_CHARACTERS:
            raise PageError(
                f"it is not plain JSON, and has more than {MAX_CODE_CHARACTERS:,} characters"
            ) from None


def markup_in(response: str) -> str | None:
    """The HTML that a response only wraps, as the answer to "load more" often does: {"html": "<li>..."}."""
    if response.count("href=") < 2:
        return None
    try:
        values = [held for _, _, held in islice(slots(msgspec.json.decode(response)), _MOST_WRAPPING + 1)]
    except (ValueError, RecursionError):
        return None
    pieces = [held for held in values if type(held) is str and held.lstrip().startswith("<")]
    is_wrapper = len(values) <= _MOST_WRAPPING and 2 * sum(map(len, pieces)) > len(response)
    return "".join(pieces) if is_wrapper and not _PRICE_KEY.search(response) else None


def read_documents(page: PageText, is_wanted: Callable[[str], bool]) -> list[Document]:
    """`is_wanted` is a quick test of a text, which saves decoding it. JSON-LD has a reader of its own."""
    documents, chunks = [Document("", page.feed)] if page.feed else [], []
    for script in page.scripts:
        text = script.text
        if not _SHORTEST < len(text) <= MAX_CHARACTERS or is_json_ld(script):
            continue
        if _FLIGHT_CHUNK.match(text):
            chunks.append(text)
        elif not page.elements or is_wanted(text):
            name = script.attributes.get("id", "")
            documents += [Document(own or name, value) for own, value in _decoded(text, 0)]
    if chunks and sum(map(len, chunks)) <= MAX_CHARACTERS and any(map(is_wanted, chunks)):
        documents += [Document("flight", value) for _, value in _flight("".join(map(_chunk_text, chunks)))]
    for name, text in _attributes(page, is_wanted):
        documents += [Document(name, value) for _, value in _decoded(text, 0)]
    return documents


def _attributes(page: PageText, is_wanted: Callable[[str], bool]) -> list[tuple[str, str]]:
    marked = list(filter(None, map(attrgetter("attributes"), chain(page.elements, page.empty_elements))))
    values = chain.from_iterable(map(dict.values, marked))
    # A page has many thousands, and the first character rules out nearly all.
    texts = {text for text in values if text and text[0] in "{[% \n\t" and _JSON_ATTRIBUTE.match(text)}
    if not is_wanted("\0".join(texts)):
        return []
    wanted = {text for text in texts if len(text) <= MAX_CHARACTERS and is_wanted(text)}
    return [(name, text) for found in marked for name, text in found.items() if text in wanted]


def _chunk_text(script: str) -> str:
    start = script.find('[1,"')
    try:
        return str(msgspec.json.decode(script[start : script.rfind("]") + 1])[1]) if start >= 0 else ""
    except (ValueError, RecursionError):
        return ""


def _flight(stream: str) -> list[tuple[str, Any]]:
    needs = _needs(stream)
    return [
        ("flight", _unpacked(row, needs, 0)) for row in flight_rows(stream) if isinstance(row, dict | list)
    ]


def _decoded(text: str, nesting: int) -> Iterator[tuple[str, Any]]:
    text = _unescaped(text.strip())
    if _FLIGHT_RESPONSE.match(text):
        yield from _flight(text)
        return
    try:
        found = [("", msgspec.json.decode(text))]
    except (ValueError, RecursionError):
        found = list(literals_in(text)) if len(text) <= MAX_CODE_CHARACTERS else []
    needs = _needs(text)
    for name, value in found:
        if not isinstance(value, str):
            yield name, _unpacked(value, needs, nesting)
        elif nesting < MAX_NESTED_STRINGS:
            yield from ((name, inner) for _, inner in _decoded(value, nesting + 1))


def _unescaped(text: str) -> str:
    if text.startswith(("%7B", "%5B")):
        return unescape(text)
    if text.startswith(("{&q;", "[{&q;")):
        for escape, character in _ANGULAR_ESCAPES.items():
            text = text.replace(escape, character)
    return html.unescape(text) if text.startswith(("{&quot;", "[{&quot;", "{&#")) else text


class _Needs(NamedTuple):
    """A pass over the values is made only if their text shows a need for it."""

    decoding_strings: bool
    linking: bool


def _needs(text: str) -> _Needs:
    return _Needs("JSON.parse(" in text or '{\\"' in text, "__ref" in text or '"generated"' in text)


def _unpacked(value: Any, needs: _Needs, nesting: int) -> Any:
    if is_index_array(value):
        value = from_index_array(value)
    elif isinstance(value, dict) and isinstance(value.get("nodes"), list):  # SvelteKit's data response
        for node in value["nodes"]:
            if isinstance(node, dict) and is_index_array(node.get("data")):
                node["data"] = from_index_array(node["data"])
    if nesting < MAX_NESTED_STRINGS and needs.decoding_strings:
        for holder, key, held in slots(value):
            if type(held) is str and len(held) > _SHORTEST and held.startswith(('{"', '[{"')):
                holder[key] = next((inner for _, inner in _decoded(held, nesting + 1)), None)
    if needs.linking:
        link_references(value)
    return value
