import json
from typing import Any

import apache_beam as beam
from apache_beam.typehints.schemas import named_fields_from_element_type


def fields_of(rows: Any) -> list[str]:
    return [name for name, _ in named_fields_from_element_type(rows.element_type)]


def plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value if value == value else None


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def write_lines(lines: Any, path: str, header: str | None = None) -> Any:
    """One file of just this name, or in a bucket as many shards as the runner likes."""
    return lines | beam.io.WriteToText(path, shard_name_template=None if "://" in path else "", header=header)
