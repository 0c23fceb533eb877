"""Writes Avro, with dates, times, decimals and the like as the types that `columns` gives them."""

from typing import Any

import apache_beam as beam

from resources.providers.avro_output import record_writer


@beam.ptransform_fn
def write_avro(
    rows: beam.PCollection, path: str, columns: dict[str, Any], header: list[str] | None = None
) -> beam.PCollection:
    schema, store = record_writer(columns, list(map(str, header or columns)))
    shards = None if "://" in path else ""
    _ = rows | beam.Map(store) | beam.io.WriteToAvro(path, schema, shard_name_template=shards)
    return rows


write_avro
