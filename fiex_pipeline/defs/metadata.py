"""What the UI shows of each materialisation."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import dagster as dg

from fiex_pipeline.formats.rows import printable
from fiex_pipeline.model.run import CollectionSummary, RunSummary
from fiex_pipeline.runner.run import RunOutcome
from fiex_pipeline.runner.stages.metrics import METRICS
from fiex_pipeline.store.rows import SnapshotKey

MOST_COLLECTIONS_SHOWN = 40

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_ROW_HEIGHT, _LABEL_WIDTH, _BAR_WIDTH = 24, 240, 380


def materialised(key: dg.AssetKey, stage: str, outcome: RunOutcome) -> dg.MaterializeResult[None]:
    """The data version lets Dagster mark the assets downstream as out of date."""
    table = outcome.tables[stage]
    metadata: dict[str, Any] = {"redone": outcome.redone[stage], **staleness(outcome.stale.get(stage, set()))}
    if stage == METRICS.name:
        metadata |= summary_metadata(outcome.summary)
    if table.columns:
        columns = [dg.TableColumn(column.name, column.type, column.comment) for column in table.columns]
        metadata |= {
            "dagster/row_count": table.row_count,
            "dagster/column_schema": dg.TableSchema(columns),
            "preview": dg.MetadataValue.md(markdown_table(table.preview)),
        }
    return dg.MaterializeResult(asset_key=key, metadata=metadata, data_version=dg.DataVersion(table.version))


def not_fetched(key: dg.AssetKey, job: str) -> dg.MaterializeResult[None]:
    note = f"This run fetched nothing, and read the pages that were saved before. The job {job} fetches."
    return dg.MaterializeResult(asset_key=key, metadata={"redone": 0, "note": note})


def staleness(snapshots: set[SnapshotKey]) -> dict[str, Any]:
    collections = sorted({collection for collection, _ in snapshots})[:MOST_COLLECTIONS_SHOWN]
    named = {"stale_collections": dg.MetadataValue.json(collections)} if snapshots else {}
    return {"stale_snapshots": len(snapshots), **named}


def summary_metadata(summary: RunSummary) -> dict[str, Any]:
    largest = sorted(summary.collections, key=lambda each: -each.offers)[:MOST_COLLECTIONS_SHOWN]
    table = [
        {
            "collection": each.name,
            "pages": f"{each.pages:,}",
            "offers": f"{each.offers:,}",
            "with a price": f"{each.price_share:.0%}",
            "packs": ", ".join(each.packs),
        }
        for each in largest
    ]
    chart = b64encode(_chart(largest).encode()).decode()
    return {
        "offers": sum(each.offers for each in summary.collections),
        "bad_pages": len(summary.bad_pages),
        "table": dg.MetadataValue.md(markdown_table(table)),
        "chart": dg.MetadataValue.md(f"![Offers by collection](data:image/svg+xml;base64,{chart})"),
    }


def markdown_table(rows: Sequence[Mapping[str, str]]) -> str:
    r"""A table whose cells stay text, whatever a page put in them.

    >>> print(markdown_table([{"title": "![TV](x) | 4K"}]))
    | title |
    | --- |
    | \!\[TV\]\(x\) \| 4K |
    """
    if not rows:
        return "No rows."
    lines = [
        list(rows[0]),
        ["---"] * len(rows[0]),
        *([_markdown_text(cell) for cell in row.values()] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _markdown_text(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", printable(" ".join(text.split())))


def _chart(collections: Sequence[CollectionSummary]) -> str:
    """A bar a collection, in SVG. Its pale end is the offers without a price."""
    scale = _BAR_WIDTH / max((each.offers for each in collections if each.offers), default=1)
    marks = ['<text x="12" y="22" font-weight="bold">Offers by collection (pale: without a price)</text>']
    for index, each in enumerate(collections):
        name, width = escape(printable(each.name[-32:])), each.offers * scale
        marks += [
            f'<g transform="translate({_LABEL_WIDTH} {36 + index * _ROW_HEIGHT})">',
            f'<text x="-8" y="13" text-anchor="end">{name}</text>',
            f'<rect width="{width:.1f}" height="17" fill="#c9c5f7"/>',
            f'<rect width="{width * each.price_share:.1f}" height="17" fill="#4f43dd"/>',
            f'<text x="{width + 6:.1f}" y="13">{each.offers:,}</text></g>',
        ]
    size = f'width="{_LABEL_WIDTH + _BAR_WIDTH + 70}" height="{44 + len(collections) * _ROW_HEIGHT}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(marks)}</svg>'
    )
