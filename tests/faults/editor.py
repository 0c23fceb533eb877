"""Kills the editor while it starts, restores, edits, saves and runs, and starts it again."""

import re
import signal
import subprocess
import time

from tests.faults.trial import BUILD, Command, Trial, is_private

PIPELINE = """# A comment that must survive.
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Ids, config: {path: ids.csv}}
    - type: Filter
      name: Few
      input: Ids
      config:
        language: python
        keep: id < VERSION
    - {type: WriteToCsv, input: Few, config: {path: few.csv}}
"""
FIRST_VERSION = 100_000
# Each version adds a row at the start of the output, so that no part of one output is the whole of another.
IDS = range(FIRST_VERSION + 20_000, FIRST_VERSION - 20_000, -1)


def table(ids: range) -> str:
    return "id\n" + "".join(f"{number}\n" for number in ids)


def version_of(text: str) -> int:
    [number] = re.findall(r"id < (\d+)", text)
    assert text == PIPELINE.replace("VERSION", number), text
    return int(number)


def work_until_killed(trial: Trial, version: int, is_early: bool) -> list[tuple[str, str]]:
    """Returns what the editor told. An early kill may come before it has told anything."""
    command: Command = [BUILD / "tests/bin/busy_editor", trial.folder / "p.yaml", str(version)]
    with trial.started(command, stdout=subprocess.PIPE) as editor:
        assert editor.stdout is not None and editor.stderr is not None
        told = "" if is_early else editor.stdout.readline()
        time.sleep(trial.random.uniform(0, 1))
        editor.kill()
        assert editor.wait() == -signal.SIGKILL, editor.stderr.read()
        return re.findall(r"(\w+) (\w+)\n", told + editor.stdout.read())


def killed(trial: Trial) -> None:
    pipeline, output = trial.folder / "p.yaml", trial.folder / "few.csv"
    recovery = trial.folder / "state/Tenon/recovery"
    (trial.folder / "ids.csv").write_text(table(IDS))
    pipeline.write_text(PIPELINE.replace("VERSION", str(FIRST_VERSION)))
    safe = typed = saved = FIRST_VERSION
    # The last start only shows what the kill before it left.
    for kills in range(trial.rounds + 1):
        is_early = kills < trial.rounds and trial.random.random() < 0.2
        for fact, detail in work_until_killed(trial, typed + 1, is_early):
            if fact == "opened":
                opened = version_of(bytes.fromhex(detail).decode())
                assert safe <= max(opened, saved) <= typed, (safe, opened, saved, typed)
                safe = max(opened, saved)
                trial.counts["starts brought back unsaved edits"] += opened > saved
                trial.counts["starts found the newest edit saved"] += opened == saved
                trial.counts["starts offered work from just before a save"] += opened < saved
            elif fact == "typing":
                typed = int(detail)
            else:
                safe = int(detail)
        saved = version_of(pipeline.read_text())
        if output.exists():
            rows = output.read_text()
            top = int(rows.split()[1])
            assert FIRST_VERSION <= top < typed and rows == table(range(top, IDS.stop, -1))
        assert not recovery.exists() or not any(recovery.iterdir()) or is_private(recovery)
        assert len(list(recovery.glob("*.work"))) <= 1
        trial.counts["kills left the pipeline and its output whole"] += kills < trial.rounds
    # What is left is from the last kill alone.
    assert len(list(recovery.glob("*.lock"))) <= 2 and len(list(recovery.glob(".tenon-*"))) <= 1
