"""The data in a page: its JSON, however it is packed, in scripts and attributes or as the page itself."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec

from fiex_pipeline.model.page import PageText
from fiex_pipeline.pages.jsonld import is_json_ld
from fiex_pipeline.pages.literals import MAX_CODE_CHARACTERS, literals_in
from fiex_pipeline.pages.packings import flight_rows, from_index_array, is_index_array, link_references, slots

MAX_CHARACTERS = 50_000_000  # of one script or response
MAX_NESTED_STRINGS = 3

_FLIGHT_CHUNK = re.compile(r"\s*\(?self\.__next_f\b")
_FLIGHT_RESPONSE = re.compile(r'[0-9a-f]{1,8}:(?:["\[{]|[A-Z]+\[)')
_OPENINGS = ("{", "[{", "[[", "[ ", "[\n", "%7B", "%5B%7B")
_HOLDS_JSON_STRINGS = re.compile(r'"\[?\{\\"')
_ANGULAR_ESCAPES = {"&q;": '"', "&s;": "'", "&l;": "<", "&g;": ">", "&a;": "&"}
_SHORTEST = 20  # characters that can hold a name and a price


class Document(NamedTuple):
    name: str  # of its variable, attribute or script
    value: Any
    element: int = -1  # whose attribute it is


def read_documents(page: PageText, is_wanted: Callable[[str], bool]) -> list[Document]:
    """`is_wanted` is a quick test of a text, which saves decoding it. JSON-LD has a reader of its own."""
    documents, chunks = [], []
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
    for place, name, text in _attributes(page):
        if is_wanted(text):
            documents += [Document(name, value, place) for _, value in _decoded(text, 0)]
    return documents


def _attributes(page: PageText) -> list[tuple[int, str, str]]:
    placed = chain(enumerate(page.elements), ((element.parent, element) for element in page.empty_elements))
    return [
        (place, name, text)
        for place, element in placed
        if element.attributes
        for name, text in element.attributes.items()
        if text[:1] in "{[%" and _SHORTEST < len(text) <= MAX_CHARACTERS and text.startswith(_OPENINGS)
    ]


def _chunk_text(script: str) -> str:
    start = script.find('[1,"')
    try:
        return str(msgspec.json.decode(script[start : script.rfind("]") + 1])[1]) if start >= 0 else ""
    except (ValueError, RecursionError):
        return ""


def _flight(stream: str) -> list[tuple[str, Any]]:
    return [
        ("flight", _unpacked(row, stream, 0)) for row in flight_rows(stream) if isinstance(row, dict | list)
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
    for name, value in found:
        if not isinstance(value, str):
            yield name, _unpacked(value, text, nesting)
        elif nesting < MAX_NESTED_STRINGS:
            yield from ((name, inner) for _, inner in _decoded(value, nesting + 1))


def _unescaped(text: str) -> str:
    if text.startswith(("%7B", "%5B")):
        return unquote(text)
    if text.startswith(("{&q;", "[{&q;")):
        for escape, character in _ANGULAR_ESCAPES.items():
            text = text.replace(escape, character)
    return html.unescape(text) if text.startswith(("{&quot;", "[{&quot;", "{&#")) else text


def _unpacked(value: Any, text: str, nesting: int) -> Any:
    """Each pass over the value is made only if its text shows a need."""
    if is_index_array(value):
        value = from_index_array(value)
    elif isinstance(value, dict) and isinstance(value.get("nodes"), list):  # SvelteKit's data response
        for node in value["nodes"]:
            if isinstance(node, dict) and is_index_array(node.get("data")):
                node["data"] = from_index_array(node["data"])
    if nesting < MAX_NESTED_STRINGS and ("JSON.parse(" in text or _HOLDS_JSON_STRINGS.search(text)):
        for holder, key, held in slots(value):
            if type(held) is str and len(held) > _SHORTEST and held.startswith(('{"', '[{"')):
                holder[key] = next((inner for _, inner in _decoded(held, nesting + 1)), None)
    if "__ref" in text or '"generated"' in text:
        link_references(value)
    return value
