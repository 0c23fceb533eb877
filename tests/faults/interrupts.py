"""Ctrl+C at each stage. Each stage is made to last for ever, so the signal cannot miss it."""

import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tests.faults.trial import CANCELLED, TENON, Process, Trial, finish, wait_until

# A million million rows, of which the filter keeps none.
ENDLESS = """
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Same, config: {path: same.csv}}
    - type: Join
      name: Triples
      input: {a: Same, b: Same, c: Same}
      config: {type: inner, equalities: key, fields: {a: {x: id}, b: {y: id}, c: {z: id}}}
    - {type: Filter, name: None, input: Triples, config: {language: python, keep: x + y + z < 0}}
"""
SIMPLE = """
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Same, config: {path: same.csv}}
"""
HANGING_FILTER = """
    - type: Filter
      name: Last
      input: Same
      config:
        language: python
        keep:
          callable: |
            import os, time
            def hang(row) -> bool:
                open(os.environ['TMPDIR'] + '/hanging', 'w').close()
                time.sleep(3600)
"""
# Stands in for an installer, or for a Python with Beam.
HANGING_PROGRAM = '#!/bin/sh\n: > "$(dirname "$0")/../tmp/hanging"\nexec sleep 3600\n'
PIPELINES = {
    "stream": ENDLESS + "    - {type: Flatten, name: Last, input: [None]}\n",
    "combine": ENDLESS
    + "    - {type: Combine, name: Last, input: None, config: {group_by: x, combine: {y: sum}}}\n",
    "code": SIMPLE + HANGING_FILTER,
    "simple": SIMPLE + "    - {type: Flatten, name: Last, input: [Same]}\n",
}
WRITER = "    - {type: WriteToCsv, input: Last, config: {path: out.csv}}\n"


def status(process: Process) -> list[str]:
    assert process.poll() is None, finish(process)
    return Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()


def is_working(process: Process) -> bool:
    return int(status(process)[11]) >= os.sysconf("SC_CLK_TCK") // 4


def is_waiting(process: Process) -> bool:
    """Asleep, and past the point at which it takes over Ctrl+C."""
    fields = status(process)
    return fields[0] == "S" and bool(int(fields[31]) & 1 << (signal.SIGINT - 1))


def is_blocked(process: Process) -> bool:
    assert process.stdout is not None
    return is_waiting(process) and bool(select.select([process.stdout], [], [], 0)[0])


def survivors(trial: Trial) -> list[Path]:
    return [folder for folder in Path("/proc").glob("[0-9]*") if working_folder(folder) == trial.folder]


def working_folder(process: Path) -> Path | None:
    try:
        return (process / "cwd").readlink()
    except OSError:
        return None


def at_each_stage(trial: Trial) -> None:
    folder = trial.folder
    (folder / "same.csv").write_text("key,id\n" + "".join(f"1,{row}\n" for row in range(10_000)))
    for name, text in PIPELINES.items():
        (folder / f"{name}.yaml").write_text(text + WRITER)
    (folder / "bin").mkdir()
    for program in ("micromamba", "beam-python"):
        (folder / "bin" / program).write_text(HANGING_PROGRAM)
        (folder / "bin" / program).chmod(0o755)
    os.mkfifo(folder / "unopened")
    (folder / "out.csv").write_text("old\n")
    terminal, keyboard = os.openpty()

    def is_hanging(process: Process) -> bool:
        return bool(status(process)) and (folder / "tmp/hanging").exists()

    def interrupt(
        stage: str, line: str, ready: Callable[[Process], bool], stdin: int = subprocess.PIPE
    ) -> None:
        (folder / "tmp/hanging").unlink(missing_ok=True)
        with trial.started([TENON, *line.split()], stdin, subprocess.PIPE) as process:
            wait_until(lambda: ready(process))
            os.killpg(process.pid, signal.SIGINT)
            wait_until(lambda: process.poll() is not None)  # With its pipes still open, and unread.
            assert process.returncode == CANCELLED, (stage, finish(process))
        assert (folder / "out.csv").read_text() == "old\n" and not trial.leftovers(), stage
        wait_until(lambda: not survivors(trial))
        trial.counts[f"cancelled cleanly while {stage}"] += 1

    interrupt("opening a pipe", "join unopened same.csv -o out.csv", is_waiting)
    interrupt("reading a pipe", "join - same.csv -o out.csv", is_waiting)
    interrupt("joining and writing", "run stream.yaml", is_working)
    interrupt("combining", "run combine.yaml", is_working)
    interrupt("previewing", "preview stream.yaml", is_working)
    interrupt(
        "printing to a full pipe", "preview stream.yaml --node Triples --limit 0 --format csv", is_blocked
    )
    interrupt("asking to install", "run code.yaml", is_waiting, keyboard)
    interrupt("installing", "run code.yaml --yes", is_hanging)
    interrupt("in a Python function", f"run code.yaml --python {sys.executable}", is_hanging)
    interrupt("starting Beam", "run simple.yaml --runner direct --python beam-python", is_hanging)
    os.close(terminal)
    os.close(keyboard)
