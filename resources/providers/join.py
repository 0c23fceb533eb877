"""Joins two inputs without Java. Null and NaN match nothing."""

from collections.abc import Iterator
from typing import Any, Optional

import apache_beam as beam
from apache_beam.typehints.row_type import RowTypeConstraint
from apache_beam.typehints.schemas import named_fields_from_element_type


def as_key(value: Any) -> str:
    """Numbers are equal by value, and meet text as text."""
    is_whole = isinstance(value, float) and -(2.0**63) <= value < 2.0**63 and value % 1 == 0
    return str(int(value) if is_whole else value)


def choose_fields(schemas: dict[str, dict[str, Any]], fields: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """Maps each output name to an input and its field. A name that is taken gets a number."""
    chosen: dict[str, tuple[str, str]] = {}
    for side in {**fields, **schemas}:
        entry = list(schemas[side]) if fields.get(side, "*") == "*" else fields[side]
        for stem, field in entry.items() if isinstance(entry, dict) else zip(entry, entry, strict=True):
            candidates = [stem, *(f"{stem}{n}" for n in range(len(chosen)))]
            chosen[next(name for name in candidates if name not in chosen)] = side, field
    return chosen


@beam.ptransform_fn
def join(
    inputs: Any, equalities: Any, type: Any = "inner", fields: Any = None, side_input: Any = None
) -> Any:
    a, b = inputs
    kept = (
        type["outer"]
        if isinstance(type, dict)
        else {"inner": [], "left": [a], "right": [b], "outer": [a, b]}[type]
    )
    links = [{a: equalities, b: equalities}] if isinstance(equalities, str) else equalities
    schemas = {side: dict(named_fields_from_element_type(inputs[side].element_type)) for side in inputs}
    chosen = choose_fields(schemas, fields or {})

    def merge(rows: dict[str, Any]) -> Any:
        return beam.Row(
            **{name: getattr(rows.get(side), field, None) for name, (side, field) in chosen.items()}
        )

    def by_key(row: Any, side: str) -> Iterator[Any]:
        values = [getattr(row, link[side]) for link in links]
        if all(value is not None and value == value for value in values):
            yield repr([as_key(value) for value in values]), row
        elif side in kept:
            yield beam.pvalue.TaggedOutput("keyless", merge({side: row}))

    def pairs(group: dict[str, Any]) -> Iterator[Any]:
        for left in group[a] or ([None] if b in kept else []):
            for right in group[b] or ([None] if a in kept else []):
                yield merge({a: left, b: right})

    def stamp(row: Any, window: Any = beam.DoFn.WindowParam) -> Any:
        return beam.window.WindowedValue(row, window.max_timestamp(), [window])

    def look_up(entry: Any, table: Any) -> dict[str, Any]:
        return {a: [entry[1]], b: [entry[1]], side_input: table.get(entry[0], [])}

    split = {
        s: inputs[s] | f"Key {s}" >> beam.FlatMap(by_key, s).with_outputs("keyless", main="keyed")
        for s in inputs
    }
    if side_input is None or side_input in kept:
        groups = {side: split[side].keyed for side in inputs} | beam.CoGroupByKey() | beam.Values()
    else:
        table = (
            split[side_input].keyed | beam.GroupByKey() | beam.MapTuple(lambda key, rows: (key, list(rows)))
        )
        groups = split[b if side_input == a else a].keyed | beam.Map(look_up, beam.pvalue.AsDict(table))
    types = [(name, Optional[schemas[side][field]]) for name, (side, field) in chosen.items()]
    parts = [
        groups | beam.FlatMap(pairs),
        *(split[s].keyless | f"Stamp {s}" >> beam.Map(stamp) for s in kept),
    ]
    return (
        parts
        | beam.Flatten()
        | "Type" >> beam.Map(lambda row: row).with_output_types(RowTypeConstraint.from_fields(types))
    )


join
