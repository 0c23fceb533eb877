"""The results as Markdown, and whether they meet the goal."""

import os
import re
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from tests.bench.timing import Timing
from tests.bench.workloads import Workload


@dataclass
class Result:
    workload: Workload
    tenon: Timing
    output_megabytes: float
    floor_seconds: float
    peers: dict[str, Timing] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)
    peers_date: str | None = None  # Where their figures are those of an earlier run.

    @property
    def ratio(self) -> float:
        return min(self.peers.values()).seconds / self.tenon.seconds


def compared_joins(results: list[Result]) -> list[Result]:
    return [result for result in results if result.peers and result.workload.is_join]


def mean_ratio(results: list[Result]) -> float | None:
    joins = compared_joins(results)
    return statistics.geometric_mean(result.ratio for result in joins) if joins else None


def _cells(result: Result) -> dict[str, str]:
    cells = {
        "Workload": f"`{result.workload.name}`",
        "Output MB": f"{result.output_megabytes:.0f}",
        "Floor s": f"{result.floor_seconds:.3f}",
    }
    for name, timing in ({"Tenon": result.tenon} | result.peers).items():
        cells |= {f"{name} s": f"{timing.seconds:.3f}", f"{name} MB": f"{timing.peak_megabytes:.0f}"}
    if result.peers:
        cells["Ratio"] = f"{result.ratio:.1f}"
        cells |= {f"{name} variant": timing.variant for name, timing in result.peers.items()}
    return cells


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    core_count = len(os.sched_getaffinity(0))
    return f"{core_count} cores of {model[1] if model else os.uname().machine}, {memory:.0f} GiB"


def table(rows: list[dict[str, str]]) -> str:
    """A cell that a row lacks stays empty. Columns of numbers are aligned to the right."""
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    rule = [
        "--:" if all(re.fullmatch(r"[\d.,%]*", cell) for cell in column) else "---"
        for column in zip(*cells, strict=True)
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in [headings, rule, *cells])


def markdown(results: list[Result], setting: str) -> str:
    lines = [table([_cells(result) for result in results]), ""]
    if mean := mean_ratio(results):
        lines.append(f"On the joins, Tenon is {mean:.2f}x as fast as the faster peer (geometric mean).")
    for result in results:
        if result.peers and result.workload.counts_start_up:
            rest = mean_ratio([other for other in results if other is not result])
            lines.append(
                f"The peers' times for `{result.workload.name}` include starting Python and importing them."
                + (f" Without it the mean is {rest:.2f}x." if rest else "")
            )
    if dates := [result.peers_date for result in results if result.peers_date]:
        lines.append(
            f"**The peers did not run:** their times and checksums are saved ones, from {min(dates)} on."
        )
    lines.append(f"{setting}; {hardware()}. Memory is the peak resident size of the process.")
    lines.append("The floor only reads the inputs and writes as many bytes as Tenon's output has.")
    return "\n".join(lines)


def failures(results: list[Result], *, least_mean: float, least_join: float) -> list[str]:
    """Any workload that is no join has only to be ahead."""
    compared = [result for result in results if result.peers]
    found = [f"{result.workload.name}: {text}" for result in compared for text in result.disagreements]
    found += [
        f"{result.workload.name}: the ratio is under {least}"
        for result in compared
        if result.ratio < (least := least_join if result.workload.is_join else 1)
    ]
    if (mean := mean_ratio(results)) and mean < least_mean:
        found.append(f"the mean ratio is under {least_mean}")
    return found
