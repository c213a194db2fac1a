"""Write offers to a stream one at a time, so that any number fit in memory."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

from fiex_pipeline.formats.rows import (
    EXPORTED_FIELDS,
    FIELDS,
    json_text,
    offer_row,
    printable,
    spreadsheet_text,
)
from fiex_pipeline.model.offer import Offer

_RECORD_KEYS = ("collection", "page", "position")
# Latin letters only: XML parsers disagree on which other scripts a name may use.
_XML_NAME = re.compile(r"(?![Xx][Mm][Ll])[A-Za-zÀ-ÖØ-öø-ÿ_][A-Za-zÀ-ÖØ-öø-ÿ0-9_.-]*")
_OWN_TAGS = frozenset({*EXPORTED_FIELDS, "records", "record", "value"})
_XML_SPECIAL = re.compile('[&<>"\t\n\r\u2028\u2029]')  # line ends too: a record stays on its line
_XML_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def write_offers(
    offers: Iterable[Offer], stream: TextIO, format: str, fields: Sequence[str] = FIELDS
) -> None:
    """Write the offers as "jsonl", "csv" or "xml". The stream should encode as UTF-8."""
    _WRITERS[format](offers, stream, fields)


def _write_jsonl(offers: Iterable[Offer], stream: TextIO, fields: Sequence[str]) -> None:
    stream.writelines(f"{json_text(offer_row(offer, fields))}\n" for offer in offers)


def _write_csv(offers: Iterable[Offer], stream: TextIO, fields: Sequence[str]) -> None:
    writer = csv.writer(stream)
    writer.writerow(fields)
    writer.writerows([_csv_cell(value) for value in offer_row(offer, fields).values()] for offer in offers)


def _csv_cell(value: object) -> str:
    if value is None:
        return ""
    return spreadsheet_text(value) if isinstance(value, str) else json_text(value)


def _write_xml(offers: Iterable[Offer], stream: TextIO, fields: Sequence[str]) -> None:
    stream.write('<?xml version="1.0" encoding="UTF-8"?>\n<records>\n')
    stream.writelines(f"{_xml_record(offer, fields)}\n" for offer in offers)
    stream.write("</records>\n")


def _xml_record(offer: Offer, fields: Sequence[str]) -> str:
    row = offer_row(offer, fields)
    keys = " ".join(f'{name}="{_xml_text(row[name])}"' for name in _RECORD_KEYS)
    tags = (
        f"<{name}>{_xml_text(item)}</{name}>"
        for name, value in row.items()
        if name not in (*_RECORD_KEYS, "values", "specs") and value is not None
        for item in (value if isinstance(value, tuple) else [value])
    )
    values = (_xml_value(value.attribute, value.text) for value in offer.spans)
    return f"<record {keys}>{''.join(tags)}{''.join(values)}</record>"


def _xml_value(attribute: str, text: str) -> str:
    if attribute not in _OWN_TAGS and _XML_NAME.fullmatch(attribute):
        return f"<{attribute}>{_xml_text(text)}</{attribute}>"
    return f'<value attribute="{_xml_text(attribute)}">{_xml_text(text)}</value>'


def _xml_text(value: object) -> str:
    if not isinstance(value, str):
        return json_text(value)
    return _XML_SPECIAL.sub(
        lambda match: _XML_ENTITIES.get(match[0], f"&#{ord(match[0])};"), printable(value)
    )


_WRITERS: dict[str, Callable[[Iterable[Offer], TextIO, Sequence[str]], None]] = {
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "xml": _write_xml,
}
