"""The time that a workload's reading and writing take alone, on every core."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench import timing
from tests.bench.workloads import Workload

_BLOCK_BYTES = 512 * 1024


def _share(workload: Workload, output: int, output_bytes: int, place: int, thread_count: int) -> None:
    """Reads and writes alternate, because writes to one file take turns and a thread can read meanwhile."""
    block = memoryview(bytearray(_BLOCK_BYTES))
    reads = [(file, at) for file in workload.input_files for at in range(0, file.stat().st_size, len(block))]
    reads, writes = reads[place::thread_count], range(0, output_bytes, len(block))[place::thread_count]
    for step, (file, offset) in enumerate(reads):
        descriptor = os.open(file, os.O_RDONLY)
        os.preadv(descriptor, [block], offset)
        os.close(descriptor)
        for at in writes[step * len(writes) // len(reads) : (step + 1) * len(writes) // len(reads)]:
            os.pwrite(output, block[: output_bytes - at], at)


def _once(workload: Workload, output_bytes: int) -> float:
    timing.prepare(workload)
    block_count = sum(-(-file.stat().st_size // _BLOCK_BYTES) for file in workload.input_files)
    thread_count = min(len(os.sched_getaffinity(0)), block_count)
    start = time.perf_counter()
    with workload.output.open("wb") as output, ThreadPoolExecutor(thread_count) as pool:
        for share in [
            pool.submit(_share, workload, output.fileno(), output_bytes, place, thread_count)
            for place in range(thread_count)
        ]:
            share.result()
    return time.perf_counter() - start


def seconds(workload: Workload, output_bytes: int, run_count: int) -> float:
    """Overwrites the workload's output."""
    return min(_once(workload, output_bytes) for _ in range(run_count + 1))
