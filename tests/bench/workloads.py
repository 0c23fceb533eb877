"""Each job, described once. Tenon's pipeline and the peers' queries are all made from this description."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Literal


class Type(Enum):
    INT = auto()
    DOUBLE = auto()
    TEXT = auto()
    CATEGORY = auto()  # Text that a peer keeps as a dictionary.


Schema = Mapping[str, "Kind"]
Kind = Type | Schema | list["Kind"]  # A list holds the kind of its items.


@dataclass(frozen=True)
class Table:
    file: Path  # Or a folder and a pattern.
    schema: Schema
    has_quotes: bool = False
    null_text: str | None = None

    @property
    def name(self) -> str:
        return self.file.parent.name if "*" in self.file.name else self.file.name.split(".")[0]

    @property
    def files(self) -> list[Path]:
        return sorted(self.file.parent.glob(self.file.name))

    @property
    def byte_count(self) -> int:
        return sum(file.stat().st_size for file in self.files)


def _with(schema: Schema, computed: dict[str, str]) -> dict[str, Kind]:
    """A computed column is a part of a nested row, or else a decimal."""

    def kind_of(expression: str) -> Kind:
        kind: Kind = schema
        for name in expression.split("."):
            kind = kind.get(name, Type.DOUBLE) if isinstance(kind, Mapping) else Type.DOUBLE
        return kind

    return dict(schema) | {name: kind_of(expression) for name, expression in computed.items()}


@dataclass(frozen=True)
class Input:
    """A table's part in a join. The first input may also stand alone."""

    table: Table
    fields: dict[str, str]  # The output's name for a column, then the table's.
    keys: dict[str, str] = field(default_factory=dict)  # The linked input's column, then this table's.
    link: str | None = None  # The name of an earlier input's table; by default the first.
    # Before the join, as in `Workload`.
    where: str | None = None
    computed: dict[str, str] = field(default_factory=dict)

    @property
    def schema(self) -> Schema:
        return _with(self.table.schema, self.computed)


@dataclass(frozen=True)
class Workload:
    name: str
    kind: Literal["inner", "left", "right", "outer"]
    inputs: list[Input]
    # A condition, then columns to add. Python and SQL must read these expressions alike.
    where: str | None = None
    computed: dict[str, str] = field(default_factory=dict)
    explode: str | None = None
    select: list[str] = field(default_factory=list)
    group_by: list[str] = field(default_factory=list)
    sums: list[str] = field(default_factory=list)
    output_suffix: str | None = None  # By default the first input's.
    counts_start_up: bool = False  # The peers' too; Tenon's always counts.

    @property
    def input_files(self) -> list[Path]:
        return [file for side in self.inputs for file in side.table.files]

    @property
    def output(self) -> Path:
        return Path("out", self.name + (self.output_suffix or self.inputs[0].table.file.suffix))

    @property
    def output_schema(self) -> Schema:
        joined = {new: side.schema[old] for side in self.inputs for new, old in side.fields.items()}
        joined = _with(joined, self.computed)
        if self.explode:
            joined[self.explode] = Type.TEXT
        return {name: joined[name] for name in self.select or self.group_by + self.sums or joined}

    @property
    def has_quotes(self) -> bool:
        return any(side.table.has_quotes for side in self.inputs)

    @property
    def is_join(self) -> bool:
        return len(self.inputs) > 1

    def link_of(self, side: Input) -> str:
        return side.link or self.inputs[0].table.name


def is_json(file: Path) -> bool:
    return file.suffix == ".jsonl"


def is_parquet(file: Path) -> bool:
    return file.suffix == ".parquet"


def table_of(
    file: str, *, ints: str = "", texts: str = "", doubles: str = "", has_quotes: bool = False
) -> Table:
    groups = {Type.INT: ints, Type.TEXT: texts, Type.DOUBLE: doubles}
    schema = {name: kind for kind, names in groups.items() for name in names.split()}
    return Table(Path(file), schema, has_quotes)


def in_format(table: Table, suffix: str) -> Table:
    return replace(table, file=Path(table.name + suffix))


def same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def whole(table: Table) -> Input:
    return Input(table, {name: name for name in table.schema})


def linked(table: Table, key: str) -> Input:
    """All columns but the key, with the table's name in front."""
    return Input(table, {f"{table.name}_{name}": name for name in table.schema if name != key}, same(key))


X = table_of("x.csv", ints="id1 id2 id3", texts="id4 id5 id6", doubles="v1")
SMALL = table_of("small.csv", ints="id1", texts="id4", doubles="v2")
MEDIUM = table_of("medium.csv", ints="id1 id2", texts="id4 id5", doubles="v2")
BIG = table_of("big.csv", ints="id1 id2 id3", texts="id4 id5 id6", doubles="v2")
EMPLOYEES = table_of(
    "employees.jsonl", texts="emp_id emp_name emp_dept emp_country emp_gender emp_birth_year emp_salary"
)
DEPARTMENTS = table_of("departments.jsonl", texts="dept_id dept_name dept_start_year")
SALES = table_of("sales.csv", ints="sale_id customer_id product_id store_id quantity", doubles="amount")
CUSTOMERS = table_of("customers.csv", ints="customer_id", texts="customer segment")
PRODUCTS = table_of("products.csv", ints="product_id", texts="product category")
STORES = table_of("stores.csv", ints="store_id", texts="store region")
INVOICES = table_of("invoices.csv", ints="account", texts="branch note", doubles="billed", has_quotes=True)
PAYMENTS = table_of("payments.csv", ints="account", texts="branch memo", doubles="paid", has_quotes=True)
EVENTS = table_of("events.csv", ints="event_id topic", doubles="score")
TAGS = table_of("tags.csv", ints="topic", texts="tag", doubles="weight")
POSTS = Table(Path("posts.jsonl"), {"post_id": Type.INT, "author": Type.TEXT, "labels": [Type.TEXT]})

WORKLOADS = {
    workload.name: workload
    for workload in [
        Workload("csv_small", "inner", [whole(X), linked(SMALL, "id1")]),
        Workload("csv_medium_left", "left", [whole(X), linked(MEDIUM, "id2")]),
        Workload("csv_text_key", "inner", [whole(X), linked(MEDIUM, "id5")]),
        Workload("csv_big", "inner", [whole(X), linked(BIG, "id3")]),
        Workload(
            "jsonl",
            "inner",
            [
                Input(EMPLOYEES, same("emp_id emp_name emp_salary"), where="emp_gender == 'Female'"),
                Input(DEPARTMENTS, same("dept_name"), {"emp_dept": "dept_id"}),
            ],
            select=["emp_id", "emp_name", "dept_name", "emp_salary"],
        ),
        Workload(
            "parquet_star",
            "inner",
            [
                whole(in_format(SALES, ".parquet")),
                Input(in_format(CUSTOMERS, ".parquet"), same("customer segment"), same("customer_id")),
                Input(in_format(PRODUCTS, ".parquet"), same("product category"), same("product_id")),
                Input(in_format(STORES, ".parquet"), same("store region"), same("store_id")),
            ],
        ),
        Workload(
            "star_sum",
            "inner",
            [
                Input(SALES, same("quantity amount")),
                Input(CUSTOMERS, same("segment"), same("customer_id")),
                Input(PRODUCTS, same("category"), same("product_id")),
                Input(STORES, same("region"), same("store_id")),
            ],
            group_by=["segment", "category", "region"],
            sums=["quantity", "amount"],
        ),
        Workload(
            "outer_composite",
            "outer",
            [
                whole(INVOICES),
                Input(
                    PAYMENTS,
                    {"paid_account": "account", "paid_branch": "branch"} | same("memo paid"),
                    same("account branch"),
                ),
            ],
        ),
        Workload("skew", "inner", [whole(EVENTS), linked(TAGS, "topic")]),
        Workload("filter", "inner", [whole(X)], where="id4 == 'id3'"),
        Workload("map", "inner", [whole(SALES)], computed={"total": "quantity * amount"}),
        Workload("group_by", "inner", [whole(X)], group_by=["id5"], sums=["id1", "v1"]),
        Workload("explode", "inner", [whole(POSTS)], explode="labels"),
    ]
}
