"""How long a Join's exact counts take, beside DuckDB's one count of the same join."""

import sys
import time
from pathlib import Path

import duckdb
import yaml

from tests.bench import peer_duckdb, pipelines, timing
from tests.bench.figures import Figure, build, drive
from tests.bench.workloads import WORKLOADS

NAME = "counts"
WORKLOAD = WORKLOADS["csv_medium_left"]

_HOT_ROW_COUNT = 100_000


def _write_hot_join() -> Path:
    """One key on every row, joined to itself."""
    Path("hot.csv").write_text(
        "n,k\n" + "".join(f"{n},hot\n" for n in range(_HOT_ROW_COUNT)), encoding="utf-8"
    )
    steps = [
        {"type": "ReadFromCsv", "name": "hot", "config": {"path": "hot.csv"}},
        {"type": "Join", "name": "joined", "input": {"a": "hot", "b": "hot"}, "config": {"equalities": "k"}},
    ]
    file = Path("hot.yaml")
    file.write_text(yaml.safe_dump({"pipeline": {"transforms": steps}}, sort_keys=False), encoding="utf-8")
    return file


def _count_with_duckdb() -> tuple[float, int]:
    large, small = WORKLOAD.inputs
    sources = [
        peer_duckdb.scan(side.table.file, side.table.schema, has_quotes=False) for side in (large, small)
    ]
    links = " AND ".join(f"a.{left} = b.{right}" for left, right in small.keys.items())
    start = time.perf_counter()
    rows = duckdb.execute(
        f"SELECT count(*) FROM {sources[0]} AS a JOIN {sources[1]} AS b ON {links}"
    ).fetchall()
    return time.perf_counter() - start, rows[0][0]


def _best(pipeline: Path, run_count: int) -> dict[str, float]:
    runs = [drive("counts_bench", [str(pipeline)], {}) for _ in range(run_count)]
    return {name: min(run[name] for run in runs) for name in runs[0]}


def measure(run_count: int) -> list[Figure]:
    build("counts_bench")
    timing.prepare(WORKLOAD)
    large, hot = _best(pipelines.file_of(WORKLOAD), run_count), _best(_write_hot_join(), run_count)
    peer_seconds, peer_rows = min(_count_with_duckdb() for _ in range(run_count))
    if large["rows"] != peer_rows or hot["rows"] != _HOT_ROW_COUNT**2:
        sys.exit(f"Tenon counts {large['rows']:.0f} and {hot['rows']:.0f} rows; DuckDB counts {peer_rows}")
    return [
        Figure(
            f"All counts of `{WORKLOAD.name}`, against DuckDB's one `count(*)`", large["cold"], peer_seconds
        ),
        Figure("The same after a change of type and fields", large["edited"], 0.2),
        Figure("All counts of a join of 10 billion rows", hot["cold"], 1),
        Figure("Its first 1,000 rows", hot["preview"], 0.1),
    ]
