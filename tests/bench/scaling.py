"""How Tenon's time and memory follow the number of rows and of threads."""

import os

from tests.bench import folder, pipelines, report, timing, wide
from tests.bench.timing import Timing
from tests.bench.workloads import WORKLOADS, Workload

NAME = "scaling"

_JOINS = [workload for workload in WORKLOADS.values() if workload.is_join]
_LARGE_TO_SMALL = wide.WORKLOADS["csv_to_csv"]

_MOST_MEGABYTES = 100
_MOST_MEMORY_GROWTH = 1.2  # "The same", for a peak that varies from run to run.
_MOST_TIME_GROWTH = 12
_LEAST_SPEED_UP = 1.8


def _time(workload: Workload, tenon: str, run_count: int, thread_count: int = 2) -> Timing:
    command = [tenon, "run", str(pipelines.file_of(workload)), "--threads", str(thread_count)]
    best = timing.best_of_tenon(workload, command, run_count)
    workload.output.unlink()
    return best


def _rows(pairs: dict[str, tuple[Timing, Timing]]) -> list[str]:
    """Prints the table and returns the failures."""
    rows = [
        {
            "Ten times the rows": name,
            "1x s": f"{few.seconds:.3f}",
            "10x s": f"{many.seconds:.3f}",
            "Times as long": f"{many.seconds / few.seconds:.1f}",
            "1x MB": f"{few.peak_megabytes:.0f}",
            "10x MB": f"{many.peak_megabytes:.0f}",
        }
        for name, (few, many) in pairs.items()
    ]
    print(f"\n{report.table(rows)}\n")
    print(f"On two threads, start-up included; the target is {_MOST_TIME_GROWTH} times as long at most.")
    print("The named workloads are at a tenth of their size and at their size.")
    return [
        f"{name}: ten times the rows take over {_MOST_TIME_GROWTH} times as long"
        for name, (few, many) in pairs.items()
        if many.seconds > _MOST_TIME_GROWTH * few.seconds
    ]


def _memory(few: Timing, many: Timing) -> list[str]:
    limit = min(_MOST_MEGABYTES, _MOST_MEMORY_GROWTH * few.peak_megabytes)
    return (
        [f"Large to small: ten times the rows take over {limit:.0f} MB"]
        if many.peak_megabytes > limit
        else []
    )


def _threads(pairs: dict[str, tuple[Timing, Timing]]) -> list[str]:
    """Prints the table and returns the failures."""
    rows = [
        {
            "Two threads": name,
            "One s": f"{one.seconds:.3f}",
            "Two s": f"{two.seconds:.3f}",
            "Times as fast": f"{one.seconds / two.seconds:.2f}",
            "Serial share": f"{min(1, max(0, 2 * two.seconds / one.seconds - 1)):.0%}",
        }
        for name, (one, two) in pairs.items()
    ]
    print(f"\n{report.table(rows)}\n")
    print(f"The target is {_LEAST_SPEED_UP} times as fast. The serial share is not measured: it follows from")
    print(
        "the two times by Amdahl's law, as 2 * two / one - 1, so it includes waits for memory and the kernel."
    )
    return [
        f"{name}: two threads are under {_LEAST_SPEED_UP} times as fast as one"
        for name, (one, two) in pairs.items()
        if one.seconds < _LEAST_SPEED_UP * two.seconds
    ]


def measure(tenon: str, scale: float, run_count: int) -> list[str]:
    """Prints the tables and returns the failures."""
    if len(os.sched_getaffinity(0)) < 2:
        print(f"\nSkipped {NAME}: it needs two cores.")
        return []
    folder.enter(_JOINS, scale / 10)
    tenths = [_time(workload, tenon, run_count) for workload in _JOINS]
    folder.enter([*_JOINS, _LARGE_TO_SMALL], scale)
    threads = {
        f"`{workload.name}`": (_time(workload, tenon, run_count, 1), _time(workload, tenon, run_count))
        for workload in _JOINS
    }
    byte_count = _LARGE_TO_SMALL.inputs[0].table.byte_count
    tenfold = folder.lengthened(_LARGE_TO_SMALL, "tenfold", 10 * byte_count)
    few, many = _time(_LARGE_TO_SMALL, tenon, run_count), _time(tenfold, tenon, run_count)
    growth = {f"Large to small, from {byte_count / 1e6:.0f} MB of CSV": (few, many)}
    growth |= {name: (tenth, two) for tenth, (name, (_, two)) in zip(tenths, threads.items(), strict=True)}
    failures = [*_rows(growth), *_memory(few, many), *_threads(threads)]
    print(f"Best of {run_count + 1}; {report.hardware()}.", flush=True)
    return failures
