"""Whether two outputs hold the same values, whatever their row order and their spelling of numbers."""

import json
import math
from dataclasses import dataclass

import duckdb

from tests.bench.peer_duckdb import scan
from tests.bench.workloads import Type, Workload, is_json, is_parquet


@dataclass(frozen=True)
class Digest:
    columns: list[str]
    row_count: int
    checksum: int  # Of all columns but the sums of doubles, whose last digits depend on the order of adding.
    sums: list[float]  # Those columns' values, in the order of their groups.


def _columns(workload: Workload) -> list[str]:
    if is_parquet(workload.output):
        return list(duckdb.read_parquet(str(workload.output)).columns)
    with workload.output.open(encoding="utf-8") as file:
        line = file.readline()
    return list(json.loads(line)) if is_json(workload.output) else line.rstrip("\n").split(",")


def digest(workload: Workload) -> Digest:
    """Of the output that is on disk now."""
    schema = workload.output_schema
    inexact = [name for name in workload.sums if schema[name] is Type.DOUBLE]
    exact = ", ".join(f'"{name}"' for name in schema if name not in inexact)
    # A column that one contender takes for text keeps the input's spelling of null.
    source = scan(workload.output, schema, has_quotes=True, null_text=workload.inputs[0].table.null_text)
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        [(row_count, checksum)] = database.sql(
            f"SELECT count(*), sum(hash({exact})) FROM {source}"
        ).fetchall()
        sums = [
            value
            for name in inexact
            for (value,) in database.sql(f"SELECT {name} FROM {source} ORDER BY {exact}").fetchall()
        ]
    return Digest(_columns(workload), row_count, checksum, sums)


def difference(one: Digest, other: Digest) -> str | None:
    if one.columns != other.columns:
        return f"columns {one.columns} against {other.columns}"
    if one.row_count != other.row_count:
        return f"{one.row_count:,} rows against {other.row_count:,}"
    if one.checksum != other.checksum:
        return "other values in as many rows"
    for a, b in zip(one.sums, other.sums, strict=True):
        if not math.isclose(a, b, rel_tol=1e-9):
            return f"a sum of {a} against {b}"
    return None
