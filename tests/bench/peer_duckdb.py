"""A workload as one SQL statement."""

from pathlib import Path

import duckdb

from tests.bench.variants import Schemas
from tests.bench.workloads import Input, Kind, Schema, Table, Type, Workload, is_json, is_parquet

NAME = "DuckDB"
VERSION: str = duckdb.__version__
# Without statistics the optimizer may hash the larger file. As written, each join hashes its right side.
PLANS = ["optimized", "as written"]

_TYPES = {Type.INT: "BIGINT", Type.DOUBLE: "DOUBLE", Type.TEXT: "VARCHAR"}
_JOINS = {"inner": "JOIN", "left": "LEFT JOIN", "right": "RIGHT JOIN", "outer": "FULL JOIN"}


def _type(name: str, kind: Kind) -> str:
    if isinstance(kind, list):
        return f"{_type(name, kind[0])}[]"
    if not isinstance(kind, Type):
        return f"STRUCT({', '.join(f'{part} {_type(part, inner)}' for part, inner in kind.items())})"
    return f"{name}_values" if kind is Type.CATEGORY else _TYPES[kind]


def _quoting(has_quotes: bool) -> str:
    return "'\"'" if has_quotes else "''"


def scan(file: Path, schema: Schema, *, has_quotes: bool, null_text: str | None = None) -> str:
    columns = {name: _type(name, kind) for name, kind in schema.items()}
    if is_parquet(file):
        casts = ", ".join(f"{name}::{kind} AS {name}" for name, kind in columns.items())
        return f"(SELECT {casts} FROM read_parquet('{file}'))"
    if is_json(file):
        return f"read_json('{file}', format='newline_delimited', columns={columns})"
    quote = _quoting(has_quotes)
    dialect = f"auto_detect=false, header=true, quote={quote}, escape={quote}"
    if null_text:
        dialect += f", nullstr={['', null_text]}"
    return f"read_csv('{file}', {dialect}, columns={columns})"


def _enums(table: Table, schema: Schema) -> list[str]:
    source = scan(table.file, table.schema, has_quotes=table.has_quotes)
    names = [name for name, kind in schema.items() if kind is Type.CATEGORY]
    return [f"CREATE TYPE {name}_values AS ENUM (SELECT DISTINCT {name} FROM {source})" for name in names]


def _refined(source: str, part: Input | Workload) -> str:
    if not part.where and not part.computed:
        return source
    added = "".join(f", {text} AS {name}" for name, text in part.computed.items())
    return f"(SELECT *{added} FROM {source} WHERE {part.where or 'true'})"


def _query(workload: Workload, schemas: Schemas) -> str:
    fields = [
        f'{side.table.name}."{old}" AS "{new}"'
        for side in workload.inputs
        for new, old in side.fields.items()
    ]
    query = f"SELECT {', '.join(fields)}"
    for side, schema in zip(workload.inputs, schemas, strict=True):
        table = side.table
        rows = scan(table.file, schema, has_quotes=table.has_quotes, null_text=table.null_text)
        source = f"{_refined(rows, side)} AS {table.name}"
        links = " AND ".join(
            f'{workload.link_of(side)}."{left}" = {table.name}."{right}"' for left, right in side.keys.items()
        )
        query += f" {_JOINS[workload.kind]} {source} ON {links}" if links else f" FROM {source}"
    made = {name: f"sum({name})" for name in workload.sums}
    if workload.explode:
        made[workload.explode] = f"unnest({workload.explode})"
    outputs = [f"{made[name]} AS {name}" if name in made else f'"{name}"' for name in workload.output_schema]
    grouping = " GROUP BY ALL" if workload.sums else ""
    return f"SELECT {', '.join(outputs)} FROM {_refined(f'({query})', workload)}{grouping}"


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
