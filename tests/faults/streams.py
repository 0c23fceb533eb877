"""Standard streams whose reader has gone, that are full, or that were never open."""

import os
from pathlib import Path

from tests.faults.sales import PIPELINE, Sales
from tests.faults.trial import CANCELLED, TENON, Command, Trial

LOGGING = PIPELINE + "    - {type: LogForTesting, input: Totals}\n"
PRINTERS = [
    "run sales.yaml --var every=3",
    "preview sales.yaml --var every=3 --node Some --limit 0 --format csv",
    "preview sales.yaml --var every=3",
    "check sales.yaml --var every=3 --format json",
    "explain sales.yaml --var every=3",
    "export sales.yaml --var every=3",
    "join orders.csv shops.csv --on shop",
]


def closed(trial: Trial) -> None:
    sales = Sales(trial)
    (trial.folder / "sales.yaml").write_text(LOGGING)
    for line in PRINTERS:
        command: Command = [TENON, *line.split()]
        reader, writer = os.pipe()
        os.close(reader)
        code, errors = trial.run(command, stdout=writer)
        os.close(writer)
        assert code == CANCELLED and "error" not in errors, (line, code, errors)
        trial.counts["commands stopped quietly at a closed pipe"] += 1

        with Path("/dev/full").open("w") as full:
            code, errors = trial.run(command, stdout=full)
        assert code == 1 and "No space left" in errors, (line, code, errors)
        trial.counts["commands reported a full standard output"] += 1
        assert sales.state() == "old" and not trial.leftovers()

    # A file that is opened next takes a missing stream's number, and would get what is printed.
    for missing in ("<&-", ">&-", "2>&-", "<&- >&- 2>&-"):
        sales.put_back_old()
        code, errors = trial.run(["sh", "-c", f'"$@" {missing}', "sh", *sales.command()])
        assert (code, sales.state()) == ((1, "old") if " >&-" in f" {missing}" else (0, "new")), (
            missing,
            errors,
        )
        trial.counts["runs with a stream missing left whole outputs"] += 1
