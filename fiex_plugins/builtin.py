"""What FIEX brings along, registered as any plugin's would be."""

import re
from collections.abc import Iterator
from pathlib import Path

from fiex_plugins import rules
from fiex_plugins.hooks import hookimpl
from fiex_plugins.pack import Matcher, Normaliser, RecordStartRule

# Found by its place, not by an import, which a user's own ./kb_packs could shadow.
BUILT_IN_FOLDER = Path(__file__).resolve().parent.parent / "kb_packs"

_CODE = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*")
_LETTERS_OR_DIGITS = re.compile(r"[A-Za-z]+|[0-9]+")
_QUANTITIES = re.compile(r"(?:[0-9]+[A-Za-z]+-?)+")


def part_number(title: str) -> Iterator[tuple[int, int]]:
    """Codes in which letters and digits take turns. Glued quantities such as 8GB256GB are not codes.

    >>> list(part_number("Washer WD11A4453BX 11kg 8GB256GB"))
    [(7, 18)]
    """
    for code in _CODE.finditer(title):
        runs = _LETTERS_OR_DIGITS.findall(code[0])
        mixed = len(runs) >= 3 and len({run.isdigit() for run in runs}) == 2
        if mixed and len(code[0]) >= 5 and not _QUANTITIES.fullmatch(code[0]):
            yield code.span()


def upper_case(value: str) -> str:
    """One spelling for codes.

    >>> upper_case("Wd11a  4453")
    'WD11A 4453'
    """
    return " ".join(value.upper().split())


@hookimpl
def register_packs() -> list[Path]:
    return sorted(file.parent for file in BUILT_IN_FOLDER.glob("*/pack.yaml"))


@hookimpl
def register_record_start_rules() -> dict[str, RecordStartRule]:
    return {"type_or_brand": rules.type_or_brand, "label_cycle": rules.label_cycle}


@hookimpl
def register_matchers() -> dict[str, Matcher]:
    return {"part_number": part_number}


@hookimpl
def register_normalisers() -> dict[str, Normaliser]:
    return {"upper_case": upper_case}
