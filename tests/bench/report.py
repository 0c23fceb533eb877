"""The results as Markdown, and whether they meet the goal."""

import os
import re
import statistics
from dataclasses import dataclass, field
from pathlib import Path

from tests.bench.timing import Timing
from tests.bench.workloads import WORKLOADS

LEAST_MEAN_RATIO = 3


@dataclass
class Result:
    workload: str
    tenon: Timing
    output_megabytes: float
    peers: dict[str, Timing] = field(default_factory=dict)
    disagreements: list[str] = field(default_factory=list)

    @property
    def ratio(self) -> float:
        return min(self.peers.values()).seconds / self.tenon.seconds


def _mean_ratio(results: list[Result]) -> float | None:
    """Of the joins that were compared."""
    joins = [result for result in results if result.peers and len(WORKLOADS[result.workload].inputs) > 1]
    return statistics.geometric_mean(result.ratio for result in joins) if joins else None


def _cells(result: Result) -> dict[str, str]:
    cells = {"Workload": f"`{result.workload}`", "Output MB": f"{result.output_megabytes:.0f}"}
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


def markdown(results: list[Result], setting: str) -> str:
    rows = [_cells(result) for result in results]
    rule = ["---" if heading.endswith(("Workload", "variant")) else "--:" for heading in rows[0]]
    lines = [f"| {' | '.join(cells)} |" for cells in [list(rows[0]), rule, *(row.values() for row in rows)]]
    lines.append("")
    if mean := _mean_ratio(results):
        lines.append(f"On the joins, Tenon is {mean:.2f}x as fast as the faster peer (geometric mean).")
    lines.append(f"{setting}; {hardware()}. Memory is the peak resident size of the process.")
    return "\n".join(lines)


def failures(results: list[Result]) -> list[str]:
    compared = [result for result in results if result.peers]
    found = [f"{result.workload}: {text}" for result in compared for text in result.disagreements]
    found += [f"{result.workload}: Tenon is slower than a peer" for result in compared if result.ratio < 1]
    if (mean := _mean_ratio(results)) and mean < LEAST_MEAN_RATIO:
        found.append(f"the mean ratio is under {LEAST_MEAN_RATIO}")
    return found
