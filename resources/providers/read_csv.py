"""Reads delimited text with every cell as its column's type: nothing is guessed, and `007` stays text."""

import csv
import io
from collections.abc import Iterator
from typing import Any, Optional

import apache_beam as beam
from apache_beam.io import fileio
from apache_beam.typehints.row_type import RowTypeConstraint

TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}
NULL_WORDS = {"NA", "N/A", "NaN", "NULL", "\\N"}
BOOLEANS = {"true": True, "false": False}


def column_names(cells: list[str]) -> list[str]:
    written = [cell.strip(" \t") for cell in cells]
    names: list[str] = []
    for number, own in enumerate(written, 1):
        stem = own or f"column_{number}"
        candidates = [stem, *(f"{stem}_{n + 2}" for n in range(len(written)))]
        names.append(next(c for c in candidates if c not in names and (c == own or c not in written)))
    return names


def value_of(cell: str, kind: Any) -> Any:
    if not cell or (kind is not str and cell in NULL_WORDS):
        return None
    return BOOLEANS[cell.lower()] if kind is bool else kind(cell)


@beam.ptransform_fn
def read_csv(root: Any, path: str, columns: dict[str, Any], delimiter: str = ",", skiprows: int = 0) -> Any:
    specs = {name: spec if isinstance(spec, dict) else {"type": spec} for name, spec in columns.items()}
    fields = [(name, spec.get("from", name), TYPES[spec["type"]]) for name, spec in specs.items()]

    def read(file: Any) -> Iterator[Any]:
        csv.field_size_limit(1 << 26)
        text = io.TextIOWrapper(file.open(), "utf-8-sig", newline="")
        for _ in range(skiprows):
            text.readline()
        records = (cells for cells in csv.reader(text, delimiter=delimiter) if any(cells))
        names = column_names(next(records))
        for cells in records:
            row = dict(zip(names, cells, strict=False))
            yield beam.Row(**{name: value_of(row.get(source, ""), kind) for name, source, kind in fields})

    files = root | fileio.MatchFiles(path.replace("[", "[[]")) | fileio.ReadMatches()
    schema = RowTypeConstraint.from_fields([(name, Optional[kind]) for name, _, kind in fields])
    return files | beam.Reshuffle() | beam.FlatMap(read).with_output_types(schema)


read_csv._yaml_requires_inputs = False
read_csv
