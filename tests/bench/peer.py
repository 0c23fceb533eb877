"""One run of a peer in a process of its own, which prints the seconds that it took after start-up."""

import importlib
import sys
import time
from typing import Protocol, cast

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


def _usable(schemas: Schemas, workload: Workload) -> Schemas:
    """A column that is computed with, or exploded, cannot stay text."""
    used = {workload.explode, *(word for text in workload.computed.values() for word in text.split())}
    return [
        {name: side.table.schema[name] if name in used else kind for name, kind in schema.items()}
        for side, schema in zip(workload.inputs, schemas, strict=True)
    ]


def commands(peer: str, workload: Workload) -> dict[str, list[str]]:
    """The command that runs each variant, by the variant's name."""
    return {
        f"{typing}, {plan}": [sys.executable, "-m", __name__, peer, workload.name, typing, plan]
        for typing in typings(workload)
        for plan in load(peer).PLANS
    }


def main(peer_name: str, workload_name: str, typing: str, plan: str) -> None:
    peer, workload = load(peer_name), WORKLOADS[workload_name]
    schemas = _usable(typings(workload)[typing], workload)
    peer.start(plan)
    start = time.perf_counter()
    peer.run(workload, schemas, plan)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
