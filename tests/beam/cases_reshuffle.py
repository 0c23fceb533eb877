"""A Reshuffle keeps the rows, their fields and their windows."""

from collections.abc import Iterator

from tests.beam.case import Case, pipeline_of, saved, step


def cases() -> Iterator[Case]:
    steps = [
        step("ReadFromCsv", "In", path="in.csv"),
        step("AssignTimestamps", "Stamped", "In", timestamp="at"),
        step("WindowInto", "Windowed", "Stamped", windowing={"type": "fixed", "size": "10s"}),
        step("Reshuffle", "Spread", "Windowed", num_buckets=2),
        step("Combine", "Most", "Spread", group_by="shop", combine={"qty": "max"}),
        saved("Most"),
    ]
    yield Case("reshuffle", pipeline_of(*steps), {"in.csv": "shop,at,qty\na,1,2\na,2,\na,11,5\nb,3,7\n"})
