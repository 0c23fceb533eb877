"""Reads a row for each line, in any encoding, with no byte-order mark."""

from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.typehints.row_type import RowTypeConstraint

from resources.providers.text_input import lines_of, read_files


@beam.ptransform_fn
def read_text(root: Any, path: str, encoding: str = "utf-8") -> Any:
    def read(stream: Any) -> Iterator[Any]:
        start = stream.peek().decode(encoding, "ignore")
        newline = "\r" if start.count("\r") > 2 * start.count("\n") + 1 else "\n"
        for line in lines_of(stream, encoding, newline):
            yield beam.Row(line=line.removesuffix(newline).removesuffix("\r"))

    return read_files(root, path, read, RowTypeConstraint.from_fields([("line", str)]))


read_text._yaml_requires_inputs = False
read_text
