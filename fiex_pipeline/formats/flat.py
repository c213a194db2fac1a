"""Tables that arithmetic works on: money as floats, and a column a spec."""

import msgspec
import pyarrow as pa

from fiex_pipeline.model.fields import PUBLIC_FIELDS


def flattened(table: pa.Table) -> pa.Table:
    """A spec whose name another column has is called `spec_NAME`.

    An offer's field gives way instead, as it does in the pack's view. It is then called `offer_NAME`.
    """
    columns = {
        name: column.cast(pa.string()).cast(pa.float64()) if pa.types.is_decimal(column.type) else column
        for name, column in zip(table.column_names, table.columns, strict=True)
    }
    specs = _objects(columns["specs"]) if "specs" in columns else None
    if specs is not None:
        del columns["specs"]
        for name in dict.fromkeys(name for one in specs for name in one):
            if name in PUBLIC_FIELDS and name in columns:
                columns[f"offer_{name}"] = columns.pop(name)
            columns[f"spec_{name}" if name in columns else name] = _column([one.get(name) for one in specs])
    return pa.table(columns)


def _objects(column: pa.ChunkedArray) -> list[dict[str, object]] | None:
    """None where a query has given the name `specs` to something else."""
    try:
        return [msgspec.json.decode(text or "{}", type=dict[str, object]) for text in column.to_pylist()]
    except (TypeError, msgspec.DecodeError):
        return None


def _column(values: list[object]) -> pa.Array:
    """Two packs may give one name to a number and to a text."""
    if any(isinstance(value, str) for value in values):
        return pa.array([None if value is None else str(value) for value in values], pa.string())
    return pa.array(values)
