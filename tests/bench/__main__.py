"""Times Tenon beside DuckDB and Polars and compares their outputs; then counts, the editor and Beam."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests.bench import (
    beam,
    callables,
    comparing,
    counts,
    data,
    editor,
    figures,
    peer,
    pipelines,
    report,
    timing,
)
from tests.bench.workloads import WORKLOADS, Workload

NAMES = [*WORKLOADS, counts.NAME, editor.NAME, beam.NAME]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", choices=NAMES, metavar="WORKLOAD", help="%(choices)s")
    parser.add_argument("--scale", type=float, default=1, metavar="X", help="multiply the large inputs' rows")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="repeats of each one's best variant")
    parser.add_argument(
        "--only-tenon", action="store_true", help="neither time the peers nor compare outputs"
    )
    options = parser.parse_args()
    if options.scale <= 0 or options.runs < 1:
        parser.error("--scale and --runs must be positive")
    return options


def prepare(workloads: list[Workload], scale: float) -> None:
    """Fills the data folder and makes it the working directory."""
    folder = Path(os.environ["TENON_CACHE"], f"bench-v{data.VERSION}", f"scale-{scale:g}")
    (folder / "out").mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    print(f"Data and pipelines are in {folder}", file=sys.stderr)
    for workload in workloads:
        pipelines.write(workload)
        for side in workload.inputs:
            data.ensure(side.table, scale)


def measure(workload: Workload, tenon: str, peers: list[str], run_count: int) -> report.Result:
    print(f"{workload.name}: Tenon", file=sys.stderr)
    command = [tenon, "run", str(pipelines.file_of(workload))]
    best = timing.best(workload, {"whole process": command}, run_count, times_itself=False)
    result = report.Result(workload.name, best, workload.output.stat().st_size / 1e6)
    ours = comparing.digest(workload) if peers else None
    for module in peers:
        name = peer.load(module).NAME
        print(f"{workload.name}: {name}", file=sys.stderr)
        result.peers[name] = timing.best(
            workload, peer.commands(module, workload), run_count, times_itself=True
        )
        if ours and (difference := comparing.difference(ours, comparing.digest(workload))):
            result.disagreements.append(f"Tenon and {name} disagree: {difference}")
    workload.output.unlink()
    return result


def compare(workloads: list[Workload], tenon: str, options: argparse.Namespace) -> list[str]:
    """Prints the table and returns the failures."""
    peers = [] if options.only_tenon else peer.PEERS
    versions = [subprocess.check_output([tenon, "--version"], text=True).strip()]
    versions += [f"{loaded.NAME} {loaded.VERSION}" for loaded in map(peer.load, peers)]
    results = [measure(workload, tenon, peers, options.runs) for workload in workloads]
    setting = f"{', '.join(versions)}; scale {options.scale:g}; best of {options.runs + 1}"
    print(report.markdown(results, setting))
    return report.failures(results)


def main() -> int:
    options = parse_options()
    names = options.workloads or NAMES
    workloads = [WORKLOADS[name] for name in names if name in WORKLOADS]
    tenon = str(Path(os.environ["TENON_BINARY_DIR"], "bin", "tenon"))
    extras = [suite.WORKLOAD for suite in (counts, editor) if suite.NAME in names]
    prepare([*workloads, *extras], options.scale)
    failures = compare(workloads, tenon, options) if workloads else []
    if counts.NAME in names:
        timed = counts.measure(options.runs)
        print(
            "\n" + figures.markdown("A Join's counts", timed, f"Best of {options.runs}; {report.hardware()}.")
        )
        failures += figures.failures(timed)
    if editor.NAME in names:
        timed = editor.measure(tenon, options.scale, options.runs)
        setting = f"Offscreen; median of {options.runs}; {report.hardware()}."
        print("\n" + figures.markdown("The editor", timed, setting))
        failures += figures.failures(timed)
    if beam.NAME in names:
        print(f"\n{callables.markdown(tenon)}")
        print(f"\n{beam.markdown(tenon)}\n\nOne run each; {report.hardware()}.")
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
