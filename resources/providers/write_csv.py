"""Writes delimited text with every digit of every number, and a header even if there are no rows."""

from typing import Any

import apache_beam as beam

from resources.providers.text_output import as_json, fields_of, plain, write_lines


def text_of(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, str):
        return value
    return str(value).lower() if isinstance(value, int | float) else as_json(plain(value))


@beam.ptransform_fn
def write_csv(rows: Any, path: str, header: Any = None, delimiter: str = ",") -> Any:
    fields = fields_of(rows)
    separator = "\t" if delimiter == "\\t" else delimiter
    special = {separator, '"', "\r", "\n"}

    def line(cells: list[str]) -> str:
        quoted = [cell if special.isdisjoint(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells]
        return ("" if any(cells) else '""') + separator.join(quoted)

    lines = rows | beam.Map(lambda row: line([text_of(getattr(row, name)) for name in fields]))
    return write_lines(lines, path, line(header or fields))


write_csv
