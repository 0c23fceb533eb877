"""A folder of one scenario's own, and the processes that it starts there."""

import os
import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

BUILD = Path(os.environ["TENON_BINARY_DIR"])
TENON = BUILD / "bin/tenon"
PATIENCE_SECONDS = 120
CANCELLED = 130

Command = Sequence[str | Path]
Process = subprocess.Popen[str]
Stream = int | IO[str]


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "It never came to pass"
        time.sleep(0.005)


def finish(process: Process) -> tuple[int, str]:
    errors = process.communicate(timeout=PATIENCE_SECONDS)[1]
    return process.returncode, errors


def is_private(path: Path) -> bool:
    return path.stat().st_mode & 0o077 == 0


@dataclass
class Trial:
    folder: Path
    rounds: int
    random: random.Random
    counts: Counter[str]

    @contextmanager
    def started(
        self, command: Command, stdin: Stream = subprocess.DEVNULL, stdout: Stream = subprocess.DEVNULL
    ) -> Iterator[Process]:
        """In a process group of its own, as a shell would start it, and with no way out of the folder."""
        places = {
            "TMPDIR": "tmp",
            "XDG_STATE_HOME": "state",
            "XDG_CONFIG_HOME": "config",
            "TENON_CACHE": "cache",
        }
        variables = {name: str(self.folder / place) for name, place in places.items()}
        variables["PATH"] = f"{self.folder / 'bin'}:{os.environ['PATH']}"
        (self.folder / "tmp").mkdir(exist_ok=True)
        with subprocess.Popen(
            command,
            cwd=self.folder,
            env={**os.environ, **variables, "QT_QPA_PLATFORM": "offscreen"},
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            umask=0o022,
            start_new_session=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, command: Command, stdout: Stream = subprocess.DEVNULL) -> tuple[int, str]:
        with self.started(command, stdout=stdout) as process:
            return finish(process)

    def succeed(self, command: Command) -> None:
        code, errors = self.run(command)
        assert code == 0, errors

    def leftovers(self) -> list[Path]:
        return sorted(self.folder.rglob(".tenon-*"))
