"""The editor's response times, each beside its target. editor_bench.cpp takes them from the real window."""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import yaml

from tests.bench import folder, pipelines, timing
from tests.bench.figures import ROOT, Figure, build, drive
from tests.bench.workloads import WORKLOADS

NAME = "editor"
WORKLOAD = WORKLOADS["csv_small"]

_BRANCH_COUNT = 25
_BRANCH_LENGTH = 20
MOST_TIMES_THE_COMMAND = 1.1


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


def drive_window(measure: str, pipeline: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as settings:
        environment = {f"XDG_{kind}_HOME": settings for kind in ("CONFIG", "DATA", "STATE")}
        arguments = [measure, str(pipeline.resolve()), str(time.monotonic_ns())]
        return drive("editor_bench", arguments, environment | {"QT_QPA_PLATFORM": "offscreen"})


def measure(tenon: str, scale: float, run_count: int) -> list[Figure]:
    build("editor_bench")
    gigabyte, many_steps = folder.lengthened(WORKLOAD, "gigabyte", int(1e9 * scale)), _write_many_steps()
    print(f"{NAME}: Tenon", file=sys.stderr)
    taken: dict[str, list[float]] = defaultdict(list)
    for _ in range(run_count):
        figures = drive_window("start", ROOT / "resources/examples/shop/pipeline.yaml")
        figures |= drive_window("canvas", many_steps)
        timing.prepare(gigabyte)
        figures |= drive_window("rows", pipelines.file_of(gigabyte))
        timing.prepare(WORKLOAD)
        figures |= drive_window("cancel", pipelines.file_of(WORKLOAD))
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
            median["command"] * MOST_TIMES_THE_COMMAND,
        ),
    ]
