"""Seeded random joins. Each is exported on tidy rows, and then run on others that have nulls."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from tests.beam.case import Case, Step, pipeline_of, step

JOIN_COUNT = 200
QUICK_COUNT = 12

NAMES = [
    *("id", "k", "id0", "ID", "name", "k_key", "größe", "名字", "element", "key"),
    *("order", "year", "value", "count", "user", "Select", "index"),
    *("unit price", "2nd", "class", "a-b", "str", "int", "self", "_id", "no", "µs", "it's", "{{ x }}", "a`b"),
]
ALIASES = ["a", "b", "orders", "joined", "left", "order", "my rows", "2x", "客户", "yes"]
# The first value of each gives a column its type.
VALUES: dict[str, list[Any]] = {
    "integer": [1, 2, 0, -3, 9007199254740993, 9007199254740992],
    "number": [2.5, 1.0, 2.0, -0.0, 1e20, 9007199254740992.0, 0.1 + 0.2],
    "word": ["x", "1", "2", "2.5", "NA", "left ", "=1", 'say "hi", twice\n', "é", "None"],
    "code": ["007", "7", "07", "x", "1"],
    "boolean": [True, False],
}
# A code beside a number is ambiguous, and a boolean meets only booleans.
KEY_FAMILIES = [
    ["integer"],
    ["word"],
    ["integer", "number"],
    ["integer", "number", "word"],
    ["code", "word"],
    ["boolean"],
]


@dataclass
class Table:
    alias: str
    kinds: dict[str, str]

    def rows(self, random: Random, null_share: float) -> list[dict[str, Any]]:
        def draw(kind: str) -> Any:
            values = VALUES[kind]
            return None if random.random() < null_share else random.choice(values[: random.choice([3, 99])])

        first = {name: VALUES[kind][0] for name, kind in self.kinds.items()}
        return [
            first,
            *({name: draw(kind) for name, kind in self.kinds.items()} for _ in range(random.randrange(7))),
        ]

    def column_of(self, random: Random, names: list[str], family: list[str]) -> str:
        fitting = [name for name, kind in self.kinds.items() if kind in family]
        if fitting and random.random() < 0.5:
            return random.choice(fitting)
        name = random.choice([name for name in names if name not in self.kinds] or [f"c{len(self.kinds)}"])
        self.kinds[name] = random.choice(family)
        return name


def as_file(rows: list[dict[str, Any]], suffix: str) -> str:
    if suffix == "jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0].keys(), *(row.values() for row in rows)])
    return text.getvalue()


def draw_equalities(random: Random, tables: list[Table], names: list[str]) -> list[dict[str, str]]:
    order = random.sample(tables, len(tables))
    groups = [[table, random.choice(order[:i])] for i, table in enumerate(order) if i > 0]
    groups += [random.sample(tables, random.randint(2, len(tables))) for _ in range(random.choice([0, 0, 1]))]
    families = [random.choice(KEY_FAMILIES) for _ in groups]
    return [
        {t.alias: t.column_of(random, names, f) for t in group}
        for group, f in zip(groups, families, strict=True)
    ]


def draw_fields(random: Random, tables: list[Table], names: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    free = random.sample(names, len(names))
    for table in random.sample(tables, random.randint(1, len(tables))):
        chosen = random.sample(
            list(table.kinds), random.randint(0 if fields else 1, min(2, len(table.kinds)))
        )
        form = random.choice(["all", "map", "list", "list"])
        if form == "list" and all(name in free for name in chosen):
            free = [name for name in free if name not in chosen]
            fields[table.alias] = chosen
        else:
            fields[table.alias] = (
                "*" if form == "all" or len(free) < 2 else {free.pop(): name for name in chosen}
            )
    return fields


def draw_case(seed: int) -> Case:
    random = Random(seed)
    is_plain = random.random() < 0.3
    names = NAMES[:8] if is_plain else random.sample(NAMES, 8)
    aliases = random.sample(ALIASES[:4] if is_plain else ALIASES, random.choice([2, 2, 2, 3, 3, 4]))
    tables = [Table(alias, {random.choice(names): random.choice(list(VALUES))}) for alias in aliases]
    kind = random.choice(
        ["inner", "left", "right", "outer", {"outer": random.sample(aliases, random.randint(1, 2))}]
    )
    config = {"type": kind, "equalities": draw_equalities(random, tables, names)}
    if random.random() < 0.5:
        config["fields"] = draw_fields(random, tables, names)

    steps: list[Step] = []
    files, later_files = {}, {}
    for i, table in enumerate(tables):
        suffix = random.choice(["csv", "csv", "jsonl", None])
        if suffix is None:
            rows = [{k: 1.0 if v == 1e20 else v for k, v in row.items()} for row in table.rows(random, 0.2)]
            steps.append(step("Create", f"T{i}", elements=rows))
            continue
        steps.append(
            step("ReadFromCsv" if suffix == "csv" else "ReadFromJson", f"T{i}", path=f"t{i}.{suffix}")
        )
        files[f"t{i}.{suffix}"] = as_file(table.rows(random, 0), suffix)
        later_files[f"t{i}.{suffix}"] = as_file(table.rows(random, 0.25), suffix)
    steps.append(step("Join", "J", {table.alias: f"T{i}" for i, table in enumerate(tables)}, **config))
    writer, path = random.choice([("WriteToJson", "out/j.jsonl"), ("WriteToCsv", "out/j.csv")])
    steps.append(step(writer, "Save", "J", path=path))
    return Case(f"random join {seed}.", pipeline_of(*steps), files, later_files, seed < QUICK_COUNT)


def cases() -> Iterator[Case]:
    return map(draw_case, range(JOIN_COUNT))
