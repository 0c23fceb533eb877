"""Times a contender. Each run starts with inputs in the page cache, no output file and no dirty pages."""

import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from tests.bench.workloads import Workload


@dataclass(frozen=True, order=True)
class Timing:
    seconds: float
    peak_megabytes: float
    variant: str


def prepare(workload: Workload) -> None:
    workload.output.unlink(missing_ok=True)
    os.sync()
    subprocess.run(["cat", *workload.input_files], stdout=subprocess.DEVNULL, check=True)


def run(workload: Workload, variant: str, command: list[str], *, times_itself: bool) -> Timing:
    prepare(workload)
    # GNU time is small. A direct child would report this process's peak memory as its own.
    peak_file = Path("out/peak-kibibytes")
    measured = ["time", "--format=%M", f"--output={peak_file}", *command]
    start = time.perf_counter()
    result = subprocess.run(measured, capture_output=True, text=True, check=False)
    elapsed = time.perf_counter() - start
    if result.returncode != 0:
        sys.exit(f"{result.stderr}{shlex.join(command)} failed in {Path.cwd()}")
    peak_bytes = int(peak_file.read_text(encoding="utf-8")) * 1024
    return Timing(float(result.stdout) if times_itself else elapsed, peak_bytes / 1e6, variant)


def best_of_tenon(workload: Workload, command: list[str], run_count: int) -> Timing:
    print(f"{workload.name}: tenon {command[1]}", file=sys.stderr)
    return best(workload, {"whole process": command}, run_count, times_itself=False)


def best(workload: Workload, commands: dict[str, list[str]], run_count: int, *, times_itself: bool) -> Timing:
    """Tries each variant once, then gives the fastest `run_count` more runs. Its output stays on disk."""

    def attempt(variant: str) -> Timing:
        timing = run(workload, variant, commands[variant], times_itself=times_itself)
        print(f"    {timing.seconds:6.3f} s {timing.peak_megabytes:6.0f} MB  {variant}", file=sys.stderr)
        return timing

    trial = min(attempt(variant) for variant in commands)
    return min(trial, *(attempt(trial.variant) for _ in range(run_count)))
