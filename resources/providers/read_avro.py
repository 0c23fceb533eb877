"""Reads Avro: dates and times as ISO text, decimals as numbers or digits, and maps as lists of rows."""

from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.io import fileio

from resources.providers.avro_input import AvroInput, value_reader
from resources.providers.input_files import Spec, match_files, type_of


@beam.ptransform_fn
def read_avro(root: beam.Pipeline, path: str, columns: Spec) -> beam.PCollection:
    row = {"type": "object", "properties": columns}

    def read(found: Any) -> Iterator[beam.Row]:
        with found.open() as file:
            avro = AvroInput(file)
            yield from map(value_reader(avro.schema, row, avro.named, beam.Row), avro.records())

    files = match_files(root, path) | fileio.ReadMatches()
    return files | beam.FlatMap(read).with_output_types(type_of(row))


read_avro._yaml_requires_inputs = False
read_avro
