"""The editor's response times, each beside its target. editor_bench.cpp takes them from the real window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from tests.bench import pipelines, timing
from tests.bench.workloads import WORKLOADS, Workload

NAME = "editor"
WORKLOAD = WORKLOADS["csv_small"]

_ROOT = Path(__file__).resolve().parents[2]
_BRANCH_COUNT = 25
_BRANCH_LENGTH = 20
_MOST_TIMES_THE_COMMAND = 1.25


@dataclass(frozen=True)
class Figure:
    title: str
    seconds: float
    target_seconds: float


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
    program = Path(os.environ["TENON_BINARY_DIR"], "tests", "bin", "editor_bench")
    with tempfile.TemporaryDirectory() as settings:
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        environment |= {f"XDG_{kind}_HOME": settings for kind in ("CONFIG", "DATA", "STATE")}
        command = [str(program), measure, str(pipeline.resolve()), str(time.monotonic_ns())]
        result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{result.stderr}editor_bench {measure} failed")
    return {name: float(seconds) for name, seconds in map(str.split, result.stdout.splitlines())}


def measure(tenon: str, scale: float, run_count: int) -> list[Figure]:
    subprocess.run([_ROOT / "dev", "build", "editor_bench"], check=True)
    gigabyte, many_steps = _write_gigabyte_join(scale), _write_many_steps()
    print(f"{NAME}: Tenon", file=sys.stderr)
    taken: dict[str, list[float]] = defaultdict(list)
    for _ in range(run_count):
        figures = _drive("start", _ROOT / "resources/examples/shop/pipeline.yaml")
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


def markdown(figures: list[Figure], setting: str) -> str:
    rows = [
        f"| {one.title} | {one.seconds * 1000:.1f} | {one.target_seconds * 1000:.0f} |" for one in figures
    ]
    return "\n".join(["| The editor | ms | Target ms |", "| --- | --: | --: |", *rows, "", setting])


def failures(figures: list[Figure]) -> list[str]:
    return [f"{one.title}: over the target" for one in figures if one.seconds > one.target_seconds]
