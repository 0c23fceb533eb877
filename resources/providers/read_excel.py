"""Reads a table from each matching workbook. Workers need openpyxl 3.1."""

import datetime as dt
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import apache_beam as beam
from apache_beam.io import fileio

from resources.providers.input_files import TYPES, as_map, match_files, type_of

NULL_WORDS = ("", "NA", "N/A", "NaN", "NULL", "\\N")
DAY = 86_400_000


def for_openpyxl(data: bytes) -> io.BytesIO:
    """openpyxl does not know the strict form's namespaces, and drops x005F_ from shared texts."""
    strict, usual = b'"http://purl.oclc.org/ooxml/%s/', b'"http://schemas.openxmlformats.org/%s/2006/'
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for space in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(strict % space, usual % space)
            new.writestr(name, part.replace(b"x005F_", b"x005x005F_F_") if "sharedS" in name else part)
    return copy


def unescape(text: str) -> str:
    units = re.sub("_x([0-9A-Fa-f]{4})_", lambda escape: chr(int(escape[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def clock(milliseconds: int) -> str:
    minutes, rest = divmod(abs(milliseconds), 60_000)
    text = f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}".rstrip("0").rstrip(".")
    return "-" * (milliseconds < 0) + text


def shown(value: Any, number_format: str, epoch: dt.datetime) -> Any:
    """A number as its format means it: a date or a code such as 00420 is text."""
    tokens = re.findall(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', number_format.lower())
    tokens = tokens[: [*tokens, ";"].index(";")]
    literal = "".join(token.strip('"\\') for token in tokens if token[0] not in "[_*")
    has_clock, has_day = bool({"h", "s"} & set(tokens)), bool({"d", "y"} & set(tokens))
    is_elapsed = any(re.fullmatch(r"\[[hms]+\]", token) for token in tokens)
    if isinstance(value, dt.time):
        return clock(round((dt.datetime.combine(epoch, value) - epoch).total_seconds() * 1000))
    if isinstance(value, dt.date):
        moment = dt.datetime.fromisoformat(value.isoformat())
        has_clock |= not has_day and isinstance(value, dt.datetime)
    elif (has_clock or has_day or is_elapsed or "m" in tokens) and 1 <= value + epoch.toordinal() < 3_652_060:
        if is_elapsed or (has_clock and not has_day and value >= 0 and round(value * DAY) < DAY):
            return clock(round(value * DAY))
        days = value // 1 + (epoch.year < 1900 and 1 <= value < 60)  # Excel counts a 29 February 1900.
        moment = epoch + dt.timedelta(days, milliseconds=round(value % 1 * DAY))
    else:
        value = int(value) if abs(value) <= 2**53 and value % 1 == 0 else value
        if not (isinstance(value, int) and value >= 0 and re.fullmatch("00[-0 ]*", literal)):
            return value
        digits = list(str(value).zfill(literal.count("0")))
        places = [digits.pop() if c == "0" else c for c in reversed(literal.rstrip("- "))]
        return "".join(digits + places[::-1])
    if not has_clock and moment.time() == dt.time():
        return moment.date().isoformat()
    zone = "Z" if has_clock and has_day and literal.endswith("utc") else ""
    return moment.isoformat(timespec="milliseconds").rstrip("0").rstrip(".") + zone


def filled_rows(data: bytes, sheet: str | None) -> dict[int, dict[int, Any]]:
    """Values by row and column. An error, or a formula with no result, is an exception."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    # load_workbook hides merged cells when it streams, and formulas when it gives their results.
    class Parser(WorkSheetParser):
        def parse_cell(self, element: "Any") -> "tuple[int, Any]":
            cell = super().parse_cell(element)
            value, kind, is_formula = cell["value"], cell["data_type"], element.find(FORMULA_TAG) is not None
            if kind == "e":
                value = ArithmeticError(value)
            elif isinstance(value, str):
                value = unescape(value) or None
            elif value is not None and kind != "b":
                value = shown(value, formats[cell["style_id"] or 0], book.epoch)
            elif is_formula and value is None and kind != "str":
                value = LookupError("a formula that was saved without its result")
            return cell["column"], value

    reader = ExcelReader(for_openpyxl(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    book = reader.wb
    known = dict.fromkeys([*range(27, 37), *range(50, 59)], "d") | dict.fromkeys(
        [32, 33, 34, 35, 55, 56], "h"
    )
    known |= BUILTIN_FORMATS | dict(enumerate(book._number_formats, 164))
    formats = [known.get(style.numFmtId, "") for style in book._cell_styles]
    rows = {}
    for page in [book[sheet]] if sheet else [page for page in book if page.sheet_state == "visible"]:
        parser = Parser(page._get_source(), reader.shared_strings, data_only=True)
        for number, cells in parser.parse():
            if row := {column: value for column, value in cells if value is not None}:
                rows[number] = row
        for merge in parser.merged_cells.mergeCell if parser.merged_cells else []:
            if merge.min_col in rows.get(merge.min_row, ()):
                for number in filter(rows.get, range(merge.min_row, merge.max_row + 1)):
                    rows[number].setdefault(merge.min_col, rows[merge.min_row][merge.min_col])
        if rows:
            break
    return rows


def spell(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def places_by_name(titles: dict[int, Any], width: int) -> dict[str, int]:
    written = {place: spell(title).strip(" \t") for place, title in titles.items()}
    places: dict[str, int] = {}
    for place in range(width):
        stem = written.get(place) or f"column_{place + 1}"
        name, count = stem, 1
        while name in places or (name != written.get(place) and name in written.values()):
            count += 1
            name = f"{stem}_{count}"
        places[name] = place
    return places


def typed(value: object, column: dict[str, Any], errors_as_null: bool) -> object:
    if isinstance(value, ArithmeticError) and (errors_as_null or str(value) == "#N/A"):
        return None
    if isinstance(value, Exception):
        raise ValueError(value)
    kind, form, text = column["type"], column.get("format"), spell(value)
    date, time = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d:\d\d(\.\d+)?"
    shape = {
        "integer": r"-?(0|[1-9]\d*)",
        "number": r"-?(0|[1-9]\d*)?(\.\d+)?([eE][-+]?\d+)?",
        "boolean": "true|false|True|False|TRUE|FALSE",
        "date": date,
        "time": time,
        "local-timestamp": f"{date}(T{time})?",
        "timestamp": f"{date}T{time}Z",
    }.get(str(form) if kind == "string" else kind)
    if value is None or (shape and text.strip(" ") in NULL_WORDS):
        return None
    is_long = kind == "number" and text.lstrip("-").isdigit() and len(text.strip("-0")) > 15
    if (shape and not re.fullmatch(shape, text)) or (is_long and abs(int(text)) > 2**53):
        raise ValueError(f"{text!r}, which is no {form or kind}")
    if form == "local-timestamp" and "T" not in text:
        return text + "T00:00:00"
    return text.lower() == "true" if kind == "boolean" else TYPES[kind](text)


@beam.ptransform_fn
def read_excel(
    root: beam.Pipeline,
    path: str,
    columns: dict[str, Any],
    sheet: str | None = None,
    range: str = "A:XFD",
    header: bool = True,
    skipfooter: int = 0,
    errors_as_null: bool = True,
) -> beam.PCollection:
    columns = {name: as_map(kind) for name, kind in columns.items()}

    def read(file: fileio.ReadableFile) -> Iterator[beam.Row]:
        from openpyxl.utils import range_boundaries

        corners = [range_boundaries(corner) for corner in range.upper().split(":")]
        (left, top, _, _), (right, bottom, _, _) = corners
        rows = []
        for number, row in filled_rows(file.read(), None if sheet is None else str(sheet)).items():
            inside = {column - left: value for column, value in row.items() if left <= column <= right}
            if inside and (top or 1) <= number <= (bottom or number):
                rows.append((number, inside))
        places = places_by_name(rows.pop(0)[1] if header and rows else {}, right - left + 1)
        sources = {name: str(column.get("from", name)) for name, column in columns.items()}
        if (missing := set(sources.values()) - set(places)) and not re.search("[*?]", path):
            raise ValueError(f"{file.metadata.path} has no column {sorted(missing)} in {range}.")
        for number, row in rows[: max(0, len(rows) - skipfooter)]:
            values = {}
            for name, source in sources.items():
                try:
                    values[name] = typed(row.get(places.get(source, -1)), columns[name], errors_as_null)
                except ValueError as error:
                    raise ValueError(f"{file.metadata.path}:{number}: {name!r} holds {error}.") from None
            yield beam.Row(**values)

    files = match_files(root, path) | fileio.ReadMatches()
    return files | beam.FlatMap(read).with_output_types(type_of({"properties": columns}))


read_excel._yaml_requires_inputs = False
read_excel
