"""Python that runs in Tenon's workers, and Avro."""

from collections.abc import Iterator

from tests.beam.case import Case, Step, pipeline_of, saved, step
from tests.python.avro_files import avro, every_type

ORDERS = {"in.csv": "n,word,Unit Price\n1,键 a,1.5\n2,,2.5\n3,b c,\n"}
UDFS = "import math\n\n# Halves.\ndef half(row):\n    return row.n / 2 if row.n % 2 else row.n // 2\n\n"
UDFS += "def root(row) -> int:\n    return math.isqrt(row.n)\n"
READ = step("ReadFromCsv", "In", path="in.csv")


def function(result: str) -> dict[str, str]:
    return {"callable": f"def f(row):\n  return {result}\n"}


def mapped(name: str, source: str, **fields: object) -> Step:
    return step("MapToFields", name, source, language="python", fields=fields)


def cases() -> Iterator[Case]:
    yield Case(
        "python functions",
        pipeline_of(
            READ,
            mapped(
                "First",
                "In",
                text=function("row.word and row.word.title()"),
                nothing=function("None"),
                nested=function("beam.Row(id=row.n, parts=(row.word or '').split())"),
                loose=function("{'n': row.n, 'rest': [row.word]}"),
                half={"path": "udfs.py", "name": "half"},
                root={"path": "udfs.py", "name": "root"},
                squares="[math.comb(k, 2) for k in range(`n`)]  # Pairs.",
                mixed="next(k if k > 1 else 0.5 for k in [n])",
                annotated={"callable": "def f(row) -> float:\n  return row.n\n"},
                declared={**function("row.n"), "output_type": "number"},
            ),
            mapped(
                "Second",
                "First",
                seen=function("f'{row.nested.parts} {row.loose} {row.half} {row.mixed}'"),
                decimals=function("f'{row.annotated} {row.declared}'"),
            ),
            step("Filter", "Kept", "In", language="python", keep=function("row.word")),
            *map(saved, ["First", "Second", "Kept"]),
        ),
        {**ORDERS, "udfs.py": UDFS},
    )
    totals = {
        fn: {"fn": fn, "value": function("row.word and len(row.word) + row.n")}
        for fn in ("sum", "mean", "max")
    }
    failing = mapped(
        "Tried",
        "In",
        size=function("10 // (row.n - 1)"),
        word={**function("row.word"), "output_type": "string"},
    )
    failing["config"]["error_handling"] = {"output": "bad"}
    yield Case(
        "python in other steps",
        pipeline_of(
            step("ReadFromCsv", "In", path="in.csv", columns={"n": "integer", "word": "string"}),
            step("Combine", "Totals", "In", language="python", group_by=[], combine=totals),
            step(
                "Partition",
                "Split",
                "In",
                language="python",
                by=function("'ab'[row.n % 2]"),
                outputs=["a", "b"],
            ),
            mapped("Even", "Split.a", n="n"),
            failing,
            mapped("Causes", "Tried.bad", n="element.n", msg="msg"),
            *map(saved, ["Totals", "Even", "Tried", "Causes"]),
        ),
        ORDERS,
    )
    errors = {"output": "bad"}
    yield Case(
        "python names and numbers",
        pipeline_of(
            READ,
            step("MapToFields", "N", "In", fields={"n": "n"}),
            step("Filter", "Typo", "N", language="python", keep="n == 1 or wird", error_handling=errors),
            mapped("Causes", "Typo.bad", n="element.n", msg="msg"),
            mapped(
                "Lists",
                "N",
                pairs={"callable": "lambda row: [math.comb(k, 2) for k in range(row.n)]"},
                gaps=function("[0.5, float('nan')]"),
            ),
            *map(saved, ["Typo", "Causes", "Lists"]),
        ),
        ORDERS,
    )
    yield Case(
        "python snappy",
        pipeline_of(step("ReadFromAvro", "In", path="in.avro"), saved("In")),
        {"in.avro": avro({"n": "long"}, [[1], [2]], "snappy")},
    )
    yield Case(
        "python avro",
        pipeline_of(
            step("ReadFromAvro", "In", path="in/*.avro"),
            step("WriteToAvro", "Copy", "In", path="out/copy.avro"),
            step("Filter", "None of them", "In", keep="id == 0"),
            step("WriteToAvro", "Empty", "None of them", path="out/empty.avro"),
            saved("In"),
        ),
        {"in/a.avro": every_type(), "in/b.avro": every_type()},
    )
