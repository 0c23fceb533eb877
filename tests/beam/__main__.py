"""Exports each case, with and without Java, and compares Tenon's rows with real Beam's."""

import argparse
import importlib
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.beam.case import Case
from tests.beam.trial import Beam, BeamError, MismatchError, Trial, tenon

TOPICS = sorted(path.stem.removeprefix("cases_") for path in Path(__file__).parent.glob("cases_*.py"))
OLDER_BEAM = "2.77.0"
CLUSTER_CASES = ("three-inputs", "job 1")
BATCH_SIZE = 20


class Tally:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trial_count = 0
        self.failures: list[str] = []

    def holds(self, trial: Trial, check: Callable[[], None]) -> bool:
        try:
            check()
        except MismatchError as error:
            self.failures.append(str(trial))
            print(f"FAIL {trial} ({trial.export}): {error}", flush=True)
            return False
        return True

    def prepare(self, cases: Sequence[Case], *flags: str) -> list[Trial]:
        trials = [
            Trial(case, self.folder / f"case{self.trial_count + i}", flags) for i, case in enumerate(cases)
        ]
        self.trial_count += len(trials)
        return [trial for trial in trials if self.holds(trial, trial.prepare)]

    def run_batch(self, beam: Beam, trials: Sequence[Trial]) -> None:
        """Where a batch fails, the case that seems at fault runs alone, and the others again."""
        if len(trials) == 1:
            if not self.holds(trials[0], partial(beam.run, trials)):
                return
        else:
            try:
                beam.run(trials)
            except BeamError as error:
                for trial in trials:
                    shutil.rmtree(trial.folder / "out", ignore_errors=True)
                suspect = next((trial for trial in trials if trial.export.name == error.suspect), trials[0])
                self.run_batch(beam, [suspect])
                self.run_batch(beam, [trial for trial in trials if trial is not suspect])
                return
        for trial in trials:
            self.holds(trial, partial(trial.compare, "Beam"))

    def run(self, title: str, beam: Beam, cases: Sequence[Case], *flags: str) -> None:
        start, failed = time.monotonic(), len(self.failures)
        trials = self.prepare(cases, *flags)
        batches = [trials[i : i + BATCH_SIZE] for i in range(0, len(trials), BATCH_SIZE)]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(partial(self.run_batch, beam), batches))
        agreed = len(cases) - (len(self.failures) - failed)
        print(f"{title}: {agreed} of {len(cases)} agree ({time.monotonic() - start:.0f} s)", flush=True)

    def launch(self, runner: str, case: Case) -> None:
        """As a person would: through `tenon run`, which exports and starts Beam."""

        def check(trial: Trial) -> None:
            tenon("run", trial.document, "--runner", runner, "--yes")
            trial.compare(runner)

        start = time.monotonic()
        if any(self.holds(trial, partial(check, trial)) for trial in self.prepare([case])):
            print(f"{case.name} on {runner}: agrees ({time.monotonic() - start:.0f} s)", flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev test beam", description=__doc__, allow_abbrev=False)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of {', '.join(TOPICS)}")
    parser.add_argument("--quick", action="store_true", help="the slice that CI runs")
    parser.add_argument("--only", default="", metavar="TEXT", help="the cases whose names hold this")
    parser.add_argument(
        "--mode", action="append", choices=["java", "no-java", "older", "launch"], help="by default all"
    )
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    modes = options.mode or ["java", "no-java", "launch", *([] if options.quick else ["older"])]
    modules = [importlib.import_module(f"tests.beam.cases_{topic}") for topic in options.topics or TOPICS]
    cases = [
        c for m in modules for c in m.cases() if options.only in c.name and (c.is_quick or not options.quick)
    ]
    joins = [case for case in cases if "Join" in case.pipeline]
    tally = Tally(Path(tempfile.mkdtemp(prefix="tenon-beam-")))
    beam = Beam.installed()
    if "java" in modes:
        tally.run("With Java", beam, cases)
    if "no-java" in modes:
        tally.run("Without Java", beam, joins if "java" in modes else cases, "--no-java")
    if "older" in modes and (some := [case for case in joins if case.name.startswith("random join")][:40]):
        older = Beam.installed("--beam-version", OLDER_BEAM)
        tally.run(f"Beam {OLDER_BEAM}, with Java", older, some)
        tally.run(f"Beam {OLDER_BEAM}, without Java", older, some, "--no-java")
    for case in cases if "launch" in modes else []:
        for runner in ["direct"] if options.quick else ["direct", "flink", "spark"]:
            if case.name in CLUSTER_CASES:
                tally.launch(runner, case)
    if tally.failures or not cases:
        print(f"{len(tally.failures)} failed, of {len(cases)} cases. Their files are in {tally.folder}.")
        return 1
    shutil.rmtree(tally.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
