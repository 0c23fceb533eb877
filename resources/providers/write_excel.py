"""Writes the rows to one workbook, on one worker. Workers need openpyxl 3.1."""

import datetime as dt
import io
import json
import math
import re
from collections.abc import Iterable
from typing import Any

import apache_beam as beam
from apache_beam.io.filesystems import FileSystems
from apache_beam.typehints.schemas import named_fields_from_element_type

DATE, TIME = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d:\d\d(\.\d{0,2}[1-9])?"
FORMS = {
    "date": (DATE, "yyyy-mm-dd"),
    "time": (TIME, "hh:mm:ss"),
    "local-timestamp": (f"{DATE}T{TIME}", "yyyy-mm-dd hh:mm:ss"),
    "timestamp": (f"{DATE}T{TIME}Z", 'yyyy-mm-dd hh:mm:ss" UTC"'),
}


def plain(value: object) -> object:
    if hasattr(value, "_asdict"):
        return {key: plain(part) for key, part in value._asdict().items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def serial(iso: str, form: str) -> float | None:
    """Nothing for other text, a day before March 1900, or a time finer than a millisecond."""
    if not re.fullmatch(FORMS[form][0], iso) or (form != "time" and iso < "1900-03"):
        return None
    try:
        moment = dt.datetime.fromisoformat("1899-12-30T" + iso if form == "time" else iso.rstrip("Z"))
    except ValueError:
        return None
    return (moment - dt.datetime(1899, 12, 30)) / dt.timedelta(days=1)


def fill(cell: Any, value: object, form: str | None) -> None:
    """Sets the value past openpyxl's guesses, which round doubles and take =1+1 for a formula."""
    days = serial(value, form) if form in FORMS and isinstance(value, str) else None
    if isinstance(value, bool):
        cell.value = value
    elif days is not None:
        cell._value, cell.number_format = repr(days), FORMS[str(form)][1]
    elif isinstance(value, int) and abs(value) < 10**15:
        cell._value, cell.number_format = repr(value), "0"
    elif isinstance(value, float) and not math.isinf(value):
        cell._value = None if math.isnan(value) else repr(value)
    elif value is not None and value != "":
        compact = json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))
        text = str(value) if isinstance(value, str | float) else compact
        if len(text.encode("utf-16-le")) > 2 * 32_767:
            raise ValueError(f"A cell in Excel holds at most 32,767 characters: {text[:40]!r}...")
        unsafe = "[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f])"
        cell._value, cell.data_type = re.sub(unsafe, lambda c: f"_x{ord(c[0]):04X}_", text), "s"
        cell.quotePrefix = text[0] in "=+-@'.0123456789" or text.lower() in ("true", "false")


@beam.ptransform_fn
def write_excel(
    rows: beam.PCollection,
    path: str,
    header: list[str] | None = None,
    columns: dict[str, Any] | None = None,
    sheet: str = "Sheet1",
) -> beam.PCollection:
    fields = [name for name, _ in named_fields_from_element_type(rows.element_type)]
    names = [str(name) for name in header or fields]
    kinds = [(columns or {}).get(name) for name in fields]
    forms = [kind.get("format") if isinstance(kind, dict) else None for kind in kinds]

    def write(_: None, all_rows: Iterable[Any]) -> None:
        import openpyxl

        table = [names]
        for row in all_rows:
            table.append([getattr(row, field) for field in fields])
            if len(table) > 1_048_576:
                raise ValueError("A sheet in Excel holds at most 1,048,576 rows, counting the header.")
        book = openpyxl.Workbook(write_only=True)
        page = book.create_sheet(str(sheet))
        for c, name in enumerate(names):
            letter = openpyxl.utils.get_column_letter(c + 1)
            width = max(len(name) + 2, *(len(str(values[c])) for values in table))
            page.column_dimensions[letter].width = min(max(width + 2, 9), 60)
        page.freeze_panes, page.auto_filter.ref = "A2", f"A1:{letter}{len(table)}"
        for values in table:
            cells = [openpyxl.cell.WriteOnlyCell(page) for _ in values]
            for cell, value, form in zip(cells, values, forms, strict=True):
                fill(cell, value, None if values is names else form)
                if values is names:
                    cell.font = openpyxl.styles.Font(name="Calibri", size=11, bold=True)
            page.append(cells)
        packed = io.BytesIO()
        book.save(packed)
        folder, name = FileSystems.split(path)
        draft = FileSystems.join(folder, f"beam-temp-{name}")
        with FileSystems.create(draft) as file:
            file.write(packed.getvalue())
        FileSystems.rename([draft], [path])

    every_row = beam.pvalue.AsIter(rows | beam.WindowInto(beam.window.GlobalWindows()))
    _ = rows.pipeline | beam.Create([None]) | beam.Map(write, every_row)
    return rows


write_excel
