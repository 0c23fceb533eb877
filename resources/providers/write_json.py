"""Writes one JSON object per line, with every digit of every number and the names in nested rows."""

from typing import Any

import apache_beam as beam

from resources.providers.text_output import as_json, fields_of, plain, write_lines


@beam.ptransform_fn
def write_json(rows: Any, path: str, header: Any = None) -> Any:
    keys = dict(zip(fields_of(rows), header or fields_of(rows), strict=True))
    return write_lines(
        rows | beam.Map(lambda row: as_json({key: plain(getattr(row, name)) for name, key in keys.items()})),
        path,
    )


write_json
