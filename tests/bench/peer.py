"""One run of a peer in a process of its own, which prints the seconds that it took after start-up."""

import importlib
import sys
import time
from dataclasses import replace
from typing import Protocol, cast

from tests.bench import wide
from tests.bench.variants import Schemas, typings
from tests.bench.workloads import WORKLOADS, Workload

PEERS = ["duckdb", "polars"]


class Peer(Protocol):
    NAME: str
    VERSION: str
    PLANS: list[str]

    def start(self, plan: str) -> None: ...

    def run(self, workload: Workload, schemas: Schemas, plan: str) -> None: ...


def load(peer: str) -> Peer:
    """By name, so that one peer's libraries do not count towards the other's memory."""
    return cast("Peer", importlib.import_module(f"tests.bench.peer_{peer}"))


def _larger_first(workload: Workload) -> Workload:
    """As someone would write it who knows that the second input is the one to be hashed."""
    if len(workload.inputs) != 2 or workload.kind != "inner":
        return workload
    first, second = workload.inputs
    if second.table.byte_count < 2 * first.table.byte_count:
        return workload
    keys = {right: left for left, right in second.keys.items()}
    inputs = [replace(second, keys={}), replace(first, keys=keys)]
    return replace(workload, inputs=inputs, select=list(workload.output_schema))


def commands(peer: str, workload: Workload) -> dict[str, list[str]]:
    """The command that runs each variant, by the variant's name.

    To keep the wide table short, its variants differ from the likeliest winner in only one respect.
    """
    return {
        f"{typing}, {plan}": [sys.executable, "-m", __name__, peer, workload.name, typing, plan]
        for typing_place, typing in enumerate(typings(workload))
        for plan_place, plan in enumerate(load(peer).PLANS)
        if workload.name not in wide.WORKLOADS or 0 in (typing_place, plan_place)
    }


def main(peer_name: str, workload_name: str, typing: str, plan: str) -> None:
    peer, workload = load(peer_name), (WORKLOADS | wide.WORKLOADS)[workload_name]
    workload = _larger_first(workload)
    schemas = typings(workload)[typing]
    peer.start(plan)
    start = time.perf_counter()
    peer.run(workload, schemas, plan)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
