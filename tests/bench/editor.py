"""The editor's response times, each beside its target. editor_bench.cpp takes them from the real window."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import yaml

from tests.bench import pipelines, timing
from tests.bench.figures import ROOT, Figure, build, drive
from tests.bench.workloads import WORKLOADS, Workload

NAME = "editor"
WORKLOAD = WORKLOADS["csv_small"]

_BRANCH_COUNT = 25
_BRANCH_LENGTH = 20
_MOST_TIMES_THE_COMMAND = 1.25


def _write_many_steps() -> Path:
    steps: list[pipelines.Step] = []
    for branch in range(_BRANCH_COUNT):
        rows = [{"n": n} for n in range(10)]
        steps.append({"type": "Create", "name": f"Step{branch}_0", "config": {"elements": rows}})
        steps += [
            {
                "type": "Filter",
                "name": f"Step{branch}_{place}",
                "input": f"Step{branch}_{place - 1}",
                "config": {"language": "python", "keep": f"n != {place}"},
            }
            for place in range(1, _BRANCH_LENGTH)
        ]
    file = Path("many_steps.yaml")
    file.write_text(yaml.safe_dump({"pipeline": {"transforms": steps}}, sort_keys=False), encoding="utf-8")
    return file


def _write_gigabyte_join(scale: float) -> Workload:
    """The workload with its large input repeated up to 1 GB."""
    large, small = WORKLOAD.inputs
    table = replace(large.table, file=Path("gigabyte.csv"))
    if not table.file.exists():
        header, rows = large.table.file.read_bytes().split(b"\n", 1)
        unfinished = Path(f"{table.file}.part")
        with unfinished.open("wb") as out:
            out.write(header + b"\n")
            while (missing := int(1e9 * scale) - out.tell()) > 0:
                out.write(rows[: rows.find(b"\n", missing) + 1 or None])
        unfinished.rename(table.file)
    workload = replace(WORKLOAD, name="gigabyte", inputs=[replace(large, table=table), small])
    pipelines.write(workload)
    return workload


def _drive(measure: str, pipeline: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as settings:
        environment = {f"XDG_{kind}_HOME": settings for kind in ("CONFIG", "DATA", "STATE")}
        arguments = [measure, str(pipeline.resolve()), str(time.monotonic_ns())]
        return drive("editor_bench", arguments, environment | {"QT_QPA_PLATFORM": "offscreen"})


def measure(tenon: str, scale: float, run_count: int) -> list[Figure]:
    build("editor_bench")
    gigabyte, many_steps = _write_gigabyte_join(scale), _write_many_steps()
    print(f"{NAME}: Tenon", file=sys.stderr)
    taken: dict[str, list[float]] = defaultdict(list)
    for _ in range(run_count):
        figures = _drive("start", ROOT / "resources/examples/shop/pipeline.yaml")
        figures |= _drive("canvas", many_steps)
        timing.prepare(gigabyte)
        figures |= _drive("rows", pipelines.file_of(gigabyte))
        timing.prepare(WORKLOAD)
        figures |= _drive("run", pipelines.file_of(WORKLOAD))
        command = [tenon, "run", str(pipelines.file_of(WORKLOAD))]
        figures["command"] = timing.run(WORKLOAD, "whole process", command, times_itself=False).seconds
        for name, seconds in figures.items():
            taken[name].append(seconds)
    WORKLOAD.output.unlink()

    median = {name: statistics.median(times) for name, times in taken.items()}
    step_count = _BRANCH_COUNT * _BRANCH_LENGTH
    return [
        Figure("From process start to the example's rows", median["start"], 0.7),
        Figure(f"An edit reaches a canvas of {step_count} steps", median["edit"], 0.05),
        Figure(f"One frame of a drag among {step_count} steps", median["drag"], 0.016),
        Figure(f"First rows of a {scale:g} GB CSV joined to a small table", median["rows"], 0.2),
        Figure("Longest pause of the window in any run", max(taken["stall"]), 0.05),
        Figure("Cancel, halfway through a run", median["cancel"], 0.2),
        Figure(
            f"Run of `{WORKLOAD.name}`, which takes `tenon run` {median['command'] * 1000:.0f} ms",
            median["run"],
            median["command"] * _MOST_TIMES_THE_COMMAND,
        ),
    ]
