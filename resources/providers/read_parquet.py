"""Reads Parquet a row group at a time: dates and times as ISO text, and decimals as numbers or digits."""

import json
import uuid
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import apache_beam as beam
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from apache_beam.io.filesystem import FileMetadata
from apache_beam.io.filesystems import FileSystems

from resources.providers.input_files import TYPES, Spec, as_map, match_files, type_of


def trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def iso(moment: np.datetime64) -> str:
    year, *rest = trimmed(str(moment)).rsplit("-", 2)
    return "-".join([f"{int(year):04}" if 0 <= int(year) <= 9999 else f"{int(year):+05}", *rest])


def scalars(array: pa.Array, spec: Spec) -> list[Any]:
    kind, wanted = array.type, TYPES.get(spec.get("type", ""))

    def each(source: pa.Array, convert: Callable[[Any], object]) -> list[Any]:
        return [None if value is None else convert(value) for value in source.to_pylist()]

    if pa.types.is_temporal(kind):
        counts = array.view(pa.int32() if kind.bit_width == 32 else pa.int64())
        if pa.types.is_duration(kind):
            return each(counts, int)
        unit, zone = getattr(kind, "unit", "D"), "Z" if getattr(kind, "tz", None) else ""
        start = len("1970-01-01T") if pa.types.is_time(kind) else 0
        return each(counts, lambda count: iso(np.datetime64(count, unit))[start:] + zone)
    if pa.types.is_decimal(kind):
        number = float if kind.scale or wanted is float else int
        return each(array, (lambda value: trimmed(f"{value:f}")) if wanted is str else number)
    if pa.types.is_float32(kind):
        return each(array, lambda value: float(str(np.float32(value))))
    if "binary" in str(kind):
        is_bytes = spec.get("format") == "bytes" or pa.types.is_fixed_size_binary(kind)
        return each(array, bytes.hex if is_bytes else bytes.decode)
    return each(array, lambda value: str(value) if isinstance(value, uuid.UUID) else value)


def nested(array: pa.Array, spec: Spec) -> list[Any]:
    if pa.types.is_struct(array.type):
        parts = dict(zip((field.name for field in array.type), array.flatten(), strict=True))
        rows = rows_of(parts, spec.get("properties") or dict.fromkeys(parts, ""), len(array))
        make, present = beam.Row if "properties" in spec else dict, array.is_valid().to_pylist()
        return [make(**row) if is_there else None for row, is_there in zip(rows, present, strict=True)]
    if pa.types.is_map(array.type):
        array = array.cast(pa.list_(pa.struct([array.type.key_field, array.type.item_field])))
    items = iter(values(array.flatten(), as_map(spec.get("items", ""))))
    return [None if size is None else list(islice(items, size)) for size in array.value_lengths().to_pylist()]


def values(array: pa.Array, spec: Spec) -> list[Any]:
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    if isinstance(array.type, pa.BaseExtensionType) and array.type.extension_name != "arrow.uuid":
        array = array.storage
    wanted = TYPES.get(spec["type"])

    def declared(value: object) -> object:
        if value is None or wanted in (None, type(value)):
            return value
        if wanted is str:
            return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        if wanted is float and type(value) is int and abs(value) <= 2**53:
            return float(value)
        raise ValueError(f"{value!r} is no {spec['type']}")

    return [declared(value) for value in (nested if pa.types.is_nested(array.type) else scalars)(array, spec)]


def rows_of(arrays: dict[str, pa.Array], columns: Spec, count: int) -> Iterator[dict[str, Any]]:
    specs = {name: as_map(spec) for name, spec in columns.items()}
    cells = [
        values(arrays.get(spec.get("from", name), pa.nulls(count)), spec) for name, spec in specs.items()
    ]
    return (dict(zip(specs, row, strict=True)) for row in zip(*cells, strict=True))


@beam.ptransform_fn
def read_parquet(root: beam.Pipeline, path: str, columns: Spec) -> beam.PCollection:
    def groups(found: FileMetadata) -> list[tuple[str, int]]:
        with FileSystems.open(found.path) as file:
            return [(found.path, group) for group in range(pq.read_metadata(file).num_row_groups)]

    def read(name: str, group: int) -> Iterator[beam.Row]:
        with FileSystems.open(name) as file:
            footer, chunks = pq.read_metadata(file), {}
            for field, spec in columns.items():
                # An INT96 timestamp that is read as nanoseconds wraps around after the year 2262.
                unit = "ns" if '"scale": 9' in json.dumps(spec) else "us"
                reader = pq.ParquetFile(file, metadata=footer, coerce_int96_timestamp_unit=unit)
                if (column := as_map(spec).get("from", field)) in reader.schema_arrow.names:
                    chunks[column] = reader.read_row_group(group, [column])[column]
        total = footer.row_group(group).num_rows
        for start in range(0, total, 4096):
            arrays = {column: chunk.slice(start, 4096).combine_chunks() for column, chunk in chunks.items()}
            yield from (beam.Row(**row) for row in rows_of(arrays, columns, min(4096, total - start)))

    work = match_files(root, path) | "Groups" >> beam.FlatMap(groups) | "Spread" >> beam.Reshuffle()
    return work | "Rows" >> beam.FlatMapTuple(read).with_output_types(type_of({"properties": columns}))


read_parquet._yaml_requires_inputs = False
read_parquet
