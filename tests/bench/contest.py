"""One workload through Tenon and the peers. The peers' figures are saved, for runs of Tenon alone."""

import json
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from tests.bench import comparing, floor, peer, pipelines, report, timing
from tests.bench.workloads import Workload


@dataclass(frozen=True)
class _PeerRun:
    best: timing.Timing
    digest: comparing.Digest
    date: str


def peer_versions() -> list[str]:
    return [f"{loaded.NAME} {loaded.VERSION}" for loaded in map(peer.load, peer.PEERS)]


def _saved_file(module: str, workload: Workload) -> Path:
    return Path("peers", f"{workload.name}.{module}.json")


def _conditions(workload: Workload) -> str:
    """What must be unchanged for a saved run to hold."""
    sizes = [side.table.byte_count for side in workload.inputs]
    return f"{peer_versions()} {sizes} {pipelines.file_of(workload).read_text(encoding='utf-8')}"


def _run_peer(module: str, workload: Workload, run_count: int) -> _PeerRun:
    print(f"{workload.name}: {peer.load(module).NAME}", file=sys.stderr)
    commands = peer.commands(module, workload)
    best = timing.best(workload, commands, run_count, times_itself=not workload.counts_start_up)
    run = _PeerRun(best, comparing.digest(workload), time.strftime("%Y-%m-%d %H:%M"))
    file = _saved_file(module, workload)
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(asdict(run) | {"conditions": _conditions(workload)}), encoding="utf-8")
    return run


def _recall_peer(module: str, workload: Workload) -> _PeerRun | None:
    file = _saved_file(module, workload)
    saved = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    if saved.get("conditions") != _conditions(workload):
        return None
    return _PeerRun(timing.Timing(**saved["best"]), comparing.Digest(**saved["digest"]), saved["date"])


def measure(workload: Workload, tenon: str, run_count: int, *, only_tenon: bool) -> report.Result:
    best = timing.best_of_tenon(workload, [tenon, "run", str(pipelines.file_of(workload))], run_count)
    byte_count = workload.output.stat().st_size
    saved = {module: _recall_peer(module, workload) for module in peer.PEERS}
    ours = comparing.digest(workload) if not only_tenon or all(saved.values()) else None
    result = report.Result(workload, best, byte_count / 1e6, floor.seconds(workload, byte_count, run_count))
    for module in peer.PEERS:
        theirs = saved[module] if only_tenon else _run_peer(module, workload, run_count)
        if ours and theirs:
            name = peer.load(module).NAME
            result.peers[name] = theirs.best
            result.peers_date = theirs.date if only_tenon else None
            if difference := comparing.difference(ours, theirs.digest):
                result.disagreements.append(f"Tenon and {name} disagree: {difference}")
    workload.output.unlink()
    return result
