"""Holds each include to the order of the folders in docs/architecture.md.

The linker checks calls, but a header alone could still point the wrong way.
"""

import re
from collections.abc import Iterator
from pathlib import Path

PAGE = Path("docs/architecture.md")
PRODUCT = ("core", "ui", "app")


def _layer(path: Path) -> str:
    return "/".join(path.parts[:2])


def _faults(file: Path, order: list[str]) -> Iterator[str]:
    own = _layer(file)
    if own not in order:
        yield f"{file}: {PAGE} has no row for {own}"
        return
    for number, line in enumerate(file.read_text().splitlines(), 1):
        included = re.match(r'#include "(\w+/\w+)/', line)
        if included and included[1] in order[order.index(own) + 1 :]:
            yield f"{file}:{number}: {own} may not include {included[1]}, which comes after it in {PAGE}"


def passes(files: set[Path]) -> bool:
    order = re.findall(r"^\| `(\w+/\w+)` \|", PAGE.read_text(), re.MULTILINE)
    sources = [file for file in files if file.parts[0] in PRODUCT and len(file.parts) > 2]
    faults = [fault for file in sorted(sources) for fault in _faults(file, order)]
    for fault in faults:
        print(fault)
    return not faults
