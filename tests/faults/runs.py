"""Runs that are killed or interrupted at random moments, or that meet another run."""

import os
import signal
import subprocess
import time
from contextlib import suppress

from tests.faults.sales import OUTPUTS, Sales
from tests.faults.trial import CANCELLED, TENON, Trial, finish, is_private, wait_until


def signal_at_random(trial: Trial, sales: Sales, number: int) -> tuple[int, str]:
    """Tries again until the signal lands while the run is still going."""
    while True:
        sales.put_back_old()
        with trial.started(sales.command()) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(trial.random.uniform(0, 1.2 * sales.seconds))
            if process.poll() is None:
                os.killpg(process.pid, number)
                return finish(process)
            assert (process.returncode, sales.state()) == (0, "new"), finish(process)


def killed(trial: Trial) -> None:
    sales = Sales(trial)
    for _ in range(trial.rounds):
        signal_at_random(trial, sales, signal.SIGKILL)
        trial.counts[f"kills left whole outputs: {sales.state()}"] += 1
        if left := trial.leftovers():
            assert all(is_private(path) for path in left), left
            trial.succeed(sales.command())
            assert not trial.leftovers()
            trial.counts["of all left temporary files, which the next run removed"] += 1


def interrupted(trial: Trial) -> None:
    sales = Sales(trial)
    for _ in range(trial.rounds):
        code, errors = signal_at_random(trial, sales, signal.SIGINT)
        assert (code, sales.state()) in {(0, "new"), (CANCELLED, "old"), (-signal.SIGINT, "old")}, errors
        assert not trial.leftovers()
        trial.counts[f"ended with {code} and left all outputs {sales.state()}"] += 1


def racing(trial: Trial) -> None:
    sales = Sales(trial)
    for _ in range(trial.rounds):
        with trial.started(sales.command("old")) as first:
            time.sleep(trial.random.uniform(0, sales.seconds / 2))
            with trial.started(sales.command("new")) as second:
                while first.poll() is None or second.poll() is None:
                    sales.state()  # A reader, too, sees only whole files.
                for code, errors in (finish(first), finish(second)):
                    assert code == 0, errors
        assert not trial.leftovers()
        trial.counts[f"pairs both succeeded, and left whole outputs: {sales.state()}"] += 1


def private_and_tidy(trial: Trial) -> None:
    sales = Sales(trial)
    assert {(sales.out / name).stat().st_mode & 0o777 for name in OUTPUTS} == {0o644}
    (sales.out / "sales.csv").chmod(0o640)
    trial.succeed(sales.command())
    assert (sales.out / "sales.csv").stat().st_mode & 0o777 == 0o640
    trial.counts["outputs have the usual permissions, or keep their own"] += len(OUTPUTS)

    from_pipe = ["sh", "-c", '"$0" join - shops.csv --on shop < orders.csv', str(TENON)]
    with trial.started([TENON, "join", "-", "shops.csv"], stdin=subprocess.PIPE) as waiting:
        wait_until(lambda: list(trial.folder.glob("tmp/.tenon-*/files/*/stdin")))
        [copy] = trial.leftovers()
        assert is_private(copy)
        trial.succeed(from_pipe)
        assert trial.leftovers() == [copy]
        waiting.kill()
        waiting.wait()
    trial.succeed(from_pipe)
    assert not trial.leftovers()
    trial.counts["copy of a pipe was private, spared while in use, and removed after a kill"] += 1
