"""Reads and writes Avro files a few blocks at a time. core/transforms/avro_*.cpp ask the questions."""

import contextlib
import hashlib
import io
import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import fastavro

from resources.providers.avro_input import SCALES, AvroInput, Kind, as_dict, resolved, value_reader
from resources.providers.avro_output import record_writer
from resources.worker.wire import Answer, Head, RefusalError, read_column, write_column

PIECE_BYTES = 1 << 17
SYNC_BYTES = 16
WORDS = {"boolean": "boolean", "int": "integer", "long": "integer", "float": "number", "double": "number"}
KINDS = {"boolean": "bool", "integer": "int", "number": "float"}


@contextlib.contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except RefusalError:
        raise
    except Exception as error:
        message = f"This cannot be read as Avro: {str(error).rstrip('.')[:200] or type(error).__name__}."
        raise RefusalError(
            "bad-avro", message, "Check that the file is whole, and is an Avro file."
        ) from None


def unsupported(what: str) -> RefusalError:
    return RefusalError("unsupported-avro", f"Tenon cannot hold {what}.", "Leave it out under 'columns'.")


def spec_of(avro: Any, named: Kind, around: tuple[str, ...] = ()) -> Kind:
    """The type in a pipeline, as `columns` spells it."""
    avro = resolved(avro, named)
    kind, (form, _, unit) = avro["type"], avro.get("logicalType", "").rpartition("-")
    if kind == "record":
        if avro["name"] in around:
            raise unsupported(f"the record {avro['name']!r}, which contains itself")
        parts = {
            field["name"]: spec_of(field["type"], named, (*around, avro["name"])) for field in avro["fields"]
        }
        return {"type": "object", "properties": parts}
    if kind == "array":
        return {"type": "array", "items": spec_of(avro["items"], named, around)}
    if kind == "map":
        pair = {"key": {"type": "string"}, "value": spec_of(avro["values"], named, around)}
        return {"type": "array", "format": "map", "items": {"type": "object", "properties": pair}}
    if kind == "union" and '"format"' in json.dumps(
        [spec_of(branch, named, around) for branch in avro["of"]]
    ):
        raise unsupported("a union of several types that has dates, times, decimals, maps or bytes in it")
    if unit == "date":
        return {"type": "string", "format": unit}
    if unit in SCALES and form in ("time", "timestamp", "local-timestamp"):
        return {"type": "string", "format": form, "scale": SCALES[unit]}
    if kind in ("bytes", "fixed") and unit == "decimal":
        scale = avro.get("scale", 0)
        return {
            "type": "number" if scale else "integer",
            "format": unit,
            "precision": avro["precision"],
            "scale": scale,
        }
    return (
        {"type": "string", "format": "bytes"}
        if kind in ("bytes", "fixed")
        else {"type": WORDS.get(kind, "string")}
    )


def survey(question: Head, parts: list[bytes]) -> Answer:
    """The file's columns, and where to cut it. A decimal is a number until a value says otherwise."""
    with reading(), Path(os.fsdecode(parts[0])).open("rb") as file:
        if not fastavro.is_avro(file):
            raise ValueError("it does not start as one does")
        file.seek(0)
        avro = AvroInput(file)
        cuts, size = [file.tell()], os.fstat(file.fileno()).st_size
        while file.tell() < size:
            _, length = (fastavro.schemaless_reader(file, "long", None) for _ in range(2))
            if length < 0 or file.seek(length + SYNC_BYTES, os.SEEK_CUR) > size:
                raise ValueError("it is cut short")
            if file.tell() - cuts[-1] >= PIECE_BYTES or file.tell() == size:
                cuts.append(file.tell())
        if as_dict(avro.schema)["type"] != "record":
            raise ValueError("its rows are not records")
        fields = [
            field for field in avro.schema["fields"] if field["name"] in (question["only"] or [field["name"]])
        ]
        columns = {
            field["name"]: spec_of(field["type"], avro.named, (avro.schema["name"],)) for field in fields
        }
    return {"columns": columns, "cuts": cuts}, []


def decimals_in(spec: Kind, values: list[Any]) -> Iterator[tuple[Kind, list[Any]]]:
    values = [value for value in values if value is not None]
    if spec.get("format") == "decimal":
        yield spec, values
    elif "items" in spec:
        yield from decimals_in(spec["items"], [item for value in values for item in value])
    for name, part in spec.get("properties", {}).items():
        yield from decimals_in(part, [value[name] for value in values])


def is_exact(digits: str, word: str) -> bool:
    return (
        -(2**63) <= int(digits) < 2**63
        if word == "integer"
        else len(digits.replace(".", "").strip("-0")) <= 15
    )


def as_json(value: Any) -> str:
    def spelled(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: spelled(each) for name, each in part.items()}
        if isinstance(part, list):
            return list(map(spelled, part))
        return str(part) if isinstance(part, float) and not math.isfinite(part) else part

    return json.dumps(spelled(value), ensure_ascii=False, separators=(",", ":"))


def read_piece(question: Head, parts: list[bytes]) -> Answer:
    """If a decimal would be rounded, the answer is only the columns again, with that one as text."""
    columns, (header, begin, end) = question["columns"], question["range"]
    with reading(), Path(os.fsdecode(parts[0])).open("rb") as file:
        avro = AvroInput(io.BytesIO(file.read(header) + os.pread(file.fileno(), end - begin, begin)))
        records = list(avro.records())
        kinds = {field["name"]: field["type"] for field in avro.schema["fields"]}
        results, before = [], json.dumps(columns)

        def values(name: str, spec: Kind) -> list[Any]:
            read = value_reader(kinds[name], spec, avro.named, dict)
            return [read(record[name]) for record in records]

        for name, spec in columns.items():
            if name not in question["settled"] and any(decimals_in(spec, [])):
                as_digits = json.loads(json.dumps(spec))
                for part, _ in decimals_in(as_digits, []):
                    part["type"] = "string"
                for part, digits in decimals_in(spec, values(name, as_digits)):
                    if part["type"] != "string" and not all(is_exact(each, part["type"]) for each in digits):
                        part["type"] = "string"
            cells = values(name, spec)
            if spec["type"] in ("array", "object"):
                cells = [None if cell is None else as_json(cell) for cell in cells]
            results += write_column(KINDS.get(spec["type"], "str"), cells)
    return ({"rows": len(records)}, results) if json.dumps(columns) == before else ({"columns": columns}, [])


def write_piece(question: Head, parts: list[bytes]) -> Answer:
    """The file's header, and blocks that can follow it in any order."""
    columns = question["columns"]
    schema, store = record_writer(columns, list(columns))
    cells = [
        read_column(kind, parts[2 * c], parts[2 * c + 1], json.loads if kind == "json" else None)
        for c, kind in enumerate(question["kinds"])
    ]
    out, marker = io.BytesIO(), hashlib.sha256(json.dumps(schema).encode()).digest()[:SYNC_BYTES]
    writer = fastavro.write.Writer(
        out, schema, codec="deflate", sync_marker=marker, sync_interval=PIECE_BYTES
    )
    header = out.tell()
    for row, values in enumerate(zip(*cells, strict=True)):
        try:
            writer.write(store(dict(zip(columns, values, strict=True))))
        except Exception as error:
            return {"row": row, "cause": str(error)[:200]}, []
    writer.flush()
    return {}, [out.getvalue()[:header], out.getvalue()[header:]]
