import io
import re
from collections.abc import Callable, Iterator
from typing import Any

import apache_beam as beam
import pyarrow
from apache_beam.io import fileio


def read_files(root: Any, path: str, read: Callable[[Any], Iterator[Any]], schema: Any) -> Any:
    """Gives `read` each file's unpacked bytes, whole: a line break may lie inside a row."""

    def rows_of(file: Any) -> Iterator[Any]:
        name = re.sub(r"-\d+-of-\d+$", "", file.metadata.path.rpartition("/")[2].lower())
        if not name.startswith(".") or path.rpartition("/")[2].startswith("."):
            packing = dict(gz="gzip", zst="zstd").get(name.rpartition(".")[2])
            with file.open(compression_type="uncompressed") as stream:
                yield from read(io.BufferedReader(pyarrow.input_stream(stream, packing), 1 << 16))

    names = root | fileio.MatchFiles(path.replace("[", "[[]"), fileio.EmptyMatchTreatment.DISALLOW)
    return names | beam.Reshuffle() | fileio.ReadMatches() | beam.FlatMap(rows_of).with_output_types(schema)


def lines_of(stream: Any, encoding: str, newline: str = "") -> Iterator[str]:
    lines = io.TextIOWrapper(stream, encoding, newline=newline)
    yield from filter(None, [lines.readline().removeprefix("\ufeff")])
    yield from lines
