"""Writes one JSON object per line, with every digit of every number and the names in nested rows."""

import json
from typing import Any

import apache_beam as beam
from apache_beam.typehints.schemas import named_fields_from_element_type


def plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value if value == value else None


@beam.ptransform_fn
def write_json(rows: Any, path: str, header: Any = None) -> Any:
    fields = [name for name, _ in named_fields_from_element_type(rows.element_type)]

    def line(row: Any) -> str:
        values = {key: plain(getattr(row, name)) for key, name in zip(header or fields, fields, strict=True)}
        return json.dumps(values, ensure_ascii=False, allow_nan=False, separators=(",", ":"))

    return (
        rows | beam.Map(line) | beam.io.WriteToText(path, shard_name_template=None if "://" in path else "")
    )


write_json
