"""Rows as code on Beam sees them, without Beam, which takes seconds to import."""

import importlib
import importlib.util
import json
import sys
from collections import namedtuple
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter
from types import ModuleType
from typing import Any

from resources.worker.shapes import BEAM_CLASSES, Shape, kind_of
from resources.worker.times import Objects
from resources.worker.wire import read_column


class Row:
    """Stands in for `beam.Row`."""

    def __init__(self, /, **fields: object) -> None:
        vars(self).update(fields)

    def as_dict(self) -> dict[str, object]:
        return dict(vars(self))

    _asdict = as_dict

    @property
    def _fields(self) -> tuple[str, ...]:
        return tuple(vars(self))

    def __iter__(self) -> Iterator[object]:
        return iter(vars(self).values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and list(vars(self).items()) == list(vars(other).items())

    def __hash__(self) -> int:
        return hash(tuple(vars(self).items()))

    def __repr__(self) -> str:
        return "Row(" + ", ".join(f"{name}={value!r}" for name, value in vars(self).items()) + ")"


class Beam(ModuleType):
    """Has `Row`, and leaves the rest to the real Beam, if this Python has that."""

    Row = Row

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is self:
            raise AttributeError(
                f"beam.{name} needs a Python that has Beam (--python); this has only beam.Row"
            )
        return getattr(importlib.import_module(self.__name__), name)


BEAM = Beam("apache_beam")
HAS_BEAM = importlib.util.find_spec(BEAM.__name__) is not None
PANE_FIELDS = ("is_first", "is_last", "timing", "index", "nonspeculative_index")
if not HAS_BEAM:
    sys.modules[BEAM.__name__] = BEAM


def row_class(names: Sequence[str]) -> Any:
    """A named tuple, whose fields may also have names that only `getattr` can spell."""
    numbered: Any = namedtuple("Row", names, rename=True)  # type: ignore[misc]
    members: dict[str, object] = {"__slots__": (), "_fields": tuple(names), "as_dict": numbered._asdict}
    title = "PaneInfoTuple" if tuple(names) == PANE_FIELDS else "Row"
    members["__repr__"] = lambda row: title + repr(Row(**row._asdict())).removeprefix("Row")
    for position, name in enumerate(names):
        if name == "as_dict" or not (name.startswith("__") or hasattr(numbered, name)):
            members[name] = property(itemgetter(position))
    return type("Row", (numbered,), members)


def reviver(shape: Shape) -> Callable[[Any], Any]:
    """Turns parsed JSON of this shape into rows and lists."""
    if kind_of(shape) == "list":
        item = reviver(shape[1])
        return lambda value: None if value is None else list(map(item, value))
    if kind_of(shape) == "row":
        row, parts = row_class(list(shape[1])), {name: reviver(part) for name, part in shape[1].items()}
        return lambda value: (
            None if value is None else row._make([part(value.get(name)) for name, part in parts.items()])
        )
    if shape in BEAM_CLASSES:
        make = Objects(HAS_BEAM).time if shape == "Timestamp" else Objects(HAS_BEAM).window
        return lambda value: None if value is None else make(value)
    if shape == "float":
        return lambda value: None if value is None else float(value)
    return lambda value: value


def column_reader(shape: Shape) -> Callable[[bytes, bytes], list[Any]]:
    revive = reviver(shape)
    if shape in BEAM_CLASSES:
        return lambda states, cells: read_column("str", states, cells, revive)
    convert = (lambda text: revive(json.loads(text))) if kind_of(shape) in ("list", "row", "any") else None
    return lambda states, cells: read_column(kind_of(shape), states, cells, convert)


class RowReader:
    def __init__(self, fields: dict[str, Shape]) -> None:
        self.row = row_class(list(fields))
        self.columns = [column_reader(shape) for shape in fields.values()]

    def read(self, parts: list[bytes], count: int) -> Iterator[Any]:
        columns = [read(*parts[2 * c : 2 * c + 2]) for c, read in enumerate(self.columns)]
        return map(
            tuple.__new__, repeat(self.row), zip(*columns, strict=True) if columns else repeat((), count)
        )
