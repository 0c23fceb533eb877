"""Each difference in the steps other than Join, readers and writers."""

from collections.abc import Iterator

from tests.beam.case import Case, Step, pipeline_of, saved, step

TIDY = "g,i,x,t,b,none\na,1,1.5,p,true,\n"
WILD = (
    f"{TIDY}a,,,,,\na,9007199254740993,-0.0,é z,false,\nb,,,,,\nb,,,,,\n"
    ",0,0.0,NA,true,\n,-7,2,007,TRUE,\nc,4,1e-05,a b,false,\n"
)


def on_rows(name: str, *steps: Step) -> Case:
    rows = step("ReadFromCsv", "Rows", path="rows.csv")
    return Case(
        name,
        pipeline_of(rows, *steps, *(saved(each["name"]) for each in steps)),
        {"rows.csv": TIDY},
        {"rows.csv": WILD},
    )


def totals() -> Case:
    pairs = [(f, v) for f in ("sum", "mean", "min", "max", "count", "any", "all") for v in "ixb"]
    pairs += [(f, v) for f in ("min", "max", "all") for v in ("t", "none")] + [("sum", "none")]
    pairs += [
        ("sum", "x or 0"),
        ("sum", "(i or 0) > 0"),
        ("min", "None if x is None else -x"),
        ("count", "1"),
    ]
    combine = {f"{f}_{n}": {"value": v, "fn": f} for n, (f, v) in enumerate(pairs)}
    return on_rows(
        "totals with nulls",
        step("Combine", "Groups", "Rows", group_by="g", combine={**combine, "i": "max", "x": "mean"}),
        step("Combine", "Whole", "Rows", group_by=[], combine=combine),
        step("Combine", "Distinct", "Rows", group_by=["x", "b", "x"], combine={}),
        step("Join", "Again", {"r": "Rows", "s": "Groups"}, equalities="g"),
    )


def expressions() -> Case:
    fields = {
        "flags": "((i or 0) > 0) + ((i or 0) > 1)",
        "inverse": "2 ** -1",
        "wide": "x or 0",
        "wide_or_null": "None if x is None else 0 if x > 1 else x",
        "count": "b or 2",
        "declared": {"expression": "len(t or '')", "output_type": "number"},
        "two lines": "('yes' # why\n if `t` else '''n\no''')\n",
        "parts": "(t or '').split(' ')",
        "nothing": None,
        "truth": True,
        "seven": {"expression": 7},
        "max": "max(i or 0, 2)",
        "braces": "'{{ a }} {# b #} {% c %} {#'",
    }
    return on_rows(
        "expressions",
        step("MapToFields", "Computed", "Rows", append=True, fields=fields),
        step(
            "MapToFields",
            "Texts",
            "Computed",
            fields={"w": "str(wide) + str(declared) + `two lines`", "m": "max(max, 3)"},
        ),
        step("Join", "Joined", {"a": "Computed", "b": "Rows"}, equalities="t", type="left"),
        step("Filter", "Generic", "Joined", keep='g == "a"'),
        step("Combine", "Counted", "Joined", group_by="g", combine={"i0": "count"}),
    )


def stacks() -> Case:
    return on_rows(
        "stacked inputs",
        step(
            "Create",
            "Typed",
            elements=[{"x": 1, "t": 5, "extra": None, "none": 3}, {"i": 2.5, "x": 2, "extra": None}],
        ),
        step("Filter", "Small", "Rows", keep="(i or 0) < 9"),
        step("Flatten", "Both", ["Small", "Typed"]),
        step("Combine", "Summed", ["Typed", "Small"], group_by="x", combine={"i": "sum"}),
        step("Join", "Joined", {"a": "Both", "b": "Rows"}, equalities="g"),
        step("Flatten", "After", ["Joined", "Small"]),
    )


LITERALS = """
# Opening comments may hold {{ anything }}.
pipeline:
  type: chain
  transforms:
    # But this one would open a Jinja comment: {#
    - type: Create
      config:
        elements:
          - {on: 2024-01-05, 7: 123456789012345678901, no: &tag "{% tag", n: 1, nested: {a: 1, list: []}}
          - {n: 1.5, on: 2024-01-05 10:00:00, no: *tag, nested: {list: [1, 2.5], a: 1}}
          - {nested: {a: 2.5, list: [3]}}
    - type: Combine
      config:
        group_by: [on, 7, no]
        combine:
          n: mean    # A comment that must stay.
    - type: WriteToCsv
      config: {path: out/2024.csv}
"""


def renamed_whole() -> Case:
    join = step(
        "Join", "J", {"a": "A", "b": "B"}, equalities="k", fields={"b": ["x", "k"], "a": {"other": "k"}}
    )
    tables = [step("Create", "A", elements=[{"k": 1}]), step("Create", "B", elements=[{"x": "y", "k": 1}])]
    return Case("a Join that keeps every field", pipeline_of(*tables, join, saved("J")))


def spellings() -> Case:
    files: dict[str, str | bytes] = {
        "in/a.jsonl": '{"v": "x"}\n{"v": {"p": 1.50, "q": [1e2, "é"]}}\n{"v": -0}\n',
        "in/.old.jsonl": '{"v": "hidden"}\n',
        "wide.txt": "不不不不\n不\n".encode("utf-16"),
    }
    readers = [step("ReadFromJson", "A", path="in/*.jsonl"), step("ReadFromText", "B", path="wide.txt")]
    return Case("spellings", pipeline_of(*readers, saved("A"), saved("B")), files)


def cases() -> Iterator[Case]:
    yield totals()
    yield expressions()
    yield stacks()
    yield renamed_whole()
    nan = step("Create", "A", elements=[{"x": "NAN"}, {"x": 1.0}])
    most = step("Combine", "Most", "A", group_by=[], combine={"x": "max"})
    yield Case("NaN", pipeline_of(nan, most, saved("Most")).replace('"NAN"', ".nan"))
    code = {"callable": "def half(row):\n  return None if row.i is None else row.i // 2\n"}
    yield on_rows(
        "totals of code",
        step("Combine", "Halves", "Rows", group_by="x", combine={"h": {"value": code, "fn": "sum"}}),
    )
    yield spellings()
    yield Case("literals", LITERALS)
    yield on_rows(
        "no rows",
        step("Filter", "None left", "Rows", keep="False"),
        step("Combine", "Zero", "None left", group_by=[], combine={"i": "sum"}),
    )
    yield Case(
        "scalars",
        pipeline_of(
            step("Create", "A", elements=[1, 2.5, None]),
            step("Create", "B", elements=[{"a": None}]),
            saved("A"),
            saved("B"),
        ),
    )
