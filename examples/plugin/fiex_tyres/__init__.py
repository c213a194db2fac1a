"""An example FIEX plugin. It uses all four hooks; yours needs only those that it has a use for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from fiex_plugins import Matcher, Normaliser, Pack, RecordStartRule, Token, hookimpl

# Width in mm, height in percent of the width, and rim in inches: 205/55 R16.
_SIZE = re.compile(r"(?<!\d)(\d{3}) ?/ ?(\d{2}) ?(?:Z?R|[-/ ]) ?(\d{2})(?!\d)", re.IGNORECASE)


def find_sizes(title: str) -> Iterator[tuple[int, int]]:
    """A matcher. Real widths end in 5 and real heights are multiples of 5, which tells a size from a code."""
    for match in _SIZE.finditer(title):
        if int(match[1]) % 10 == 5 and int(match[2]) % 5 == 0:
            yield match.span()


def spell_size(value: str) -> str | None:
    """A normaliser: 205/55r16 and 205/55-16 both become 205/55 R16."""
    match = _SIZE.search(value)
    return "{}/{} R{}".format(*match.groups()) if match else None


def start_at_size(tokens: Sequence[Token], pack: Pack) -> Iterator[int]:
    """A record-start rule. Tyre price lists begin each offer with its size."""
    for index, token in enumerate(tokens):
        if token.label == "size" and (index == 0 or tokens[index - 1].label != "size"):
            yield index


@hookimpl
def register_packs() -> list[Path]:
    return [Path(__file__).parent / "tyre"]


@hookimpl
def register_matchers() -> dict[str, Matcher]:
    return {"tyre_size": find_sizes}


@hookimpl
def register_normalisers() -> dict[str, Normaliser]:
    return {"tyre_size": spell_size}


@hookimpl
def register_record_start_rules() -> dict[str, RecordStartRule]:
    return {"at_tyre_size": start_at_size}
