"""Each job, described once. Tenon's pipeline and the peers' queries are all made from this description."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Literal


class Type(Enum):
    INT = auto()
    DOUBLE = auto()
    TEXT = auto()
    CATEGORY = auto()  # Text that a peer keeps as a dictionary.
    TEXTS = auto()  # A list.


Schema = dict[str, Type]


@dataclass(frozen=True)
class Table:
    file: Path
    schema: Schema
    has_quotes: bool = False

    @property
    def name(self) -> str:
        return self.file.stem


@dataclass(frozen=True)
class Input:
    """A table's part in a join. Every input but the first links to the first, which may also stand alone."""

    table: Table
    fields: dict[str, str]  # The output's name for a column, then the table's.
    keys: dict[str, str] = field(default_factory=dict)  # The first input's column, then this table's.


@dataclass(frozen=True)
class Workload:
    name: str
    kind: Literal["inner", "left", "outer"]
    inputs: list[Input]
    keep: tuple[str, str] | None = None  # A column of the first input, and the text that it must equal.
    select: list[str] = field(default_factory=list)
    group_by: list[str] = field(default_factory=list)
    sums: list[str] = field(default_factory=list)
    # Decimal columns to add, each as an expression that Python and SQL read alike.
    computed: dict[str, str] = field(default_factory=dict)
    explode: str | None = None

    @property
    def output(self) -> Path:
        return Path("out", self.name + self.inputs[0].table.file.suffix)

    @property
    def output_schema(self) -> Schema:
        joined = {new: side.table.schema[old] for side in self.inputs for new, old in side.fields.items()}
        joined |= dict.fromkeys(self.computed, Type.DOUBLE)
        if self.explode:
            joined[self.explode] = Type.TEXT
        return {name: joined[name] for name in self.select or self.group_by + self.sums or joined}

    @property
    def has_quotes(self) -> bool:
        return any(side.table.has_quotes for side in self.inputs)


def is_json(file: Path) -> bool:
    return file.suffix == ".jsonl"


def is_parquet(file: Path) -> bool:
    return file.suffix == ".parquet"


def _table(
    file: str, *, ints: str = "", texts: str = "", doubles: str = "", has_quotes: bool = False
) -> Table:
    groups = {Type.INT: ints, Type.TEXT: texts, Type.DOUBLE: doubles}
    schema = {name: kind for kind, names in groups.items() for name in names.split()}
    return Table(Path(file), schema, has_quotes)


def _as_parquet(table: Table) -> Table:
    return Table(table.file.with_suffix(".parquet"), table.schema)


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def _whole(table: Table) -> Input:
    return Input(table, {name: name for name in table.schema})


def _on(table: Table, key: str) -> Input:
    """All columns but the key, with the table's name in front."""
    return Input(table, {f"{table.name}_{name}": name for name in table.schema if name != key}, _same(key))


X = _table("x.csv", ints="id1 id2 id3", texts="id4 id5 id6", doubles="v1")
SMALL = _table("small.csv", ints="id1", texts="id4", doubles="v2")
MEDIUM = _table("medium.csv", ints="id1 id2", texts="id4 id5", doubles="v2")
BIG = _table("big.csv", ints="id1 id2 id3", texts="id4 id5 id6", doubles="v2")
EMPLOYEES = _table(
    "employees.jsonl", texts="emp_id emp_name emp_dept emp_country emp_gender emp_birth_year emp_salary"
)
DEPARTMENTS = _table("departments.jsonl", texts="dept_id dept_name dept_start_year")
SALES = _table("sales.csv", ints="sale_id customer_id product_id store_id quantity", doubles="amount")
CUSTOMERS = _table("customers.csv", ints="customer_id", texts="customer segment")
PRODUCTS = _table("products.csv", ints="product_id", texts="product category")
STORES = _table("stores.csv", ints="store_id", texts="store region")
INVOICES = _table("invoices.csv", ints="account", texts="branch note", doubles="billed", has_quotes=True)
PAYMENTS = _table("payments.csv", ints="account", texts="branch memo", doubles="paid", has_quotes=True)
EVENTS = _table("events.csv", ints="event_id topic", doubles="score")
TAGS = _table("tags.csv", ints="topic", texts="tag", doubles="weight")
POSTS = Table(Path("posts.jsonl"), {"post_id": Type.INT, "author": Type.TEXT, "labels": Type.TEXTS})

WORKLOADS = {
    workload.name: workload
    for workload in [
        Workload("csv_small", "inner", [_whole(X), _on(SMALL, "id1")]),
        Workload("csv_medium_left", "left", [_whole(X), _on(MEDIUM, "id2")]),
        Workload("csv_text_key", "inner", [_whole(X), _on(MEDIUM, "id5")]),
        Workload("csv_big", "inner", [_whole(X), _on(BIG, "id3")]),
        Workload(
            "jsonl",
            "inner",
            [
                Input(EMPLOYEES, _same("emp_id emp_name emp_salary")),
                Input(DEPARTMENTS, _same("dept_name"), {"emp_dept": "dept_id"}),
            ],
            keep=("emp_gender", "Female"),
            select=["emp_id", "emp_name", "dept_name", "emp_salary"],
        ),
        Workload(
            "parquet_star",
            "inner",
            [
                _whole(_as_parquet(SALES)),
                Input(_as_parquet(CUSTOMERS), _same("customer segment"), _same("customer_id")),
                Input(_as_parquet(PRODUCTS), _same("product category"), _same("product_id")),
                Input(_as_parquet(STORES), _same("store region"), _same("store_id")),
            ],
        ),
        Workload(
            "star_sum",
            "inner",
            [
                Input(SALES, _same("quantity amount")),
                Input(CUSTOMERS, _same("segment"), _same("customer_id")),
                Input(PRODUCTS, _same("category"), _same("product_id")),
                Input(STORES, _same("region"), _same("store_id")),
            ],
            group_by=["segment", "category", "region"],
            sums=["quantity", "amount"],
        ),
        Workload(
            "outer_composite",
            "outer",
            [
                _whole(INVOICES),
                Input(
                    PAYMENTS,
                    {"paid_account": "account", "paid_branch": "branch"} | _same("memo paid"),
                    _same("account branch"),
                ),
            ],
        ),
        Workload("skew", "inner", [_whole(EVENTS), _on(TAGS, "topic")]),
        Workload("filter", "inner", [_whole(X)], keep=("id4", "id3")),
        Workload("map", "inner", [_whole(SALES)], computed={"total": "quantity * amount"}),
        Workload("group_by", "inner", [_whole(X)], group_by=["id5"], sums=["id1", "v1"]),
        Workload("explode", "inner", [_whole(POSTS)], explode="labels"),
    ]
}
