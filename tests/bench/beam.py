"""The time to a result, beside Beam's own local runner on the export of the same join."""

import subprocess
import sys
import time
from pathlib import Path

import yaml

NAME = "beam"

_SIZES = [(10, 10), (1_000_000, 1_000)]


def _write_join(row_count: int, customer_count: int) -> None:
    orders = (f"{n},{n * 7 % (customer_count + 1)},{n % 9973 / 100}\n" for n in range(row_count))
    Path("beam_orders.csv").write_text("id,customer,total\n" + "".join(orders), encoding="utf-8")
    customers = (f"{n},Customer {n}\n" for n in range(customer_count))
    Path("beam_customers.csv").write_text("customer,name\n" + "".join(customers), encoding="utf-8")
    join = {"type": "left", "equalities": "customer"}
    steps = [
        *(
            {"type": "ReadFromCsv", "name": name, "config": {"path": f"beam_{name}.csv"}}
            for name in ("orders", "customers")
        ),
        {"type": "Join", "name": "joined", "input": {"a": "orders", "b": "customers"}, "config": join},
        {"type": "WriteToCsv", "input": "joined", "config": {"path": "out/beam.csv"}},
    ]
    Path("beam.yaml").write_text(
        yaml.safe_dump({"pipeline": {"transforms": steps}}, sort_keys=False), encoding="utf-8"
    )


def _run(command: list[str]) -> tuple[float, list[str]]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(done.stderr)
    output = Path("out/beam.csv")
    lines = sorted(output.read_text(encoding="utf-8").splitlines())
    output.unlink()
    return seconds, lines


def markdown(tenon: str) -> str:
    subprocess.run([tenon, "beam-env", "--yes", "--java"], stdout=subprocess.DEVNULL, check=True)
    local = [tenon, "run", "beam.yaml"]
    table = ["| Rows | Tenon s | Beam with Java s | Beam without Java s |", "| --- | --: | --: | --: |"]
    for row_count, customer_count in _SIZES:
        _write_join(row_count, customer_count)
        runs = [
            _run(command)
            for command in (
                local,
                [*local, "--runner", "direct"],
                [*local, "--runner", "direct", "--no-java"],
            )
        ]
        if any(lines != runs[0][1] for _, lines in runs):
            sys.exit(f"Tenon and Beam disagree on {row_count} rows")
        ours, with_java, without = (seconds for seconds, _ in runs)
        table.append(
            f"| {row_count:,} by {customer_count:,} | {ours:.3f} | {with_java:.1f} | {without:.1f} |"
        )
    return "\n".join(table)
