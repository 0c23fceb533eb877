"""Two 2 GB CSV files joined within 256 MB, beside DuckDB at the same limit. Run as a module, it is DuckDB."""

import math
import sys
import time
from pathlib import Path

import duckdb

from tests.bench import comparing, peer_duckdb, pipelines, timing
from tests.bench.workloads import Input, Schema, Table, Type, Workload

NAME = "past_memory"

_ROW_COUNT = 20_000_000
_LIMIT_MEBIBYTES = 256
_LEAST_LIMIT_MEBIBYTES = 16
_MOST_PEAK_MEGABYTES = 400
_LEAST_RATIO = 2
_SPILL_FOLDER = Path("out")
# What to add to DuckDB's `read_csv`. Its usual buffers take much of such a limit.
_VARIANTS = {"usual buffers": "", "2 MB buffers": ", buffer_size=2097152, max_line_size=65536"}


def _side(name: str, keys: dict[str, str]) -> Input:
    kinds = {"day": Type.INT, "code": Type.TEXT, "city": Type.TEXT, "note": Type.TEXT, "amount": Type.DOUBLE}
    schema: Schema = {"id": Type.INT} | {f"{name}_{field}": kind for field, kind in kinds.items()}
    fields = {field: field for field in schema if field not in keys}
    return Input(Table(Path(f"{name}.csv"), schema), fields, keys)


WORKLOAD = Workload(NAME, "inner", [_side("parcels", {}), _side("scans", {"id": "id"})])


def _generate(table: Table, row_count: int, *, left: bool) -> None:
    """Distinct ids in no order, of which the sides share 90%. Rows of 100 bytes, made a million at a time."""
    # Not at the top, where they would count towards DuckDB's memory.
    import numpy as np

    from tests.bench import data

    print(f"Generating {table.file}", file=sys.stderr)
    random = np.random.default_rng(int(left))
    ids = (random.permutation(row_count) + (0 if left else row_count // 10)) * 37 + 1_000_000_000
    unfinished = Path(f"{table.file}.part")
    with unfinished.open("wb") as file:
        for start in range(0, row_count, 1_000_000):
            some = ids[start : start + 1_000_000]
            numbers = [random.integers(10**digits, size=len(some)) for digits in (12, 4, 18)]
            data.frame_of(
                table,
                some,
                random.integers(20_000_101, 20_301_231, len(some)),
                data.labelled("PX-", numbers[0]),
                data.labelled("Town of ", numbers[1]),
                data.labelled("Left at the door; ref ", numbers[2]),
                random.uniform(0, 1000, len(some)),
            ).write_csv(file, include_header=start == 0, float_precision=6)
    unfinished.rename(table.file)


def measure(tenon: str, scale: float) -> tuple[str, list[str]]:
    """The table, and the targets that were missed. The scale multiplies the limit too. One run of each."""
    for side in WORKLOAD.inputs:
        if not side.table.file.exists():
            _generate(side.table, max(10, round(_ROW_COUNT * scale)), left=not side.keys)
    pipelines.write(WORKLOAD)
    limit = max(_LEAST_LIMIT_MEBIBYTES, round(_LIMIT_MEBIBYTES * scale))
    command = [tenon, "run", str(pipelines.file_of(WORKLOAD)), f"--memory={limit}M"]
    ours = timing.run(WORKLOAD, "Tenon", [*command, f"--spill-folder={_SPILL_FOLDER}"], times_itself=False)
    our_rows = comparing.digest(WORKLOAD)
    peer_limit = max(limit, _LIMIT_MEBIBYTES)  # DuckDB does not start with much less.
    rows = [(ours, limit)]
    difference = None
    for variant in _VARIANTS:
        command = [sys.executable, "-m", __name__, str(peer_limit), variant]
        run = timing.run(WORKLOAD, f"DuckDB {peer_duckdb.VERSION}, {variant}", command, times_itself=True)
        rows.append((run, peer_limit))
        if math.isfinite(run.seconds):
            difference = difference or comparing.difference(our_rows, comparing.digest(WORKLOAD))
    WORKLOAD.output.unlink(missing_ok=True)
    theirs = min(run for run, _ in rows[1:])

    sizes = " and ".join(f"{side.table.byte_count / 1e9:.1f} GB" for side in WORKLOAD.inputs)
    lines = [f"| {sizes} of CSV | Limit MiB | Seconds | Peak MB |", "| --- | --: | --: | --: |"]
    for run, its_limit in rows:
        seconds = f"{run.seconds:.2f}" if math.isfinite(run.seconds) else "out of memory"
        lines.append(f"| {run.variant} | {its_limit} | {seconds} | {run.peak_megabytes:.0f} |")
    misses = {
        "DuckDB gave no rows to compare with": not math.isfinite(theirs.seconds),
        f"Tenon and DuckDB disagree: {difference}": difference is not None,
        f"over {_MOST_PEAK_MEGABYTES} MB": scale == 1 and ours.peak_megabytes > _MOST_PEAK_MEGABYTES,
        f"under {_LEAST_RATIO}x DuckDB": scale == 1 and theirs.seconds < _LEAST_RATIO * ours.seconds,
    }
    return "\n".join(lines), [f"{NAME}: {miss}" for miss, is_missed in misses.items() if is_missed]


def _run_duckdb(limit_mebibytes: str, variant: str) -> float:
    """The seconds that it took, which are infinite if it ran out of memory."""
    peer_duckdb.start(peer_duckdb.PLANS[0])
    duckdb.execute(f"SET memory_limit = '{limit_mebibytes}MiB'")
    duckdb.execute(f"SET temp_directory = '{_SPILL_FOLDER}/duckdb'")
    left, right = (
        peer_duckdb.scan(side.table.file, side.table.schema, has_quotes=False).removesuffix(")")
        + f"{_VARIANTS[variant]})"
        for side in WORKLOAD.inputs
    )
    query = f"SELECT * FROM {left} AS a JOIN {right} AS b USING (id)"
    start = time.perf_counter()
    try:
        duckdb.execute(f"COPY ({query}) TO '{WORKLOAD.output}' (HEADER, QUOTE '')")
    except duckdb.OutOfMemoryException:
        return math.inf
    return time.perf_counter() - start


if __name__ == "__main__":
    print(_run_duckdb(*sys.argv[1:]))
