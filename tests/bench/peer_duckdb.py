"""A workload as one SQL statement."""

from pathlib import Path

import duckdb

from tests.bench.variants import Schemas
from tests.bench.workloads import Schema, Table, Type, Workload, is_json, is_parquet

NAME = "DuckDB"
VERSION: str = duckdb.__version__
# Without statistics the optimizer may hash the larger file. As written, each join hashes its right side.
PLANS = ["optimized", "as written"]

_TYPES = {Type.INT: "BIGINT", Type.DOUBLE: "DOUBLE", Type.TEXT: "VARCHAR", Type.TEXTS: "VARCHAR[]"}
_JOINS = {"inner": "JOIN", "left": "LEFT JOIN", "outer": "FULL JOIN"}


def _quoting(has_quotes: bool) -> str:
    return "'\"'" if has_quotes else "''"


def scan(file: Path, schema: Schema, *, has_quotes: bool) -> str:
    columns = {
        name: f"{name}_values" if kind is Type.CATEGORY else _TYPES[kind] for name, kind in schema.items()
    }
    if is_parquet(file):
        casts = ", ".join(f"{name}::{kind} AS {name}" for name, kind in columns.items())
        return f"(SELECT {casts} FROM read_parquet('{file}'))"
    if is_json(file):
        return f"read_json('{file}', format='newline_delimited', columns={columns})"
    quote = _quoting(has_quotes)
    dialect = f"auto_detect=false, header=true, quote={quote}, escape={quote}"
    return f"read_csv('{file}', {dialect}, columns={columns})"


def _enums(table: Table, schema: Schema) -> list[str]:
    source = scan(table.file, table.schema, has_quotes=table.has_quotes)
    names = [name for name, kind in schema.items() if kind is Type.CATEGORY]
    return [f"CREATE TYPE {name}_values AS ENUM (SELECT DISTINCT {name} FROM {source})" for name in names]


def _query(workload: Workload, schemas: Schemas) -> str:
    first = workload.inputs[0].table.name
    fields = [
        f"{side.table.name}.{old} AS {new}" for side in workload.inputs for new, old in side.fields.items()
    ]
    query = f"SELECT {', '.join(fields)}"
    for side, schema in zip(workload.inputs, schemas, strict=True):
        table = side.table
        source = f"{scan(table.file, schema, has_quotes=table.has_quotes)} AS {table.name}"
        links = " AND ".join(f"{first}.{left} = {table.name}.{right}" for left, right in side.keys.items())
        query += f" {_JOINS[workload.kind]} {source} ON {links}" if links else f" FROM {source}"
    if workload.keep:
        query += f" WHERE {first}.{workload.keep[0]} = '{workload.keep[1]}'"
    made = {name: f"sum({name})" for name in workload.sums} | workload.computed
    if workload.explode:
        made[workload.explode] = f"unnest({workload.explode})"
    outputs = [f"{made[name]} AS {name}" if name in made else name for name in workload.output_schema]
    return f"SELECT {', '.join(outputs)} FROM ({query}){' GROUP BY ALL' if workload.sums else ''}"


def start(plan: str) -> None:
    duckdb.execute("SET preserve_insertion_order = false; SET enable_progress_bar = false")
    if plan == "as written":
        duckdb.execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")


def run(workload: Workload, schemas: Schemas, _plan: str) -> None:
    for side, schema in zip(workload.inputs, schemas, strict=True):
        for statement in _enums(side.table, schema):
            duckdb.execute(statement)
    options = "FORMAT json" if is_json(workload.output) else f"HEADER, QUOTE {_quoting(workload.has_quotes)}"
    if is_parquet(workload.output):
        options = "FORMAT parquet, COMPRESSION snappy"
    duckdb.execute(f"COPY ({_query(workload, schemas)}) TO '{workload.output}' ({options})")
