"""Seeded input files. The scale multiplies the row counts of the large tables."""

import gzip
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from tests.bench import workloads
from tests.bench.workloads import Table

# Part of the data folder's name. Raise it with any change to the rows, so that no old file is reused.
VERSION = 1


def _random(seed: int) -> np.random.Generator:
    return np.random.default_rng(seed)


def scaled(row_count: int, scale: float) -> int:
    return max(10, round(row_count * scale))


def labelled(prefix: str, numbers: np.ndarray) -> pl.Series:
    return prefix + pl.Series(numbers).cast(pl.String)


def choices(random: np.random.Generator, words: str, row_count: int) -> pl.Series:
    values = pl.Series(words.split())
    return values.gather(random.integers(len(values), size=row_count))


def _keys(level_count: int, *, left: bool) -> np.ndarray:
    """Distinct keys in no order, of which the two sides of a join share 90%."""
    spare = level_count // 10
    pool = _random(level_count).permutation(level_count + spare) + 1
    return pool[:level_count] if left else pool[spare:]


def _db_benchmark(table: Table, scale: float) -> pl.DataFrame:
    """The shape of db-benchmark's join tables: keys with 10, 1e4 and 1e7 values, as integers and as texts."""
    key_count = len(table.schema) // 2
    level_counts = [10, 10_000, scaled(10_000_000, scale)][:key_count]
    left = table is workloads.X
    random = _random(0 if left else key_count)
    row_count = level_counts[-1]
    ids = [random.permutation(np.resize(_keys(count, left=left), row_count)) for count in level_counts]
    return frame_of(table, *ids, *(labelled("id", keys) for keys in ids), random.uniform(0, 100, row_count))


def _employees(table: Table, scale: float) -> pl.DataFrame:
    random, row_count = _random(10), scaled(5_000_000, scale)
    return frame_of(
        table,
        labelled("OrgEmp#", np.arange(row_count) + 1),
        choices(random, "Adam Bruno Chiara Dmitri Esther Farid Greta Imani Keiko Nikhil Wen", row_count),
        labelled("OrgDept#", random.integers(1000, size=row_count) + 1),
        choices(random, "Canada Germany India Japan Kenya USA", row_count),
        choices(random, "Female Male", row_count),
        labelled("", random.integers(1960, 2005, row_count)),
        labelled("$", random.integers(30, 200, row_count) * 1000),
    )


def _departments(table: Table, _scale: float) -> pl.DataFrame:
    ids = _random(11).permutation(1000) + 1
    return frame_of(
        table, labelled("OrgDept#", ids), labelled("Department ", ids), labelled("", 1980 + ids % 40)
    )


# For each dimension of the star: its rows, and the values of the column that the sums are grouped by.
_DIMENSIONS = {"customers": (100_000, 5), "products": (10_000, 10), "stores": (1000, 10)}


def _sales(table: Table, scale: float) -> pl.DataFrame:
    random, row_count = _random(20), scaled(10_000_000, scale)
    keys = [random.integers(size, size=row_count) + 1 for size, _ in _DIMENSIONS.values()]
    amounts = pl.Series(random.integers(100, 50_000, row_count) / 100).cast(pl.Decimal(scale=2))
    return frame_of(table, np.arange(row_count) + 1, *keys, random.integers(1, 20, row_count), amounts)


def _dimension(table: Table, _scale: float) -> pl.DataFrame:
    row_count, group_count = _DIMENSIONS[table.name]
    random = _random(row_count)
    ids = random.permutation(row_count) + 1
    _, name, group = table.schema
    groups = random.integers(group_count, size=row_count)
    return frame_of(table, ids, labelled(f"{name} ", ids), labelled(f"{group} ", groups))


def _ledger(table: Table, scale: float) -> pl.DataFrame:
    """Unique two-part keys, 2% with a null part. Of the notes, 10% hold a comma and 5% a quote."""
    left = table is workloads.INVOICES
    random, row_count = _random(30 if left else 31), scaled(3_000_000, scale)
    accounts, branches = np.divmod(random.permutation(_keys(row_count, left=left)), 8)
    nulls = random.integers(100, size=row_count)
    openings = pl.Series(["Late, see ref "] * 2 + ['"Urgent" ref '] + ["Regular ref "] * 17)
    notes = openings.gather(random.integers(len(openings), size=row_count))
    return frame_of(
        table,
        pl.Series(accounts).set(pl.Series(nulls == 0), None),
        labelled("branch-", branches).set(pl.Series(nulls == 1), None),
        notes + labelled("", random.integers(1_000_000, size=row_count)),
        random.uniform(0, 1000, row_count),
    )


_TOPICS = np.arange(10_000) + 1


def _events(table: Table, scale: float) -> pl.DataFrame:
    random, row_count = _random(40), scaled(2_000_000, scale)
    topics = random.choice(_TOPICS, row_count, p=1 / _TOPICS / np.sum(1 / _TOPICS))
    return frame_of(table, np.arange(row_count) + 1, topics, random.uniform(0, 100, row_count))


def _tags(table: Table, _scale: float) -> pl.DataFrame:
    """Zipf, like the events: the commonest topic has 55 tags, which gives an event 10 on average."""
    random = _random(41)
    topics = random.permutation(np.repeat(_TOPICS, np.ceil(55 / _TOPICS).astype(int)))
    return frame_of(
        table, topics, labelled("tag", np.arange(len(topics))), random.uniform(0, 100, len(topics))
    )


def _posts(table: Table, scale: float) -> pl.DataFrame:
    """Each has one to four labels."""
    random, row_count = _random(50), scaled(10_000_000, scale)
    labels = pl.DataFrame(
        {str(n): labelled("label", random.integers(1000, size=row_count)) for n in range(4)}
    )
    counts = pl.Series(random.integers(1, 5, row_count))
    lists = labels.select(pl.concat_list(pl.all()).list.head(pl.lit(counts))).to_series()
    return frame_of(
        table, np.arange(row_count) + 1, labelled("user", random.integers(100_000, size=row_count)), lists
    )


def frame_of(table: Table, *columns: np.ndarray | pl.Series) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(table.schema, columns, strict=True)))


_MAKERS: dict[str, Callable[[Table, float], pl.DataFrame]] = {
    **dict.fromkeys(["x", "small", "medium", "big"], _db_benchmark),
    "employees": _employees,
    "departments": _departments,
    "sales": _sales,
    **dict.fromkeys(_DIMENSIONS, _dimension),
    **dict.fromkeys(["invoices", "payments"], _ledger),
    "events": _events,
    "tags": _tags,
    "posts": _posts,
}


def write(frame: pl.DataFrame, file: Path, quote_style: str = "necessary") -> None:
    unfinished = Path(f"{file}.part")
    if workloads.is_json(file):
        frame.cast({pl.Decimal: pl.Float64}).write_ndjson(unfinished)
    elif workloads.is_parquet(file):
        frame.cast({pl.Decimal: pl.Float64}).write_parquet(unfinished, compression="snappy")
    else:
        frame.write_csv(unfinished, float_precision=6, quote_style=quote_style)
    if file.suffix == ".gz":
        unfinished.write_bytes(gzip.compress(unfinished.read_bytes(), compresslevel=6))
    unfinished.rename(file)


def ensure(table: Table, scale: float) -> None:
    """Writes the table's file into the working directory unless it is there."""
    if not table.file.exists():
        print(f"Generating {table.file}", file=sys.stderr)
        write(_MAKERS[table.name](table, scale), table.file)
