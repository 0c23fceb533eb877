"""Reads what a pipeline wrote as typed rows, and compares two sets of them as multisets."""

import csv
import json
import math
import re
from pathlib import Path
from typing import Any

import fastavro
import openpyxl
import pyarrow.parquet

Outputs = dict[str, list[Any]]

NUMBER = re.compile(r"-?(0|[1-9]\d*)(?P<decimal>\.\d+([eE][-+]?\d+)?|[eE][-+]\d+)?")
SHARD = re.compile(r"-\d{5}-of-\d{5}$")


def without_nulls(value: Any) -> Any:
    """Inside a nested value, null equals absent, as in Beam's tests."""
    if isinstance(value, dict):
        return {key: without_nulls(value[key]) for key in sorted(value) if value[key] is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def typed(cell: str) -> Any:
    """Only spellings that Tenon itself reads as one value are merged: `007` stays text."""
    if number := NUMBER.fullmatch(cell):
        return float(cell) if number["decimal"] else int(cell)
    if cell.startswith(("{", "[")):
        try:
            return without_nulls(json.loads(cell))
        except ValueError:
            return cell
    return {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}.get(cell, cell)


def read_rows(path: Path, suffix: str) -> list[Any]:
    if suffix == ".parquet":
        table = pyarrow.parquet.read_table(path)
        return [[f"{f.name}: {f.type}" for f in table.schema], *([*r.values()] for r in table.to_pylist())]
    if suffix == ".avro":
        with path.open("rb") as file:
            reader = fastavro.reader(file)
            return [repr(reader.writer_schema), *([*r.values()] for r in reader)]
    if suffix == ".xlsx":
        return [[*row] for sheet in openpyxl.load_workbook(path) for row in [[sheet.title], *sheet.values]]
    with pyarrow.input_stream(str(path)) as stream:
        text: str = stream.read().decode()
    lines = text.split("\n")[:-1]
    if suffix in (".csv", ".tsv"):
        records = csv.reader([f"{line}\n" for line in lines], delimiter="," if suffix == ".csv" else "\t")
        return [[typed(cell) for cell in record] for record in records]
    if suffix == ".jsonl":
        return [[[key, without_nulls(value)] for key, value in json.loads(line).items()] for line in lines]
    return lines


def take_outputs(folder: Path) -> Outputs:
    """Removes the files, so that the next run cannot pass on them."""
    outputs: Outputs = {}
    for path in sorted((folder / "out").glob("*")):
        name = SHARD.sub("", path.name)
        outputs.setdefault(name, []).extend(read_rows(path, Path(re.sub(r"\.(gz|zst)$", "", name)).suffix))
        path.unlink()
    return outputs


def sort_key(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        return repr([sort_key(item) for item in (value.items() if isinstance(value, dict) else value)])
    return f"{value + 0.0:.6g}" if type(value) in (int, float) else repr(value)


def is_same(a: Any, b: Any) -> bool:
    if isinstance(a, dict) and isinstance(b, dict):
        return is_same([*a.items()], [*b.items()])
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(is_same, a, b))
    if float in (type(a), type(b)) and {type(a), type(b)} <= {int, float}:
        is_whole = int in (type(a), type(b))
        return a == b or (a != a and b != b) or (not is_whole and math.isclose(a, b, rel_tol=1e-9))
    return type(a) is type(b) and bool(a == b)


def difference(expected: Outputs, actual: Outputs) -> str | None:
    if expected.keys() != actual.keys():
        return f"wrote {sorted(actual)}, not {sorted(expected)}"
    for name, rows in expected.items():
        spare: dict[str, list[Any]] = {}
        for row in actual[name]:
            spare.setdefault(sort_key(row), []).append(row)
        for row in rows:
            alike = spare.get(sort_key(row), [])
            match = next((i for i, other in enumerate(alike) if is_same(row, other)), None)
            if match is None:
                strays = [other for other in actual[name] if not any(is_same(other, r) for r in rows[:2000])]
                return f"{name} lacks {row!r} of its {len(rows)} rows, and has {strays[:1]}"
            del alike[match]
        if len(actual[name]) > len(rows):
            return f"{name} also has {next(row for left in spare.values() for row in left)!r}"
    return None
