"""One case in one mode: local(document) = local(export) = Beam(export)."""

import json
import os
import re
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.beam.case import Case, Files
from tests.beam.outputs import Outputs, difference, take_outputs

TENON = Path(os.environ["TENON_BINARY_DIR"]) / "bin" / "tenon"
# A Java worker that dies leaves Beam waiting for ever.
PATIENCE_SECONDS = 900


class MismatchError(Exception):
    pass


class BeamError(MismatchError):
    """Beam failed; `suspect` is the export that its log names last."""

    def __init__(self, log: str) -> None:
        super().__init__(f"Beam failed: {log[-1000:]}")
        self.suspect = re.findall(r"case\d+\.yaml", "case0.yaml " + log)[-1]


def tenon(*arguments: str | Path) -> str:
    done = subprocess.run([TENON, *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise MismatchError(f"tenon {arguments[0]} failed: {done.stderr[-1500:]}")
    return done.stdout


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


class Trial:
    """The export lies beside the case's folder, so that a batch can start there and paths must be rebased."""

    def __init__(self, case: Case, folder: Path, flags: Sequence[str]) -> None:
        self.case = case
        self.folder = folder
        self.flags = flags
        self.document = folder / "pipeline.yaml"
        self.export = folder.with_suffix(".yaml")
        self.expected: Outputs = {}

    def __str__(self) -> str:
        return " ".join([self.case.name, *self.flags])

    def prepare(self) -> None:
        write_files(self.folder, {**self.case.files, "pipeline.yaml": self.case.pipeline})
        tenon("export", self.document, "-o", self.export, "--trust", "--yes", *self.flags)
        if tenon("export", self.export, "--trust", *self.flags) != self.export.read_bytes().decode().replace(
            "\r\n", "\n"
        ):
            raise MismatchError("a second export changes it")
        write_files(self.folder, self.case.later_files)
        tenon("run", self.document)
        self.expected = take_outputs(self.folder)
        if not self.expected:
            raise MismatchError("it writes nothing under out/")
        tenon("run", self.export)
        self.compare("the export, run by Tenon")

    def compare(self, who: str) -> None:
        if fault := difference(self.expected, take_outputs(self.folder)):
            raise MismatchError(f"{who}: {fault}")


@dataclass(frozen=True)
class Beam:
    python: str
    environment: dict[str, str]
    options: list[str]

    @staticmethod
    def installed(*flags: str) -> "Beam":
        command = [
            str(TENON),
            "beam-env",
            "--yes",
            "--java",
            "--runner",
            "direct",
            "--package=openpyxl~=3.1.0",
            "--package=cramjam",
            *flags,
        ]
        found = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        return Beam(found["python"], found["environment"], found["options"]["direct"])

    def run(self, trials: Sequence[Trial]) -> None:
        script = Path(__file__).with_name("batch.py")
        command = [
            self.python,
            "-I",
            str(script),
            *(trial.export.name for trial in trials),
            "--",
            *self.options,
        ]
        log = trials[0].folder.with_suffix(".log")
        with log.open("w") as output:
            beam = subprocess.Popen(
                command,
                cwd=log.parent,
                env={**os.environ, **self.environment},
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                beam.wait(PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                print("Beam hangs.", file=output, flush=True)
            finally:
                if beam.returncode is None:
                    os.killpg(beam.pid, signal.SIGKILL)
        if beam.wait() != 0:
            raise BeamError(log.read_text())
