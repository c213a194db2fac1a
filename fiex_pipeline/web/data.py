"""The text that static/data.js reads: a line each for the summary, the offers and every history."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from fiex_pipeline.model.offer import UNSURE_BELOW, Offer
from fiex_pipeline.store.overview import OverviewDetails, Summary
from fiex_pipeline.store.overview.history import CHANGES_OF_A_KIND
from fiex_pipeline.store.overview.reading import Columns
from fiex_pipeline.web.health import collections_health, explain_command, judge
from fiex_plugins.builtin import BUILT_IN_FOLDER
from fiex_plugins.files import read_yaml

_Spec = tuple[str, Any]


def data_text(summary: Summary, details: OverviewDetails | None, db: Path) -> str:
    """Without the details it is the summary's line alone."""
    lines = [_summary_fields(summary, db), *([_detail_fields(details)] if details else [])]
    return "\n".join(
        [*(msgspec.json.encode(line).decode() for line in lines), *(details.histories if details else ())]
    )


def _summary_fields(summary: Summary, db: Path) -> dict[str, object]:
    collections = collections_health(summary)
    return {
        "database": db.name,
        "offers": summary.offers,
        "newest": max(filter(None, (each["newest_price"] for each in summary.collections)), default=None),
        "health": judge(collections, summary.watches),
        "collections": collections,
        "watches": summary.watches,
        "changes": _table(summary.changes),
        "my_catalogue": summary.my_catalogue,
        "my_products": _table(summary.my_products),
        "my_rivals": _table(summary.my_rivals),
        "price_index": summary.price_index,
        "unsure_below": UNSURE_BELOW,
        "changes_of_a_kind": CHANGES_OF_A_KIND,
    }


def _detail_fields(details: OverviewDetails) -> dict[str, object]:
    specs, spec_numbers, specs_by_pack = _numbered_specs(details.offers)
    pages = details.pages
    commands = [
        path and explain_command(path, page) for path, page in zip(pages["path"], pages["page"], strict=True)
    ]
    return {
        "offers": _table({**_without(details.offers, "specs"), "spec_numbers": spec_numbers}),
        "pages": _table({**_without(pages, "path"), "explain": commands}),
        "products": _table(details.products),
        "bests": _table(details.bests),
        "former_offers": _table(details.former_offers),
        "specs": specs,
        "packs": {name: {"label": _label(name), "specs": sorted(its)} for name, its in specs_by_pack.items()},
        "medians": details.medians,
        "rates": details.rates,
    }


def offer_fields(offer: Offer) -> dict[str, object]:
    """What the front end shows of an offer that is in no database."""
    names = ("position", "title", "variant", "price", "currency", "in_stock", "url", "image", "confidence")
    return {name: getattr(offer, name) for name in names} | {"sign": offer.currency_raw}


def _label(pack: str) -> str | None:
    """A built-in pack's description begins with its category's name, such as "Laptops"."""
    file = BUILT_IN_FOLDER / pack / "pack.yaml"
    if pack == "generic" or not file.is_file():
        return "Other" if pack == "generic" else None
    return msgspec.convert(read_yaml(file), dict[str, Any]).get("description", "").partition(",")[0] or None


def _without(columns: Columns, name: str) -> Columns:
    return {key: values for key, values in columns.items() if key != name}


def _table(columns: Columns) -> dict[str, object]:
    length = len(next(iter(columns.values())))
    packed = {
        name: _addresses(values) if name in ("url", "image") else _column(values)
        for name, values in columns.items()
    }
    return {"length": length, "columns": packed}


def _addresses(urls: Sequence[str | None]) -> Mapping[str, object]:
    """A store's addresses begin alike, so their first parts make a column of their own.

    >>> _addresses(["https://shop.example/p/1", None])
    {'values': ['/p/1', None], 'prefixes': {'values': ['https://shop.example', None]}}
    """
    cuts = [max(0, url.find("/", len("https://"))) if url else 0 for url in urls]
    return {
        "values": [url and url[cut:] for url, cut in zip(urls, cuts, strict=True)],
        "prefixes": _column([url and url[:cut] for url, cut in zip(urls, cuts, strict=True)]),
    }


def _column(values: Sequence[Any]) -> Mapping[str, object]:
    """Values that repeat much are written once, with a code for each row.

    >>> _column(["GBP", "GBP", None, "GBP", "GBP"])
    {'values': ['GBP', None], 'codes': [0, 0, 1, 0, 0]}
    """
    has_lists = list in set(map(type, values))
    keys = [value if value is None else tuple(value) for value in values] if has_lists else values
    codes = {value: code for code, value in enumerate(dict.fromkeys(keys))}
    if 2 * len(codes) > len(keys):
        return {"values": values}
    return {"values": list(codes), "codes": list(map(codes.__getitem__, keys))}


def _numbered_specs(offers: Columns) -> tuple[list[_Spec], list[tuple[int, ...]], dict[str, set[str]]]:
    """The distinct names and values, their numbers in each offer, and the names in each pack's offers."""
    numbers: dict[_Spec, int] = {}
    numbered: dict[str, tuple[int, ...]] = {}
    by_pack = defaultdict[str, set[str]](set)
    for pack, text in dict.fromkeys(zip(offers["pack"], offers["specs"], strict=True)):
        specs = msgspec.json.decode(text)
        numbered[text] = tuple(numbers.setdefault(spec, len(numbers)) for spec in specs.items())
        by_pack[pack].update(specs)
    return list(numbers), [numbered[text] for text in offers["specs"]], by_pack
