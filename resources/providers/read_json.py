"""Reads JSON objects with every value as its column's type: nothing is guessed, and keys may come in any order."""

import io
import json
from collections.abc import Iterator
from typing import Any, Optional

import apache_beam as beam
from apache_beam.io import fileio
from apache_beam.typehints.row_type import RowTypeConstraint

TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool}


def as_map(spec: Any) -> dict[str, Any]:
    return spec if isinstance(spec, dict) else {"type": spec}


def type_of(spec: dict[str, Any]) -> Any:
    if "properties" in spec:
        parts = spec["properties"].items()
        return RowTypeConstraint.from_fields(
            [(name, Optional[type_of(as_map(part))]) for name, part in parts]
        )
    return list[Optional[type_of(as_map(spec["items"]))]] if "items" in spec else TYPES.get(spec["type"], Any)


def value_of(value: Any, spec: dict[str, Any]) -> Any:
    if value is None or value != value:
        return None
    if "properties" in spec:
        parts = ((name, as_map(part)) for name, part in spec["properties"].items())
        return beam.Row(**{name: value_of(value.get(part.get("from", name)), part) for name, part in parts})
    if "items" in spec:
        return [value_of(item, as_map(spec["items"])) for item in value]
    kind = TYPES.get(spec["type"])
    if kind is str and not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if kind is float and type(value) is int:
        return float(value)
    if kind not in (None, type(value)):
        raise ValueError(f"{value!r} is no {spec['type']}")
    return value


@beam.ptransform_fn
def read_json(root: Any, path: str, columns: dict[str, Any], lines: bool = True) -> Any:
    row = {"type": "object", "properties": columns}

    def read(file: Any) -> Iterator[Any]:
        text = io.TextIOWrapper(file.open(), "utf-8-sig")
        objects = (json.loads(line) for line in text if line.strip()) if lines else json.load(text)
        return (value_of(each, row) for each in objects)

    files = root | fileio.MatchFiles(path.replace("[", "[[]")) | fileio.ReadMatches()
    return files | beam.Reshuffle() | beam.FlatMap(read).with_output_types(type_of(row))


read_json._yaml_requires_inputs = False
read_json
