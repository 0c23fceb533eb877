"""Each option of the text formats, and each thing that their readers work out."""

import gzip
from collections.abc import Iterator
from typing import Any

import pyarrow

from tests.beam.case import Case, Files, pipeline_of, saved, step

MANY_ROWS = "id,note\n" + "".join(f'{n},"line {n}\nnext"\n' for n in range(30_000))
CSV: dict[str, tuple[str | bytes, dict[str, Any]]] = {
    "types": ("z,n,b,big,x,na\n007,1,true,9007199254740993,0.30000000000000004,NA\n7,,,,NA,x\n", {}),
    "semicolons and decimal commas": ("a;price;n\nx;1.234,50;1.000\ny;-0,5;12\n", {}),
    "grouped digits": ('a,n\nx,"1,234,567"\ny,"12.5"\n', {}),
    "unclear numbers": ("lat;w;ip\n52.520;1,5;10.100.200.100\n48.137;2,25;192.168.100.200\n", {}),
    "late groups": ("a;price\n" + "x;599,50\n" * 30_000 + "y;1.234,50\n", {}),
    "one column of decimal commas": ("price\n1,5\n2,25\n", {"decimal": ","}),
    "preamble": ("Account,123\nFrom,2024-01-01\n\nDate,Amount\n2024-01-02,5\n", {}),
    "quoting 3": ('"a\tb\n1\t"abc\n2\t"Big" thing\n3\tpipe 5"\n""\t"\n', {"quoting": 3}),
    "quoting none": ('a,b\n"x,y"\n', {"quoting": "none"}),
    "sep line, BOM and CRLF": ("\ufeffsep=|\r\na|b\r\n1|x\r\n", {}),
    "CR": ("a\tb\r1\tx\r2\ty\r", {}),
    "quotes": ('a,b\n"x ""y""\r\nz" ,5" nail\n"",\n,\n\n   \n"#",2\nshort\n', {}),
    "one column": ('a\n1\n""\n\n2\n', {}),
    "title and total": ("Sales report for May\n\nitem,qty\nx,1\ny,2\nz,4\nTotal,7\n", {"skipfooter": 1}),
    "comments": ('a,b\n# a remark\nApt #4,"x\n# kept"\n2,y\n', {"comment": "#"}),
    "units row": ("a,b\nkg,m\n1,2\n3,4\nmade by hand\n", {"skiprows": [1], "skipfooter": 1}),
    "padded": ('a, b\n1, "x, y"\n, \n2, z\n', {}),
    "odd headers": ("v,v_1,v.1,v, pad ,,{{ x }},\n1,2,3,4,5,6,7,\n", {}),
    "no header": ("1,x\n2,y\n", {"header": None}),
    "names": ("1,x,3\n2,y,4\n", {"names": [" n ", "the text"]}),
    "names over a header": ("a,b\n1,x\n", {"header": 0, "names": {2: "t"}}),
    "dtype": (
        "a,b,c,d\n007,+007,1, 1e3 \n8,7.0,FALSE,\n",
        {"dtype": {"b": "Int64", "c": "bool", "d": "float64"}},
    ),
    "na_values": ("a,b\n-,-\n1,?\n", {"na_values": {"a": ["-"], "b": "?"}, "keep_default_na": False}),
    "bare exponents": ("a,b\n1e3,1e3\n1.5,2\nNA,3\n", {}),
    "header alone": ("a,b\n", {}),
    "windows-1252": ("a\n€ é\n".encode("cp1252"), {"encoding": "windows-1252"}),
    "UTF-16": ("a\tb\n1\t名\n".encode("utf-16"), {}),
}
JSON: dict[str, tuple[str | bytes, dict[str, Any]]] = {
    "keys": (
        '{"a": 1, "date": "2024-01-05", "z": "007"}\n\n'
        '{"late key": 0.1, "a": 9007199254740993}\n{"a": null}\n',
        {},
    ),
    "array": ('\ufeff[\n {"a": 1.50, "b": NaN},\n {"a": 2, "b": 1}\n]', {}),
    "objects over lines": ('{\n "a": 1\n}\n{\n "a": 2\n}\n', {}),
    "mixed": (
        '{"a": 1.50, "big": 123456789012345678901}\n{"a": "x", "big": 1}\n{"a": true}\n{"a": [1]}\n',
        {},
    ),
    "UTF-16": ('{"a": "名"}\n'.encode("utf-16"), {}),
}
NESTED = (
    '{"k": 1, "r": {"x": 1, "l": [{"y": 2.5}, {"z": "é"}]}, "t": ["a", null]}\n'
    '{"k": 2, "r": {"x": null}, "t": []}\n{}\n'
)
IRREGULAR = '{"k": 1, "v": {"first name": 1.5}, "w": [1]}\n{"k": 2, "v": {"@id": []}, "w": {"a": "x"}}\n'


def copied(name: str, reader: str, path: str, files: Files, **options: Any) -> Case:
    steps = [
        step(reader, "Rows", path=path, **options),
        saved("Rows"),
        step("WriteToCsv", "Copy", "Rows", path="out/c.csv"),
    ]
    return Case(name, pipeline_of(*steps).replace('{"2": ', "{2: "), files)


def self_joined(name: str, text: str) -> Case:
    join = step("Join", "Both", {"a": "Rows", "b": "Rows"}, equalities="k", type="outer")
    copy = step("WriteToCsv", "Copy", "Both", path="out/c.csv")
    steps = pipeline_of(step("ReadFromJson", "Rows", path="a.jsonl"), join, saved("Both"), copy)
    return Case(name, steps, {"a.jsonl": text})


def packed_outputs() -> Case:
    writers = [("WriteToCsv", "a.csv.gz"), ("WriteToJson", "a.jsonl.zst"), ("WriteToText", "a.txt")]
    steps = [step(kind, name.replace(".", " "), "Rows", path=f"out/{name}") for kind, name in writers]
    tabs = step("WriteToCsv", "Tabs", "Rows", path="out/a.tsv", delimiter="\t", header=["the line"])
    return Case(
        "writers",
        pipeline_of(step("ReadFromText", "Rows", path="a.txt"), *steps, tabs),
        {"a.txt": 'x\t"y"\n\nz'},
    )


def cases() -> Iterator[Case]:
    for name, (text, options) in CSV.items():
        yield copied(f"CSV {name}", "ReadFromCsv", "a.csv", {"a.csv": text}, **options)
    for name, (text, options) in JSON.items():
        yield copied(f"JSON {name}", "ReadFromJson", "a.json", {"a.json": text}, **options)
    for name, text in {"BOM and CRLF": "\ufeffa\r\n\r\nb\rc\r\nd", "CR": "a\rb\rc\r"}.items():
        yield copied(f"text {name}", "ReadFromText", "a.txt", {"a.txt": text})
    rows = MANY_ROWS.encode()
    yield copied(
        "gzip", "ReadFromCsv", "a.csv.gz", {"a.csv.gz": gzip.compress(rows[:999]) + gzip.compress(rows[999:])}
    )
    yield copied(
        "zstd", "ReadFromCsv", "a.csv.zst", {"a.csv.zst": pyarrow.compress(rows, "zstd", asbytes=True)}
    )
    parts = {
        "in [1]/é 1.csv": "a,b\n1,x\n",
        "in [1]/é 2.csv": "c,b,a\n007,y,2.5\n",
        "in [1]/.hidden.csv": "a\n9\n",
    }
    yield copied("pattern", "ReadFromCsv", "in [1]/*.csv", parts)
    yield copied("empty part", "ReadFromCsv", "*.csv", {"a.csv": "1,x\n", "b.csv": ""}, header=False)
    yield copied(
        "shards",
        "ReadFromJson",
        "a.jsonl",
        {f"a.jsonl-0000{n}-of-00002": f'{{"k{n}": {n}}}\n' for n in (0, 1)},
    )
    yield self_joined("nested", NESTED)
    yield self_joined(
        "nested rows", '{"k": 1, "r": {"x": 1, "s": {"y": "a"}}}\n{"k": 2, "r": {"s": null}}\n{}\n'
    )
    yield self_joined("irregular", IRREGULAR)
    yield packed_outputs()
