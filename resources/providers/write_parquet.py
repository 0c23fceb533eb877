"""Writes Snappy Parquet, with dates, times, decimals and the like as the types that `columns` gives them."""

import json
from decimal import Decimal
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
from apache_beam.typehints.schemas import named_fields_from_element_type

TYPES = {"string": pa.string(), "integer": pa.int64(), "number": pa.float64(), "boolean": pa.bool_()}
Spec = dict[str, Any]
Value = Any


def as_map(spec: Spec | str) -> Spec:
    return spec if isinstance(spec, dict) else {"type": spec}


def type_of(spec: Spec) -> pa.DataType:
    if "properties" in spec:
        return pa.struct([(name, type_of(as_map(part))) for name, part in spec["properties"].items()])
    if spec.get("format") == "map":
        return pa.map_(*(part.type for part in type_of(spec["items"])))
    if "items" in spec:
        return pa.list_(type_of(as_map(spec["items"])))
    scale, precision = spec.get("scale", 0), spec.get("precision", 38)
    unit = "ns" if scale > 6 else "ms" if 0 < scale <= 3 else "us"
    if spec.get("format") == "decimal":
        return (pa.decimal128 if precision <= 38 else pa.decimal256)(precision, scale)
    return {
        "date": pa.date32(),
        "time": pa.time32(unit) if unit == "ms" else pa.time64(unit),
        "local-timestamp": pa.timestamp(unit),
        "timestamp": pa.timestamp(unit, "UTC"),
        "unsigned": pa.uint64(),
        "bytes": pa.binary(),
    }.get(spec.get("format", ""), TYPES.get(spec["type"], pa.string()))


def plain(row: Value) -> dict[str, Any]:
    return row if isinstance(row, dict) else row._asdict()


def as_json(value: object) -> object:
    if hasattr(value, "_asdict"):
        return {key: as_json(part) for key, part in value._asdict().items()}
    return [as_json(item) for item in value] if isinstance(value, list) else value


def count_of(text: str, kind: pa.DataType) -> int:
    iso = "1970-01-01T" + text if pa.types.is_time(kind) else text.rstrip("Z")
    moment = np.datetime64(iso, getattr(kind, "unit", "D"))
    if moment != np.datetime64(iso) or moment.astype("M8[D]") != np.datetime64(iso, "D"):
        raise ValueError(f"{text!r} cannot be written as {kind}")
    return int(moment.astype("int64"))


def stored(value: Value, kind: pa.DataType) -> object:
    if value is None:
        return None
    if pa.types.is_struct(kind):
        parts = plain(value)
        return {field.name: stored(parts.get(field.name), field.type) for field in kind}
    if pa.types.is_map(kind):
        entries = (plain(entry).values() for entry in value)
        return [(stored(key, kind.key_type), stored(item, kind.item_type)) for key, item in entries]
    if pa.types.is_list(kind):
        return [stored(item, kind.value_type) for item in value]
    if pa.types.is_temporal(kind):
        return count_of(value, kind)
    if pa.types.is_decimal(kind):
        return Decimal(str(value))
    if pa.types.is_string(kind) and not isinstance(value, str):
        return json.dumps(as_json(value), ensure_ascii=False, separators=(",", ":"))
    return bytes.fromhex(value) if kind == pa.binary() else int(value) if kind == pa.uint64() else value


@beam.ptransform_fn
def write_parquet(
    rows: beam.PCollection, path: str, columns: Spec, header: list[str] | None = None
) -> beam.PCollection:
    kinds = {
        name: type_of(as_map(columns[name])) for name, _ in named_fields_from_element_type(rows.element_type)
    }
    names = dict(zip(kinds, map(str, header or kinds), strict=True))
    schema = pa.schema([(names[field], kind) for field, kind in kinds.items()], {"tenon.marks_text": "true"})

    def record(row: Value) -> dict[str, object]:
        return {names[field]: stored(getattr(row, field), kind) for field, kind in kinds.items()}

    shards = None if "://" in path else ""
    _ = (
        rows
        | beam.Map(record)
        | beam.io.WriteToParquet(
            path, schema, codec="snappy", use_compliant_nested_type=True, shard_name_template=shards
        )
    )
    return rows


write_parquet
