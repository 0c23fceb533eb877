"""Reads JSON objects with every value as its column's type, whatever the order of their keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

import apache_beam as beam

from resources.providers.input_files import TYPES, Spec, as_map, type_of
from resources.providers.text_input import lines_of, read_files

VALUE = re.compile(r"\S")


def values_in(text: str) -> Iterator[Any]:
    """A number comes as the bytes that spell it, in case its column is text."""
    decoder, end = json.JSONDecoder(parse_float=str.encode, parse_int=str.encode), 0
    while start := VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield from value if isinstance(value, list) else [value]


def spelled(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{spelled(key)}:{spelled(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(spelled, value)) + "]"
    return value.decode() if isinstance(value, bytes) else json.dumps(value, ensure_ascii=False)


def value_of(value: Any, spec: Spec) -> Any:
    if value is None or value != value:
        return None
    if "properties" in spec:
        parts = ((name, as_map(part)) for name, part in spec["properties"].items())
        return beam.Row(**{name: value_of(value.get(part.get("from", name)), part) for name, part in parts})
    if "items" in spec:
        return [value_of(item, as_map(spec["items"])) for item in value]
    kind = TYPES.get(spec["type"])
    if kind is type(value):
        return value
    if kind in (int, float) and isinstance(value, bytes):
        return kind(value)
    if kind not in (str, None):
        raise ValueError(f"{spelled(value)} is no {spec['type']}")
    return spelled(value) if kind is str else json.loads(spelled(value))


@beam.ptransform_fn
def read_json(root: Any, path: str, columns: Spec, lines: bool = True, encoding: str = "utf-8") -> Any:
    row = {"properties": columns}

    def read(stream: Any) -> Iterator[Any]:
        for text in lines_of(stream, encoding) if lines else ["".join(lines_of(stream, encoding))]:
            yield from (value_of(each, row) for each in values_in(text))

    return read_files(root, path, read, type_of(row))


read_json._yaml_requires_inputs = False
read_json
