"""The folder of each scale, with its inputs and a pipeline for each workload."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from tests.bench import data, pipelines, wide, wide_data
from tests.bench.workloads import Workload


def enter(workloads: list[Workload], scale: float) -> None:
    """Fills the folder and makes it the working directory."""
    folder = Path(os.environ["TENON_CACHE"], f"bench-v{data.VERSION}", f"scale-{scale:g}")
    (folder / "out").mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    print(f"Data and pipelines are in {folder}", file=sys.stderr)
    for workload in workloads:
        pipelines.write(workload)
        for side in workload.inputs:
            (wide_data if workload.name in wide.WORKLOADS else data).ensure(side.table, scale)


def lengthened(workload: Workload, name: str, byte_count: int) -> Workload:
    """The workload with the rows of its first input, a CSV file, repeated up to that size."""
    first, *others = workload.inputs
    table = replace(first.table, file=Path(f"{name}.csv"))
    if not table.file.exists():
        header, rows = first.table.file.read_bytes().split(b"\n", 1)
        unfinished = Path(f"{table.file}.part")
        with unfinished.open("wb") as out:
            out.write(header + b"\n")
            while (missing := byte_count - out.tell()) > 0:
                out.write(rows[: rows.find(b"\n", missing) + 1 or None])
        unfinished.rename(table.file)
    longer = replace(workload, name=name, inputs=[replace(first, table=table), *others])
    pipelines.write(longer)
    return longer
