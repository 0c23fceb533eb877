"""Expressions and lambdas that Tenon evaluates itself, and that Export has to respell for Beam."""

import json
from collections.abc import Iterator
from typing import Any

from tests.beam.case import Case, Step, pipeline_of, saved, step

TEXTS = "Unit Price,datetime,max,name,n\n1234.5,2024-02-29T10:30:00Z,3,o'neil é-12,7\n"
MORE_TEXTS = TEXTS + '-0.125,2021-01-03 00:00:00.25+01:00,-4,"ÄB {x} 345,6",\n'
ORDER = {"customer": {"name": "Ann", "vip": True}, "lines": [{"sku": "a", "price": 2.5}], "sizes": [3, 1, 2]}
SPARSE_ORDER = {"customer": {"vip": False}, "lines": [{"price": 4}, {"sku": "é"}], "sizes": []}


def computed(name: str, /, **fields: Any) -> Step:
    return step("MapToFields", name, "Rows", fields=fields)


def on_texts(name: str, *steps: Step) -> Case:
    rows = step("ReadFromCsv", "Rows", path="rows.csv")
    pipeline = pipeline_of(rows, *steps, *(saved(each["name"]) for each in steps))
    return Case(name, pipeline, {"rows.csv": TEXTS}, {"rows.csv": MORE_TEXTS})


def modules() -> Case:
    moment = "datetime.datetime.fromisoformat(datetime)"
    return on_texts(
        "formats and modules",
        computed(
            "Formats",
            label="f'{{{name!r:>20}}} {`Unit Price`:,.2f} {math.floor(`Unit Price`):05d} {max(max, 0)} {n}'",
            other='f"{math.pi:.3}" + "{} {x:+}".format(name.title(), x=max)',
            joined="'-'.join(sorted(name.rsplit(None, 1))) + name.partition(' ')[2].center(9, '*')",
            pair="[max, n]",
        ),
        computed(
            "Patterns",
            digits=r"re.findall(r'\d+', name)",
            word=r"re.search(r'(?P<w>\bé)|(B)', name).group('w')",
            tidy=r"__import__('re').sub(r'\W+', '_', name, flags=re.I)",
            found="bool(re.match('o', name))",
        ),
        computed(
            "Dates",
            moment=f"{moment} + datetime.timedelta(hours=max)",
            day=f"{moment}.date() if n else None",
            month=f"{moment}.strftime('%Y-%m')",
            age=f"({moment}.date() - datetime.date(2020, 1, 1)).days",
            clock="datetime.split('-')[0]",
        ),
        step("Filter", "Kept", "Rows", keep=r"re.search(r'\d$', name) and math.isfinite(`Unit Price`)"),
        step(
            "Combine", "Days", "Rows", group_by=[], combine={"last": {"value": f"{moment}.year", "fn": "max"}}
        ),
    )


def nested() -> Case:
    fields = computed(
        "Parts",
        name="order.customer.name",
        customer="order and order.customer",
        sku="order.lines[0].sku",
        price="order.lines[0].price",
        count="len(order.lines or [])",
        rest="order.lines[1:]",
        sizes="sorted(order.sizes, reverse=True)",
        total="sum(order.sizes) + (2 in order.sizes)",
    )
    return Case(
        "nested fields",
        pipeline_of(step("ReadFromJson", "Rows", path="rows.jsonl"), fields, saved("Parts")),
        {"rows.jsonl": json.dumps({"order": ORDER})},
        {"rows.jsonl": "".join(json.dumps({"order": each}) + "\n" for each in (ORDER, SPARSE_ORDER))},
    )


def lambdas() -> Case:
    return on_texts(
        "lambdas",
        computed(
            "Called",
            same={"callable": "lambda row: row.n"},
            plain={"callable": "lambda row: row.name.upper()\n"},
            renamed={"callable": "lambda r: f'{max(r.max, 0)} {math.ceil(r.`Unit Price`)}'"},
            widened={"callable": "lambda row: row.n or 0.5"},
            day={"callable": "lambda row: datetime.date.fromisoformat(row.datetime[:10])"},
        ),
        step("Filter", "Kept", "Rows", keep={"callable": "lambda row: re.match('o', row.name)"}),
    )


def cases() -> Iterator[Case]:
    yield from (modules(), nested(), lambdas())
