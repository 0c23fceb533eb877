"""Writes Avro files as other programs do, for the tests here and for those on Beam."""

import datetime
import io
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

import fastavro


def avro(fields: dict[str, Any], rows: list[list[Any]], codec: str = "deflate") -> bytes:
    schema = {
        "type": "record",
        "name": "test.Row",
        "fields": [{"name": name, "type": kind} for name, kind in fields.items()],
    }
    out = io.BytesIO()
    fastavro.writer(out, schema, [dict(zip(fields, row, strict=True)) for row in rows], codec)
    return out.getvalue()


def logical(kind: str, name: str, **rest: int) -> dict[str, Any]:
    return {"type": kind, "logicalType": name, **rest}


def every_type() -> bytes:
    place = {"type": "record", "name": "Place", "fields": [{"name": "since", "type": logical("int", "date")}]}
    day = datetime.date(2024, 2, 29)
    columns = {
        "id": ("long", 2**62 + 1),
        "ok": ("boolean", True),
        "small": ("float", 1.1),
        "name": ("string", "键"),
        "kind": ({"type": "enum", "name": "Kind", "symbols": ["A", "B"]}, "B"),
        "raw": ("bytes", b"\x00\xff"),
        "day": (logical("int", "date"), day),
        "time": (logical("int", "time-millis"), datetime.time(13, 5, 0, 250000)),
        "at": (logical("long", "timestamp-micros"), -500000),
        "local": (logical("long", "local-timestamp-nanos"), 1),
        "price": (logical("bytes", "decimal", precision=38, scale=9), Decimal("-12.50")),
        "huge": (logical("bytes", "decimal", precision=38, scale=2), Decimal("12345678901234567890.10")),
        "home": (place, {"since": day}),
        "past": ({"type": "array", "items": "Place"}, [{"since": day}]),
        "tags": ({"type": "map", "values": "double"}, {"a": 0.5}),
    }
    fields = {name: ["null", kind] for name, (kind, _) in columns.items()} | {
        "either": ["null", "string", "long"]
    }
    return avro(fields, [[value for _, value in columns.values()] + [7], [None] * len(fields)])


def late_digits(codec: str) -> bytes:
    """Only its last decimal is too long for a number."""
    rows = [[n, Decimal(n * 7919 % 100003) / 2] for n in range(60000)] + [
        [60000, Decimal("1234567890123456.5")]
    ]
    return avro({"n": "long", "d": logical("bytes", "decimal", precision=20, scale=1)}, rows, codec)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "types.avro").write_bytes(every_type())
    (folder / "chain.avro").write_bytes(avro({"id": "long", "next": ["null", "Row"]}, [[1, None]]))
    for each in ("null", "snappy", "zstandard"):
        (folder / f"{each}.avro").write_bytes(late_digits(each))
