"""Times Tenon beside DuckDB and Polars and compares their outputs; then Tenon alone, and beside Beam."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests.bench import (
    beam,
    callables,
    chart,
    contest,
    counts,
    editor,
    figures,
    folder,
    interfaces,
    past_memory,
    report,
    scaling,
    wide,
    wide_data,
)
from tests.bench.workloads import WORKLOADS, Workload

SECTIONS = [*WORKLOADS, wide.NAME, scaling.NAME, interfaces.NAME, counts.NAME, editor.NAME, beam.NAME]
NAMES = [*SECTIONS, past_memory.NAME, *wide.WORKLOADS]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", choices=NAMES, metavar="WORKLOAD", help="%(choices)s")
    parser.add_argument("--scale", type=float, default=1, metavar="X", help="multiply the large inputs' rows")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="repeats of each one's best variant")
    parser.add_argument(
        "--only-tenon",
        action="store_true",
        help="compare with the peers' last run, if any, instead of a new one",
    )
    parser.add_argument("--chart", action="store_true", help="draw the ratios in docs/images/speed.svg")
    options = parser.parse_args()
    if options.scale <= 0 or options.runs < 1:
        parser.error("--scale and --runs must be positive")
    return options


def compare(workloads: list[Workload], tenon: str, options: argparse.Namespace) -> list[report.Result]:
    """Prints the table."""
    results = [
        contest.measure(workload, tenon, options.runs, only_tenon=options.only_tenon)
        for workload in workloads
    ]
    if results:
        versions = [
            subprocess.check_output([tenon, "--version"], text=True).strip(),
            *contest.peer_versions(),
        ]
        setting = f"{', '.join(versions)}; scale {options.scale:g}; best of {options.runs + 1}"
        print(f"\n{report.markdown(results, setting)}", flush=True)
    return results


def main() -> int:
    options = parse_options()
    names = options.workloads or SECTIONS
    workloads = [WORKLOADS[name] for name in names if name in WORKLOADS]
    shapes = wide_data.available([one for one in wide.WORKLOADS.values() if {one.name, wide.NAME} & {*names}])
    tenon = str(Path(os.environ["TENON_BINARY_DIR"], "bin", "tenon"))
    extras = [suite.WORKLOAD for suite in (counts, editor) if suite.NAME in names]
    folder.enter([*workloads, *shapes, *extras], options.scale)
    tables = [compare(group, tenon, options) for group in (workloads, shapes)]
    failures = report.failures(tables[0], least_mean=5, least_join=2)
    failures += report.failures(tables[1], least_mean=3, least_join=1)
    if options.chart:
        chart.write(dict(zip(["The nine joins", "The wide table"], tables, strict=True)))
    for section in (scaling, interfaces):
        if section.NAME in names:
            failures += section.measure(tenon, options.scale, options.runs)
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
    if past_memory.NAME in names:
        table, misses = past_memory.measure(tenon, options.scale)
        print(f"\n{table}\n\nOne run each; {report.hardware()}.")
        failures += misses
    for failure in failures:
        print(f"error: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
