"""Writes delimited text with every digit of every number, and a header even if there are no rows."""

import json
from typing import Any

import apache_beam as beam
from apache_beam.typehints.schemas import named_fields_from_element_type


def text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower() if value == value else ""
    return "" if value is None else json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


@beam.ptransform_fn
def write_csv(rows: Any, path: str, header: Any = None, delimiter: str = ",") -> Any:
    fields = [name for name, _ in named_fields_from_element_type(rows.element_type)]
    separator = "\t" if delimiter == "\\t" else delimiter
    special = {separator, '"', "\r", "\n"}

    def line(cells: list[str]) -> str:
        quoted = [cell if special.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells]
        return ("" if any(cells) else '""') + separator.join(quoted)

    lines = rows | beam.Map(lambda row: line([text_of(getattr(row, name)) for name in fields]))
    shards = None if "://" in path else ""
    return lines | beam.io.WriteToText(path, shard_name_template=shards, header=line(header or fields))


write_csv
