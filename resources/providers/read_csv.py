"""Reads delimited text with every cell as its column's type: nothing is guessed, and `007` stays text."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from typing import Any, Optional

import apache_beam as beam
from apache_beam.typehints.row_type import RowTypeConstraint

from resources.providers.text_input import lines_of, read_files

TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}
BOOLEANS = {"true": True, "false": False, "1": True, "0": False}


def table_lines(lines: Iterator[str], skiprows: Any, skipfooter: int) -> Iterator[str]:
    skipped = skiprows if isinstance(skiprows, list) else range(skiprows)
    held: deque[str] = deque()
    for number, line in enumerate(lines):
        held.extend([] if number in skipped else [line])
        if len(held) > skipfooter:
            yield held.popleft()


def records(lines: Iterator[str], separator: str, options: dict[str, Any]) -> Iterator[list[str]]:
    csv.field_size_limit(1 << 26)
    comment, skips_spaces = options.get("comment", ""), options.get("skipinitialspace", False)
    quote = None if str(options.get("quoting")) in ("3", "none") else '"'
    lead = f"(?:^|(?<={re.escape(separator)}))" + " *" * skips_spaces
    # A cell in quotes, and the spaces after it. The second group is empty until the cell is closed.
    quoted = re.compile(f'({lead}"[^"]*(?:""[^"]*)*("?))' + " *" * (separator != " "))
    for first in lines:
        is_comment = comment and first.startswith(comment)
        if first.strip(separator + "\r\n" + " " * skips_spaces) and not is_comment:
            line = first
            while quote and quote in line and not all(closing for _, closing in quoted.findall(line)):
                line += next(lines)
            line = quoted.sub(r"\1", line) if quote and '" ' in line else line
            yield next(
                csv.reader([line], delimiter=separator, quotechar=quote, skipinitialspace=skips_spaces)
            )


def column_names(cells: list[str], names: Any) -> list[str]:
    given = names if isinstance(names, dict) else dict(enumerate(names or [], 1))
    written = {int(n): str(name).strip(" \t") for n, name in chain(enumerate(cells, 1), given.items())}
    chosen: list[str] = []
    for number in range(1, max(written) + 1):
        stem = written.get(number) or f"column_{number}"
        others = (name for name in chain([stem], (f"{stem}_{n}" for n in count(2))) if name not in chosen)
        chosen.append(
            next(name for name in others if name == written.get(number) or name not in written.values())
        )
    return chosen


def converter(kind: Any, source: str, options: dict[str, Any]) -> Callable[[str], Any]:
    listed = options.get("na_values", [])
    listed = listed.get(source, []) if isinstance(listed, dict) else listed
    nulls = {"", *map(str, listed if isinstance(listed, list) else [listed])}
    words = {"", "NA", "N/A", "NaN", "NULL", "\\N"} if options.get("keep_default_na", True) else {""}
    decimal = options.get("decimal", ".")
    marks = str.maketrans(decimal, ".", options.get("thousands", ""))
    # Beside the decimal mark, the other mark can only group digits.
    both_marks = str.maketrans(decimal, ".", options.get("thousands", ".,".replace(decimal, "")))

    def convert(cell: str) -> Any:
        if cell in nulls or (kind is not str and cell.strip() in words):
            return None
        if kind is str or kind is bool:
            return cell if kind is str else BOOLEANS[cell.strip().lower()]
        plain = cell.translate(both_marks if decimal in cell else marks)
        whole, _, fraction = plain.partition(".")
        return int(whole) if kind is int and not fraction.strip("0 ") else kind(plain)

    return convert


@beam.ptransform_fn
def read_csv(root: Any, path: str, columns: dict[str, Any], **options: Any) -> Any:
    specs = {name: spec if isinstance(spec, dict) else {"type": spec} for name, spec in columns.items()}
    sources = {name: spec.get("from", name) for name, spec in specs.items()}
    converters = {
        name: converter(TYPES[spec["type"]], sources[name], options) for name, spec in specs.items()
    }
    separator = options.get("delimiter", options.get("sep", ",")).replace("\\t", "\t")
    has_header = str(options.get("header", "names" not in options)) in ("0", "True")

    def read(stream: Any) -> Iterator[Any]:
        lines = lines_of(stream, options.get("encoding", "utf-8"))
        lines = table_lines(lines, options.get("skiprows", 0), options.get("skipfooter", 0))
        rows = records(lines, separator, options)
        head = list(islice(rows, 1))
        first = head[0] if head else [""]
        names = column_names(first if has_header else [""] * len(first), options.get("names"))
        if (missing := set(sources.values()) - set(names)) and not re.search("[*?]", path):
            raise ValueError(f"{path} has no column {sorted(missing)}")
        for cells in rows if has_header else chain(head, rows):
            if any(cells[len(names) :]):
                raise ValueError(f"A row of {path} has more cells than the header: {cells}")
            if len(cells) > 1 or len(names) == 1 or cells[0].strip(" \t") or not cells[0]:
                row = dict(zip(names, cells, strict=False))
                yield beam.Row(**{name: converters[name](row.get(sources[name], "")) for name in sources})

    schema = RowTypeConstraint.from_fields(
        [(name, Optional[TYPES[spec["type"]]]) for name, spec in specs.items()]
    )
    return read_files(root, path, read, schema)


read_csv._yaml_requires_inputs = False
read_csv
