"""Timestamps and windows, on bounded data."""

from collections.abc import Iterator
from typing import Any

from tests.beam.case import Case, Step, pipeline_of, saved, step

FILES = {
    "visits.csv": (
        "user,at,n\n"
        "a,2024-05-31T11:59:55Z,1\n"
        "a,2024-05-31 14:00:02+02:00,2\n"
        "b,2024-05-31T12:00:04.25,4\n"
        "a,2024-05-31T12:00:12,8\n"
        ",2024-05-31T12:00:13,16\n"
        ",2024-05-31T12:00:14,32\n"
        "b,2024-06-01,64\n"
    ),
    "sales.csv": "user,second\na,1717156807.5\nb,1717156900\n,1717156813\n",
}
FIXED = {"type": "fixed", "size": "20s", "offset": 5}
SLIDING = {"type": "sliding", "size": "0.5m", "period": "20s"}
SESSIONS = {"type": "sessions", "gap": "10s"}


def timed(name: str, *steps: Step) -> Case:
    sources = [
        step("ReadFromCsv", "Visit rows", path="visits.csv"),
        step("ReadFromCsv", "Sale rows", path="sales.csv"),
        step("AssignTimestamps", "Visits", "Visit rows", timestamp="at"),
        step("AssignTimestamps", "Sales", "Sale rows", timestamp="second + 0"),
    ]
    return Case(name, pipeline_of(*sources, *steps), FILES)


def with_times(source: str, **config: Any) -> list[Step]:
    return [step("ExtractWindowingInfo", f"{source} times", source, **config), saved(f"{source} times")]


def total(name: str, windowing: Any, keys: list[str]) -> list[Step]:
    combine = step("Combine", name, "Visits", group_by=keys, combine={"n": "sum"})
    return [{**combine, "windowing": windowing}, *with_times(name)]


def joined(name: str, windowing: Any, kind: str) -> list[Step]:
    join = step("Join", name, {"v": "Visits", "s": "Sales"}, type=kind, equalities="user")
    return [{**join, "windowing": windowing}, *with_times(name)]


def cases() -> Iterator[Case]:
    words = ["window_string", "window_type", "window_start", "window_end"]
    yield timed(
        "totals in windows",
        *total("Fixed", FIXED, ["user"]),
        *total("Sliding", SLIDING, []),
        *total("Sessions", SESSIONS, ["user"]),
        step("Combine", "Daily", "Fixed", group_by=[], combine={"n": "max"})
        | {"windowing": {"type": "fixed", "size": "1d"}},
        *with_times("Daily", fields=words),
        *with_times("Sales", fields={"when": "timestamp", **{word: word for word in words}}),
    )
    yield timed(
        "writers in windows",
        step("WindowInto", "Slid", "Visits", windowing=SLIDING),
        step("WriteToCsv", "Csv", "Slid", path="out/slid.csv"),
        step("WriteToParquet", "Parquet", "Slid", path="out/slid.parquet"),
        step("WriteToExcel", "Excel", "Visits", path="out/visits.xlsx") | {"windowing": SESSIONS},
        step("MapToFields", "Moments", "Slid", fields={"at": "at"}),
        step("WriteToText", "Text", "Moments", path="out/slid.txt"),
    )
    objects = ["timestamp", "window_start", "window_end", "window_object"]
    shown = {name: f"str({name})" for name in objects}
    computed = {
        "day": "window_start.to_rfc3339()[:10]",
        "late": "float(timestamp - window_start)",
        "next": {"callable": "lambda row: str(row.window_object.end + 0.5)"},
        "kept": "window_end",
    }
    span = {"fn": "sum", "value": "int(window_end) - int(window_start)"}
    yield timed(
        "times as objects",
        step("ExtractWindowingInfo", "Bare", "Visit rows", fields=[*objects, "pane_info"]),
        step("MapToFields", "Shown", "Bare", language="python", fields={**shown, "pane": "str(pane_info)"}),
        step("Combine", "Sums", "Visits", group_by="user", combine={"n": "sum"}) | {"windowing": SESSIONS},
        step("ExtractWindowingInfo", "Facts", "Sums", fields=objects),
        step("Filter", "Long", "Facts", language="python", keep="window_end - window_start > 10"),
        step("MapToFields", "Computed", "Long", language="python", fields={**shown, **computed}),
        step("Combine", "Spans", "Facts", language="python", group_by="window_start", combine={"span": span})
        | {"windowing": {"type": "global"}},
        step("ExtractWindowingInfo", "Stamps", "Sales", fields={"at": "timestamp"}),
        step("MapToFields", "Only", "Stamps", fields={"at": "at"}),
        step(
            "AssertEqual",
            "Seconds",
            "Only",
            elements=[{"at": 1717156807.5}, {"at": 1717156900}, {"at": 1717156813}],
        ),
        *map(saved, ["Bare", "Shown", "Long", "Computed", "Spans"]),
    )
    yield timed("joins in windows", *joined("Fixed", FIXED, "outer"), *joined("Sliding", SLIDING, "inner"))
    yield timed("a join in sessions", *joined("Sessions", SESSIONS, "outer"))
    yield Case(
        "windowing on a pipeline",
        pipeline_of(
            step("ReadFromCsv", "Rows", path="visits.csv"),
            step("Combine", "Sums", "Rows", group_by="user", combine={"n": "sum"}),
            step("AssignTimestamps", "Timed", "Rows", timestamp="at"),
            step("Combine", "Minutes", "Timed", group_by="user", combine={"n": "sum"}),
            saved("Sums"),
            *with_times("Minutes"),
        )
        + "  windowing: {type: fixed, size: 60s}\n",
        FILES,
    )
