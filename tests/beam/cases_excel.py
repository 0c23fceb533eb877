"""Workbooks, read and written."""

import datetime as dt
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

import openpyxl

from tests.beam.case import PUBLIC_DATA, Case, Files, pipeline_of, saved, step

FORMATS = ["mm-dd-yy", "m/d/yy h:mm", "h:mm AM/PM", "mm:ss.0", "[h]:mm", "00000", "000\\-0000", "0.00E+00"]
FORMATS += ['0 "days"', "[Red]#,##0_s\\m", "@", "[$-409]d\\ mmm\\ yyyy;@", 'yyyy-mm-dd hh:mm:ss" UTC"']
NUMBERS = [0, 1, 59, 60, 61, -1.25, 420, 45292, 45292.999999999, 1.5 / 86400, 0.9999999999, 2958466, 1e20]


def packed(book: Any) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def book_of(rows: Sequence[Sequence[object]], **options: bool) -> Any:
    book = openpyxl.Workbook(**options)
    for row in rows:
        book.active.append(row)
    return book


def replaced(workbook: bytes, changes: dict[bytes, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for before, after in changes.items():
                part = part.replace(before, after)
            new.writestr(name, part)
    return file.getvalue()


def copying(name: str, files: Files, later_files: Files | None = None, **options: object) -> Case:
    read = step("ReadFromExcel", "Rows", **{"path": "in.xlsx", **options})
    write = step("WriteToExcel", "Save", "Rows", path="out/rows.xlsx", sheet="R&D")
    return Case(f"excel: {name}", pipeline_of(read, write, saved("Rows")), files, later_files or {})


def report(row_count: int) -> bytes:
    rows = [
        [None, "north" if n == 0 else None, n, "#N/A" if n == 3 else n / 2, dt.date(2024, 1, n + 1), n > 1]
        for n in range(row_count)
    ]
    header = [None, "Region", " v", "v", None, "Is paid"]
    book = book_of([["Sales report"], [], header, *rows, [None, "Total", 1], [], [None, "Source: us"]])
    book.active.merge_cells("B4:B5")
    book.create_sheet("Cover", 0).append(["Made by us"])
    return packed(book)


def formatted(epoch: dt.datetime) -> bytes:
    book = book_of([["value", "format"]])
    book.epoch = epoch
    for number_format in FORMATS:
        for number in NUMBERS:
            book.active.append([number, number_format])
            book.active.cell(book.active.max_row, 1).number_format = number_format
    return packed(book)


def awkward_values() -> Case:
    texts = ["=1+1", "+1", "@x", "007", " a\tb\n", "\1", "<&>", "_x0041_", "😀", "#N/A", "2024-02-30", None]
    rows = [
        {"t": text, "i": 10 ** (n + 7) + 1, "x": 0.1 * n, "list": [n], "day": f"{1895 + n}-03-01"}
        for n, text in enumerate(texts)
    ]
    columns = {"t": "string", "i": "integer", "x": "number", "day": {"type": "string", "format": "date"}}
    steps = [
        step(
            "ReadFromJson",
            "Rows",
            path="in.jsonl",
            columns={**columns, "list": {"type": "array", "items": "integer"}},
        ),
        step("WriteToExcel", "Save", "Rows", path="out/rows.xlsx", header=["=t", "i", "x x", "day", "list"]),
        step("WriteToExcel", "Save texts", "Rows", path="out/texts.xlsx", columns={"t": columns["day"]}),
        step("Filter", "None", "Rows", language="python", keep="i < 0"),
        step("WriteToExcel", "Save none", "None", path="out/none.xlsx"),
    ]
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    return Case("excel: awkward values", pipeline_of(*steps), {"in.jsonl": lines})


def public_sheets() -> Iterator[Case]:
    if not PUBLIC_DATA.exists():
        print("Skipped: ../shared/data is not there.")
        return
    for path in sorted(PUBLIC_DATA.glob("xlsx/*.xlsx")):
        for sheet in openpyxl.load_workbook(path).sheetnames:
            notes = {"skipfooter": 4} if path.stem == "deaths" else {}
            yield copying(f"{path.name} {sheet}", {"in.xlsx": path.read_bytes()}, None, sheet=sheet, **notes)
    changes = {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
        b"Prince": b"_x0001__x005F_x0041_x005F__xD83D__xDE00_",
    }
    strict = replaced((PUBLIC_DATA / "xlsx/deaths.xlsx").read_bytes(), changes)
    yield copying("strict form with escapes", {"in.xlsx": strict}, skipfooter=4)


def cases() -> Iterator[Case]:
    yield copying("a report that grows", {"in.xlsx": report(3)}, {"in.xlsx": report(20)}, skipfooter=2)
    yield copying(
        "a pattern", {"[1]a.xlsx": report(3), "[1]b.xlsx": report(5)}, path="[1]*.xlsx", skipfooter=2
    )
    yield copying("no header", {"in.xlsx": report(5)}, sheet="Sheet", range="$c$4:D7", header=False)
    yield copying("formats in 1900", {"in.xlsx": formatted(dt.datetime(1899, 12, 30))})
    yield copying("formats in 1904", {"in.xlsx": formatted(dt.datetime(1904, 1, 1))})
    moments = [dt.date(2024, 2, 29), dt.datetime(2024, 1, 1), dt.time(1, 2, 3, 500_000)]
    texts: list[Sequence[object]] = [
        ["a", "b", "c", "n"],
        [*moments, "1"],
        ["2024-03-01", dt.date(2024, 1, 2), "NA", 2.5],
    ]
    yield copying("values as text", {"in.xlsx": packed(book_of(texts, iso_dates=True))})
    yield awkward_values()
    yield from public_sheets()
