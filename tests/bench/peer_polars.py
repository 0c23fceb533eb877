"""A workload as one lazy query."""

from functools import reduce

import polars as pl

from tests.bench.variants import Schemas
from tests.bench.workloads import Input, Kind, Schema, Type, Workload, is_json, is_parquet

NAME = "Polars"
VERSION: str = pl.__version__
PLANS = ["streaming", "streaming as written", "in-memory"]

_TYPES = {Type.INT: pl.Int64, Type.DOUBLE: pl.Float64, Type.TEXT: pl.String, Type.CATEGORY: pl.Categorical}


def _type(kind: Kind) -> pl.DataType:
    if isinstance(kind, list):
        return pl.List(_type(kind[0]))
    if not isinstance(kind, Type):
        return pl.Struct({name: _type(inner) for name, inner in kind.items()})
    return _TYPES[kind]


def _expression(text: str) -> pl.Expr:
    column, *parts = text.split(".")
    if parts and column.isidentifier():  # Its SQL would take the column for a table.
        return reduce(lambda row, part: row.struct.field(part), parts, pl.col(column))
    return pl.sql_expr(text)


def _refined(frame: pl.LazyFrame, part: Input | Workload) -> pl.LazyFrame:
    if part.where:
        frame = frame.filter(_expression(part.where))
    if part.computed:
        frame = frame.with_columns(**{name: _expression(text) for name, text in part.computed.items()})
    return frame


def _scan(side: Input, schema: Schema) -> pl.LazyFrame:
    table, types = side.table, {name: _type(kind) for name, kind in schema.items()}
    if is_parquet(table.file):
        frame = pl.scan_parquet(table.file).cast(types)
    elif is_json(table.file):
        frame = pl.scan_ndjson(table.file, schema=types)
    else:
        quote = '"' if table.has_quotes else None
        frame = pl.scan_csv(table.file, schema=types, quote_char=quote, null_values=table.null_text)
    return _refined(frame, side).rename({name: f"{table.name}.{name}" for name in side.schema})


def _query(workload: Workload, schemas: Schemas, plan: str) -> pl.LazyFrame:
    query = _scan(workload.inputs[0], schemas[0])
    for side, schema in zip(workload.inputs[1:], schemas[1:], strict=True):
        needs_both_keys = workload.kind == "right" or set(side.keys.values()) & set(side.fields.values())
        query = query.join(
            _scan(side, schema),
            how="full" if workload.kind == "outer" else workload.kind,
            left_on=[f"{workload.link_of(side)}.{name}" for name in side.keys],
            right_on=[f"{side.table.name}.{name}" for name in side.keys.values()],
            coalesce=False if needs_both_keys else None,
            maintain_order="none",
            build_side="force_right" if plan == "streaming as written" else "auto",
        )
    fields = {new: f"{side.table.name}.{old}" for side in workload.inputs for new, old in side.fields.items()}
    query = _refined(query.select(**fields), workload)
    if workload.explode:
        query = query.explode(workload.explode)
    if workload.sums:
        query = query.group_by(workload.group_by).agg(pl.sum(*workload.sums))
    return query.select(*workload.output_schema)


def _engine(plan: str) -> str:
    return plan.split(maxsplit=1)[0]


def start(plan: str) -> None:
    """Starts the thread pools, which Polars does on first use."""
    pl.scan_csv(b"a\n1\n").collect(engine=_engine(plan))


def run(workload: Workload, schemas: Schemas, plan: str) -> None:
    query = _query(workload, schemas, plan)
    if is_parquet(workload.output):
        query.sink_parquet(workload.output, compression="snappy", maintain_order=False, engine=_engine(plan))
    elif is_json(workload.output):
        query.sink_ndjson(workload.output, maintain_order=False, engine=_engine(plan))
    else:
        quoting = "necessary" if workload.has_quotes else "never"
        query.sink_csv(workload.output, quote_style=quoting, maintain_order=False, engine=_engine(plan))
