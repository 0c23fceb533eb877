"""Reads JSON objects with every value as its column's type: nothing is guessed, and keys may come in any order."""

import json
import re
from collections.abc import Iterator
from typing import Any, Optional

import apache_beam as beam
from apache_beam.typehints.row_type import RowTypeConstraint

from resources.providers.text_input import lines_of, read_files

TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool}
VALUE = re.compile(r"\S")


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
    if kind is None:
        return json.loads(json.dumps(value, default=float))
    if kind is str and not isinstance(value, str):
        return (
            value.decode()
            if isinstance(value, bytes)
            else json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=float)
        )
    if kind is float and type(value) in (int, bytes):
        return float(value)
    if kind is not type(value):
        raise ValueError(f"{value!r} is no {spec['type']}")
    return value


def values_in(text: str) -> Iterator[Any]:
    """A decimal comes as the bytes that spell it, in case its column is text."""
    decoder, end = json.JSONDecoder(parse_float=str.encode), 0
    while start := VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield from value if isinstance(value, list) else [value]


@beam.ptransform_fn
def read_json(
    root: Any, path: str, columns: dict[str, Any], lines: bool = True, encoding: str = "utf-8"
) -> Any:
    row = {"type": "object", "properties": columns}

    def read(stream: Any) -> Iterator[Any]:
        for text in lines_of(stream, encoding) if lines else ["".join(lines_of(stream, encoding))]:
            yield from (value_of(each, row) for each in values_in(text))

    return read_files(root, path, read, type_of(row))


read_json._yaml_requires_inputs = False
read_json
