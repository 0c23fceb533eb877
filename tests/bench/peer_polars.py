"""A workload as one lazy query."""

import polars as pl

from tests.bench.variants import Schemas
from tests.bench.workloads import Schema, Table, Type, Workload, is_json, is_parquet

NAME = "Polars"
VERSION: str = pl.__version__
PLANS = ["streaming", "streaming as written", "in-memory"]

_TYPES = {
    Type.INT: pl.Int64,
    Type.DOUBLE: pl.Float64,
    Type.TEXT: pl.String,
    Type.CATEGORY: pl.Categorical,
    Type.TEXTS: pl.List(pl.String),
}


def _scan(table: Table, schema: Schema) -> pl.LazyFrame:
    types = {name: _TYPES[kind] for name, kind in schema.items()}
    if is_parquet(table.file):
        frame = pl.scan_parquet(table.file).cast(types)
    elif is_json(table.file):
        frame = pl.scan_ndjson(table.file, schema=types)
    else:
        frame = pl.scan_csv(table.file, schema=types, quote_char='"' if table.has_quotes else None)
    return frame.rename({name: f"{table.name}.{name}" for name in schema})


def _query(workload: Workload, schemas: Schemas, plan: str) -> pl.LazyFrame:
    first = workload.inputs[0].table
    query = _scan(first, schemas[0])
    if workload.keep:
        query = query.filter(pl.col(f"{first.name}.{workload.keep[0]}") == workload.keep[1])
    for side, schema in zip(workload.inputs[1:], schemas[1:], strict=True):
        query = query.join(
            _scan(side.table, schema),
            how="full" if workload.kind == "outer" else workload.kind,
            left_on=[f"{first.name}.{name}" for name in side.keys],
            right_on=[f"{side.table.name}.{name}" for name in side.keys.values()],
            maintain_order="none",
            build_side="force_right" if plan == "streaming as written" else "auto",
        )
    fields = {new: f"{side.table.name}.{old}" for side in workload.inputs for new, old in side.fields.items()}
    query = query.select(**fields)
    if workload.computed:
        query = query.with_columns(**{name: pl.sql_expr(text) for name, text in workload.computed.items()})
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
