"""Beam's own reader, but for a byte-order mark, which is no part of the first line."""

from typing import Any

import apache_beam as beam


@beam.ptransform_fn
def read_text(root: Any, path: str) -> Any:
    lines = root | beam.io.ReadFromText(path.replace("[", "[[]"))
    return lines | beam.Map(lambda line: beam.Row(line=str(line.removeprefix("\ufeff"))))


read_text._yaml_requires_inputs = False
read_text
