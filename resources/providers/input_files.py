from typing import Any, Optional

import apache_beam as beam
from apache_beam.io import fileio
from apache_beam.typehints.row_type import RowTypeConstraint

TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool}
Spec = dict[str, Any]


def as_map(spec: Spec | str) -> Spec:
    return spec if isinstance(spec, dict) else {"type": spec}


def type_of(spec: Spec) -> Any:
    if "properties" in spec:
        parts = spec["properties"].items()
        return RowTypeConstraint.from_fields([(key, Optional[type_of(as_map(part))]) for key, part in parts])
    return list[Optional[type_of(as_map(spec["items"]))]] if "items" in spec else TYPES.get(spec["type"], Any)


def match_files(root: Any, path: str) -> Any:
    """A pattern passes over hidden names and Excel's lock files."""

    def is_meant(file: Any) -> bool:
        names = zip(reversed(file.path.split("/")), reversed(path.split("/")), strict=False)
        return not any(name.startswith((".", "~$")) for name, wanted in names if wanted[:1] in ("*", "?"))

    found = root | fileio.MatchFiles(path.replace("[", "[[]"), fileio.EmptyMatchTreatment.DISALLOW)
    return found | beam.Filter(is_meant) | beam.Reshuffle()
