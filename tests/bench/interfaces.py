"""The wide table's shapes through each way of using Tenon: its commands, and the window's Run."""

import duckdb

from tests.bench import editor, figures, folder, pipelines, report, timing, wide, wide_data
from tests.bench.workloads import Input, Workload

NAME = "interfaces"


def _join_arguments(workload: Workload) -> list[str] | None:
    """None unless the workload is a join and nothing else."""
    steps = [workload.where, workload.computed, workload.sums]
    if any(steps) or any(side.where or side.computed for side in workload.inputs):
        return None
    files = [str(side.table.file) for side in workload.inputs]

    def key(side: Input, left: str, right: str) -> str:
        if len(files) == 2 and left == right:
            return left
        return f"{workload.link_of(side)}.{left}={side.table.name}.{right}"

    keys = [f"--on={key(side, left, right)}" for side in workload.inputs for left, right in side.keys.items()]
    return [*files, *keys, "--type", workload.kind, "-o", str(workload.output)]


def _row_count(workload: Workload) -> int:
    duckdb.execute("SET enable_progress_bar = false")
    # Its parallel reader gives up on some cells with line breaks.
    is_csv = workload.output.suffix == ".csv"
    source = f"read_csv('{workload.output}', parallel = false)" if is_csv else f"'{workload.output}'"
    [(count,)] = duckdb.execute(f"SELECT count(*) FROM {source}").fetchall()
    return int(count)


def _window_seconds(workload: Workload) -> float:
    timing.prepare(workload)
    return editor.drive_window("run", pipelines.file_of(workload))["run"]


def _measure(workload: Workload, tenon: str, run_count: int, failures: list[str]) -> dict[str, str]:
    cells = {"Workload": f"`{workload.name}`"}

    def time(verb: str, arguments: list[str]) -> float:
        best = timing.best_of_tenon(workload, [tenon, verb, *arguments], run_count)
        cells.update({f"`{verb}` s": f"{best.seconds:.3f}", f"`{verb}` MB": f"{best.peak_megabytes:.0f}"})
        return best.seconds

    pipeline = [str(pipelines.file_of(workload))]
    command_seconds = time("run", pipeline)
    if arguments := _join_arguments(workload):
        row_count = _row_count(workload)
        time("join", arguments)
        if _row_count(workload) != row_count:
            failures.append(f"{workload.name}: `join` and `run` write different numbers of rows")
    time("preview", pipeline)
    time("explain", pipeline)
    window_seconds = min(_window_seconds(workload) for _ in range(run_count + 1))
    workload.output.unlink()
    if window_seconds > editor.MOST_TIMES_THE_COMMAND * command_seconds:
        failures.append(f"{workload.name}: the window's Run is over the target")
    return cells | {
        "Window s": f"{window_seconds:.3f}",
        "Window to `run`": f"{window_seconds / command_seconds:.2f}",
    }


def measure(tenon: str, scale: float, run_count: int) -> list[str]:
    """Prints the table and returns the failures."""
    figures.build("editor_bench")
    workloads = wide_data.available(list(wide.WORKLOADS.values()))
    folder.enter(workloads, scale)
    failures: list[str] = []
    rows = [_measure(workload, tenon, run_count, failures) for workload in workloads]
    print(f"\n{report.table(rows)}\n")
    print("Commands are whole processes; `join` keeps every column, and runs where there is no other step.")
    print("The window's Run starts once the pipeline is open and its preview is done.")
    print(f"Its target is {editor.MOST_TIMES_THE_COMMAND} times `run` at most.")
    print(f"Best of {run_count + 1}; {report.hardware()}.", flush=True)
    return failures
