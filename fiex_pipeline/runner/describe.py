"""A stage's table as the Dagster UI shows it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from fiex_pipeline.formats.rows import plain_amount
from fiex_pipeline.runner.context import RunContext
from fiex_pipeline.runner.stage import Stage
from fiex_pipeline.store.preview import columns_by_table, count_and_first_rows

PREVIEW_ROWS = 10
PREVIEW_CHARACTERS = 120


class Column(NamedTuple):
    name: str
    type: str
    comment: str | None


class TablePreview(NamedTuple):
    row_count: int
    columns: list[Column]
    preview: list[dict[str, str]]
    version: str


def describe(context: RunContext, stages: Iterable[Stage]) -> dict[str, TablePreview]:
    """By stage."""
    columns = columns_by_table(context.draft.reader)
    return {
        stage.name: _describe(
            context, stage, [Column(*row) for row in columns.get(stage.table or stage.name, ())]
        )
        for stage in stages
    }


def _describe(context: RunContext, stage: Stage, columns: list[Column]) -> TablePreview:
    connection, table = context.draft.reader, stage.table or stage.name
    if not columns:  # a stage that makes files has no table
        return TablePreview(0, [], [], stage.version(context))
    shown = [column.name for column in columns]
    if stage.preview and set(stage.preview) <= set(shown):  # a user's own table may have taken the name
        shown = list(stage.preview)
    count, preview = count_and_first_rows(connection, table, shown, PREVIEW_ROWS)
    return TablePreview(
        count,
        columns,
        [dict(zip(shown, map(_cell, row), strict=True)) for row in preview],
        stage.version(context),
    )


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = " · ".join(map(str, value))
    elif isinstance(value, Decimal):
        value = plain_amount(value)
    elif isinstance(value, float):
        value = f"{round(value, 3):g}"
    return "" if value is None else str(value)[:PREVIEW_CHARACTERS]
