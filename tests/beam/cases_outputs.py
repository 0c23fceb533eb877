"""Steps with several outputs, lists and checks. `stack` is left out: on Beam it is a traceback."""

import json
from collections.abc import Iterator
from typing import Any

from tests.beam.case import Case, Step, pipeline_of, saved, step

ERRORS = {"output": "bad"}
TIDY = "id,n,d,kind\n1,6,3,a\n"
WILD = TIDY + "2,1,0,b\n3,,1,it's\n4,2,1,\n5,-9,3,a\n"
ORDERS: list[dict[str, Any]] = [
    {"id": 1, "tags": ['x,"]', "é"], "lines": [{"sku": "p", "qty": 2}, {"sku": "q", "qty": 1}], "w": [0.5]},
    {"id": 1, "tags": [], "lines": [{"sku": "r", "qty": None}], "w": [2.5, None]},
    {"id": 2, "tags": ["z"], "lines": [], "w": None},
]


def python(kind: str, name: str, source: str, /, **config: Any) -> Step:
    return step(kind, name, source, language="python", **config)


def failures(name: str) -> list[Step]:
    """Saves a step's errors, and the rows that they turn back into."""
    return [
        python("MapToFields", f"{name} why", f"{name}.bad", fields={"element": "element", "msg": "msg"}),
        step("StripErrorMetadata", f"{name} again", f"{name}.bad"),
        saved(f"{name} why"),
        saved(f"{name} again"),
    ]


def on_table(name: str, *steps: Step) -> Case:
    rows = step("ReadFromCsv", "Rows", path="rows.csv")
    return Case(name, pipeline_of(rows, *steps), {"rows.csv": TIDY}, {"rows.csv": WILD})


def on_orders(name: str, *steps: Step) -> Case:
    lines = "".join(json.dumps(order) + "\n" for order in ORDERS)
    rows = step("ReadFromJson", "Rows", path="rows.jsonl")
    return Case(name, pipeline_of(rows, *steps), {"rows.jsonl": lines})


def handled_errors() -> Case:
    fields = {"ratio": "n / d", "kind": {"expression": "kind", "output_type": "string"}}
    return on_table(
        "error handling",
        python("MapToFields", "Ratio", "Rows", fields=fields, error_handling={**ERRORS, "threshold": 0.7}),
        python("Filter", "Large", "Rows", keep="n // d > 1", error_handling=ERRORS),
        python("AssignTimestamps", "Timed", "Rows", timestamp="n", error_handling=ERRORS),
        *(each for name in ("Ratio", "Large") for each in (saved(name), *failures(name))),
        saved("Timed"),
        *failures("Timed"),
    )


def threshold_with_schema() -> Case:
    """Two rows of five fail in the step, and one of the other three in its schema: neither is half."""
    return on_table(
        "a threshold for the step and for its schema",
        python(
            "Filter",
            "Kept",
            "Rows",
            keep="n / d < 9",
            error_handling={**ERRORS, "threshold": 0.5},
            output_schema={"type": "object", "properties": {"n": {"type": "integer", "minimum": 0}}},
        ),
        saved("Kept"),
        python("MapToFields", "Failed", "Kept.bad", fields={"id": "element.id"}),
        saved("Failed"),
    )


def partitions() -> Case:
    return on_table(
        "partitions",
        step("Partition", "Open", "Rows", by="kind", outputs=["a", "b"], unknown_output="rest"),
        step(
            "Partition",
            "Closed",
            "Rows",
            by="kind if n > 0 else 'b'",
            outputs=["a", "b"],
            error_handling=ERRORS,
        ),
        step("Partition", "Strict", "Rows", by="kind", outputs=["a"], error_handling=ERRORS),
        step("Join", "Pairs", {"x": "Open.a", "y": "Closed.b"}, equalities="kind"),
        step("Combine", "Sums", ["Open.b", "Open.rest"], group_by=[], combine={"n": "sum"}),
        *map(saved, ["Open.a", "Open.rest", "Closed.a", "Strict", "Pairs", "Sums"]),
        *failures("Closed"),
        *failures("Strict"),
    )


def renamed_fields() -> Case:
    steps = [
        step("ReadFromCsv", "Rows", path="rows.csv"),
        python(
            "MapToFields",
            "Split",
            "Rows",
            fields={"the tags": "`the tags`.split(';')"},
            error_handling=ERRORS,
        ),
        step("StripErrorMetadata", "Again", "Split.bad"),
        step("Explode", "Tags", "Split", fields="the tags"),
        step("Partition", "Parts", "Tags", by="the tags", outputs=["a"], unknown_output="rest"),
    ]
    pipeline = pipeline_of(*steps, *map(saved, ["Again", "Parts.a", "Parts.rest"]))
    return Case("outputs with renamed fields", pipeline, {"rows.csv": "id,the tags\n1,a;b\n2,\n"})


def schemas() -> Case:
    properties = {
        "n": {"type": "number", "minimum": 0},
        "d": {"exclusiveMinimum": 0},
        "kind": {"type": ["string", "null"], "enum": ["a", "b"], "maxLength": 3},
    }
    schema = {"type": "object", "properties": properties, "required": ["kind"]}
    return on_table(
        "schemas",
        step("ValidateWithSchema", "Valid", "Rows", schema=schema, error_handling=ERRORS),
        python("Filter", "Kept", "Rows", keep="n > 1", output_schema=schema, error_handling=ERRORS),
        step(
            "Combine", "Means", "Rows", group_by=[], combine={"n": "mean"}, output_schema={"required": ["n"]}
        ),
        step("AssertEqual", "Expect", "Valid", elements=[{"id": 1, "n": 6, "d": 3, "kind": "a"}]),
        *map(saved, ["Valid", "Kept", "Means"]),
        *failures("Valid"),
        *failures("Kept"),
    )


def lists() -> Case:
    line = {"type": "object", "properties": {"sku": {"type": "string"}, "qty": {"type": "integer"}}}
    typed = {"expression": "lines", "output_type": {"type": "array", "items": {**line, "required": ["sku"]}}}
    totals = {"tags": "concat", "w": "concat", "ids": {"value": "id * 2", "fn": {"type": "group"}}}
    return on_orders(
        "lists",
        step("Explode", "Lines", "Rows", fields="lines"),
        step("Explode", "Zip", "Rows", fields=["tags", "lines"], cross_product=False),
        step("Explode", "Cross", "Rows", fields=["tags", "lines"], cross_product=True),
        step("Explode", "Weights", "Rows", fields="w", error_handling=ERRORS),
        step("Join", "Again", {"l": "Lines", "z": "Zip"}, equalities="id"),
        python("MapToFields", "Typed", "Rows", fields={"lines": typed}),
        step("Combine", "Listed", "Rows", group_by="id", combine=totals),
        # The order within each list is left to the runner.
        step("Explode", "Items", "Listed", fields=[*totals], cross_product=True),
        step(
            "ValidateWithSchema",
            "Valid",
            "Rows",
            schema={"properties": {"tags": {"minItems": 1}}},
            error_handling=ERRORS,
        ),
        *map(saved, ["Lines", "Zip", "Cross", "Weights", "Again", "Typed", "Items", "Valid"]),
        *failures("Weights"),
        *failures("Valid"),
    )


def cases() -> Iterator[Case]:
    yield from (handled_errors(), partitions(), renamed_fields(), schemas(), lists(), threshold_with_schema())
