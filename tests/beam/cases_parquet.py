"""Parquet files, read and written."""

import io
from collections.abc import Iterator
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from tests.beam.case import PUBLIC_DATA, Case, Files, pipeline_of, saved, step
from tests.parquet import make_files


def packed(table: pa.Table, **options: object) -> bytes:
    file = io.BytesIO()
    pq.write_table(table, file, **options)
    return file.getvalue()


def copying(name: str, files: Files, **options: object) -> Case:
    read = step("ReadFromParquet", "Rows", **{"path": "in.parquet", **options})
    write = step("WriteToParquet", "Save", "Rows", path="out/rows.parquet")
    return Case(f"parquet: {name}", pipeline_of(read, write, saved("Rows")), files)


def join_by_value() -> Case:
    orders = {
        "at": pa.array([1500, 2000, None], pa.timestamp("ms", "UTC")),
        "id": pa.array([2**60, 2**60, 1], pa.int64()),
        "unit price": [Decimal("1.10"), Decimal("2.25"), None],
    }
    visits = {
        "at": pa.array([1_500_000, 2_000_000], pa.timestamp("us", "UTC")),
        "id": pa.array([2**60, 2**60 + 1], pa.uint64()),
    }
    equalities = [{"o": "at", "v": "at"}, {"o": "id", "v": "id"}]
    inputs = {"o": "Orders", "v": "Visits"}
    pipeline = pipeline_of(
        step("ReadFromParquet", "Orders", path="orders.parquet"),
        step("ReadFromParquet", "Visits", path="visits.parquet"),
        step("Join", "Both", inputs, type="left", equalities=equalities, fields={"v": {"visit": "id"}}),
        step("WriteToParquet", "Save", "Both", path="out/both.parquet"),
    )
    files = {"orders.parquet": packed(pa.table(orders)), "visits.parquet": packed(pa.table(visits))}
    return Case("parquet: a join by value", pipeline, files)


def extremes_by_value() -> Case:
    big = Decimal(10) ** 20
    rows = {
        "at": pa.array([10_000, 10_510, 10_500, None], pa.timestamp("ms", "UTC")),
        "amount": [big + Decimal("0.5"), Decimal("9.25"), Decimal("-9.5"), -big],
    }
    totals = {f"{fn}_{name}": {"value": name, "fn": fn} for name in rows for fn in ("min", "max")}
    pipeline = pipeline_of(
        step("ReadFromParquet", "Rows", path="in.parquet"),
        step("Combine", "Ends", "Rows", group_by=[], combine=totals),
        saved("Ends"),
    )
    return Case("parquet: extremes by value", pipeline, {"in.parquet": packed(pa.table(rows))})


def no_rows() -> Case:
    pipeline = pipeline_of(
        step("ReadFromParquet", "Rows", path="in.parquet"),
        step("Filter", "Kept", "Rows", language="python", keep="id < 0"),
        step("WriteToParquet", "Save", "Kept", path="out/rows.parquet"),
    )
    return Case("parquet: no rows", pipeline, {"in.parquet": packed(make_files.groups())})


def cases() -> Iterator[Case]:
    types = make_files.types()
    # JSON has no infinity, and Python's times no nanoseconds.
    comparable = types.drop_columns(["list", "time_ns"])
    yield copying("every type", {"in.parquet": packed(comparable)})
    yield copying("no Arrow schema", {"in.parquet": packed(comparable, store_schema=False)})
    yield Case(
        "parquet: a time in nanoseconds",
        pipeline_of(step("ReadFromParquet", "Rows", path="in.parquet"), saved("Rows")),
        {"in.parquet": packed(types.select(["time_ns"]))},
    )
    yield copying("INT96", {"in.parquet": packed(make_files.int96(), use_deprecated_int96_timestamps=True)})
    columns = {"cost": {"type": "string", "from": "price"}, "wide": "number", "u32": "number"}
    columns |= dict.fromkeys(["flag", "day", "row", "u64_small"], "string")
    yield copying("declared columns", {"in.parquet": packed(types)}, columns=columns)
    groups = make_files.groups()
    shards = {
        "in[1]-a.parquet": packed(groups, row_group_size=10),
        "in[1]-b.parquet": packed(groups.select(["price", "id"])),
        "in[1]-c.parquet": packed(groups.slice(0, 0)),
    }
    yield copying("a pattern", shards, path="in[1]-*.parquet")
    yield join_by_value()
    yield extremes_by_value()
    yield no_rows()
    for file in sorted(PUBLIC_DATA.glob("parquet/*.parquet")):
        yield copying(file.name, {"in.parquet": file.read_bytes()})
