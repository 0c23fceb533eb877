"""Writes the Parquet files in files/ with pyarrow, so that the tests need no Python."""

import datetime as dt
import math
import uuid
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

FILES = Path(__file__).parent / "files"


def around_null(first: object, last: object, kind: pa.DataType = None) -> pa.Array:
    return pa.array([first, None, last], kind)


def types() -> pa.Table:
    return pa.table(
        {
            "i8": around_null(-128, 127, pa.int8()),
            "u32": around_null(2**32 - 1, 0, pa.uint32()),
            "u64": around_null(2**64 - 1, 2**60 + 1, pa.uint64()),
            "u64_small": around_null(1, 2**60 + 1, pa.uint64()),
            "flag": around_null(True, False),
            "f16": around_null(1.5, -2.0).cast(pa.float16()),
            "f32": around_null(1.1, -3e38, pa.float32()),
            "price": around_null(Decimal("12.50"), Decimal("-0.07"), pa.decimal128(10, 2)),
            "spark": around_null(Decimal("12.5"), Decimal("-1234567.001"), pa.decimal128(38, 18)),
            "whole": around_null(2**62, -7, pa.decimal128(38, 0)),
            "wide": around_null(Decimal(f"-{'1234567890' * 6}.25"), 3, pa.decimal256(70, 4)),
            "day": around_null(dt.date(2024, 2, 29), dt.date(1, 1, 1)),
            "time_ms": around_null(1500, 0, pa.time32("ms")),
            "time_ns": around_null(86_399_999_999_999, 0, pa.time64("ns")),
            "at_ms": around_null(1_700_000_000_120, -1, pa.timestamp("ms", "Europe/Oslo")),
            "at_us": around_null(1_700_000_000_120_000, 0, pa.timestamp("us", "UTC")),
            "local_ns": around_null(1_700_000_000_000_000_001, 0, pa.timestamp("ns")),
            "span": around_null(5, -1, pa.duration("ms")),
            "old_text": around_null("é".encode(), b""),
            "blob": around_null(b"ok", b"\xff\x00"),
            "fixed": around_null(b"ab", b"cd", pa.binary(2)),
            "id": around_null(uuid.UUID(int=2**127 + 5).bytes, bytes(16), pa.uuid()),
            "coded": around_null("x", "x").dictionary_encode(),
            "large": around_null('键"\n', "", pa.large_string()),
            "nothing": pa.nulls(3),
            "list": around_null([1.5, None, math.inf], []),
            "grid": around_null([[1], [], None, [2, 3]], [[None]]),
            "row": around_null(
                {"day": dt.date(2020, 1, 2), "parts": [{"sku": "a", "cost": Decimal("1.10")}, None]},
                {"day": None, "parts": []},
            ),
            "map": around_null([("a", 1), ("b", None)], [], pa.map_(pa.string(), pa.int64())),
        }
    )


def int96() -> pa.Table:
    late = [dt.datetime.max, dt.datetime(1969, 12, 31, 23, 59, 59, 500_000)]
    return pa.table({"late": late, "fine": pa.array([1, None], pa.timestamp("ns"))})


def groups() -> pa.Table:
    ids = range(40)
    return pa.table(
        {
            "id": ids,
            "name": [f"n{n:02}" for n in ids],
            "day": [dt.date(2024, 1, 1) + dt.timedelta(days=n) for n in ids],
            "price": [Decimal(n) / 4 for n in ids],
            "at": pa.array(
                [1_704_067_200_000 + n // 10 * 1000 + n % 10 for n in ids], pa.timestamp("ms", "UTC")
            ),
            "ratio": [math.nan if n == 25 else 1.0 for n in ids],
            "gaps": [n if n < 25 else None for n in ids],
        }
    )


if __name__ == "__main__":
    pq.write_table(types(), FILES / "types.parquet", compression="zstd", data_page_version="2.0")
    pq.write_table(int96(), FILES / "int96.parquet", compression="gzip", use_deprecated_int96_timestamps=True)
    pq.write_table(groups(), FILES / "groups.parquet", row_group_size=10)
