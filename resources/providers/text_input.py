import io
import re
from collections.abc import Callable, Iterator
from typing import Any

import apache_beam as beam
import pyarrow
from apache_beam.io import fileio

from resources.providers.input_files import match_files


def read_files(root: Any, path: str, read: Callable[[Any], Iterator[Any]], schema: Any) -> Any:
    """Gives `read` each file's unpacked bytes, whole: a line break may lie inside a row."""

    def rows_of(file: Any) -> Iterator[Any]:
        suffix = re.sub(r"-\d+-of-\d+$", "", file.metadata.path).rpartition(".")[2].lower()
        with file.open(compression_type="uncompressed") as stream:
            unpacked = pyarrow.input_stream(stream, {"gz": "gzip", "zst": "zstd"}.get(suffix))
            yield from read(io.BufferedReader(unpacked, 1 << 16))

    return match_files(root, path) | fileio.ReadMatches() | beam.FlatMap(rows_of).with_output_types(schema)


def lines_of(stream: Any, encoding: str, newline: str = "") -> Iterator[str]:
    lines = io.TextIOWrapper(stream, encoding, newline=newline)
    yield from filter(None, [lines.readline().removeprefix("\ufeff")])
    yield from lines
