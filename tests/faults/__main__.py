"""Kills, starves and interrupts the real programs, and checks that nothing is lost or left behind.

What is checked holds whenever a signal lands, so no verdict depends on timing. Only the counts do.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tests.faults import disks, editor, interrupts, runs, streams
from tests.faults.trial import Trial

SCENARIOS: dict[str, Callable[[Trial], None]] = {
    "killed-run": runs.killed,
    "killed-editor": editor.killed,
    "two-runs": runs.racing,
    "privacy": runs.private_and_tidy,
    "ctrl-c": runs.interrupted,
    "ctrl-c-stages": interrupts.at_each_stage,
    "full-disk": disks.full,
    "read-only": disks.read_only,
    "closed-streams": streams.closed,
}


def enter_own_namespace() -> None:
    """There a small disk can be mounted without privileges, and it goes with this process."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if disks.MAY_MOUNT in os.environ or not shutil.which("unshare"):
        return
    if subprocess.run([*unshare, "true"], check=False).returncode == 0:
        os.execvpe("unshare", [*unshare, *sys.orig_argv], {**os.environ, disks.MAY_MOUNT: "1"})


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev test faults", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="of " + ", ".join(SCENARIOS))
    parser.add_argument("--rounds", type=int, default=200, help="of each random scenario; by default 200")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.names) - set(SCENARIOS):
        parser.error(f"there is no scenario {unknown.pop()}")
    enter_own_namespace()
    for name in options.names or SCENARIOS:
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(Path(folder), options.rounds, random.Random(options.seed), Counter())
            print(f"{name}:", flush=True)
            SCENARIOS[name](trial)
            for outcome, count in sorted(trial.counts.items()):
                print(f"  {count:4} {outcome}", flush=True)


if __name__ == "__main__":
    main()
