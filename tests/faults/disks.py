"""Disks that are full, and folders that cannot be written to."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.faults.sales import Sales
from tests.faults.trial import TENON, Command, Trial

MAY_MOUNT = "TENON_FAULTS_MAY_MOUNT"
PAGE = 4096


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    subprocess.run(["mount", "-t", "tmpfs", "tenon", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def leave_free(folder: Path, pages: int, files: int = 1000) -> None:
    disk = os.statvfs(folder)
    size = (disk.f_blocks - disk.f_bfree + pages) * PAGE
    limits = f"remount,size={size},nr_inodes={disk.f_files - disk.f_ffree + files}"
    subprocess.run(["mount", "-o", limits, folder], check=True)


def refused(trial: Trial, command: Command, cause: str) -> None:
    code, errors = trial.run(command)
    assert code == 1 and cause in errors, errors
    assert not trial.leftovers()


def other_writers(sales: Sales) -> list[Command]:
    """Each would replace a file of `out`, or add one."""
    join: Command = [TENON, "join", "orders.csv", "shops.csv", "--on", "shop"]
    return [
        *([*join, "-o", sales.out / name] for name in sales.versions["old"]),
        [*join, "--save", sales.out / "join.yaml"],
        [TENON, "export", "sales.yaml", "--var", "every=3", "-o", sales.out / "beam.yaml"],
    ]


def assert_untouched(sales: Sales) -> None:
    assert sales.state() == "old"
    assert {path.name for path in sales.out.iterdir()} == set(sales.versions["old"])


def full(trial: Trial) -> None:
    if MAY_MOUNT not in os.environ:
        print("  SKIPPED: this system allows no user namespace, in which to mount a small disk")
        return
    sales = Sales(trial)
    needed = sum(map(len, sales.versions["new"].values())) // PAGE
    with small_disk(sales.out):
        sales.put_back_old()
        for _ in range(trial.rounds):
            leave_free(sales.out, trial.random.randrange(needed))
            refused(trial, sales.command(), "No space left")
            assert_untouched(sales)
            trial.counts["runs ran out of space at a random byte, said so, and changed nothing"] += 1
        for files in range(10):
            leave_free(sales.out, 2 * needed, files)
            refused(trial, sales.command(), "No space left")
            assert_untouched(sales)
            trial.counts["runs ran out of inodes, said so, and changed nothing"] += 1
        leave_free(sales.out, 0)
        for command in other_writers(sales):
            refused(trial, command, "No space left")
            assert_untouched(sales)
            trial.counts["other commands did the same"] += 1
    with small_disk(trial.folder / "tmp"):
        leave_free(trial.folder / "tmp", 1)
        refused(trial, ["sh", "-c", '"$0" join - shops.csv < orders.csv', TENON], "TMPDIR")
        refused(trial, [TENON, "join", "out/sales.jsonl.gz", "shops.csv", "--on", "shop"], "TMPDIR")
        trial.counts["commands found no room for a copy of an input, and named TMPDIR"] += 2


def read_only(trial: Trial) -> None:
    sales = Sales(trial)
    as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
    sales.out.chmod(0o555)
    for command in [sales.command(), *other_writers(sales)]:
        refused(trial, [*as_user, *command], "Permission denied")
        assert_untouched(sales)
        trial.counts["commands said why they could not write, and changed nothing"] += 1
    sales.out.chmod(0o755)
