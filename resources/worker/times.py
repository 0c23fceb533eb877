"""Stands in for the objects that Beam's ExtractWindowingInfo gives: see core/table/beam_objects.hpp."""

import datetime
import importlib
from decimal import Decimal
from functools import total_ordering
from typing import Any

PER_SECOND = 1_000_000
EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)  # noqa: UP017
EARLIEST, GLOBAL_END = -9_223_372_036_854_775_000, 9_223_371_950_454_775_000


def micros_of(value: object) -> int:
    if isinstance(value, Micros):
        return value.micros
    if not isinstance(value, int | float):
        raise TypeError(f"Cannot interpret {value} {type(value)} as Timestamp.")
    return round(value * PER_SECOND)


def micros_of_length(value: object) -> int:
    if isinstance(value, Timestamp):
        raise TypeError(f"Cannot interpret {value} as Duration.")
    return micros_of(value)


@total_ordering
class Micros:
    """A plain number beside one is seconds."""

    def __init__(self, seconds: float = 0, *, micros: int = 0) -> None:
        self.micros = micros_of(seconds) + micros

    def __repr__(self) -> str:
        whole, fraction = divmod(abs(self.micros), PER_SECOND)
        return f"{type(self).__name__}({'-' * (self.micros < 0)}{whole}{f'.{fraction:06}' * (fraction > 0)})"

    def __float__(self) -> float:
        return self.micros / PER_SECOND

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Micros | int | float) and self.micros == micros_of(other)

    def __lt__(self, other: object) -> bool:
        return self.micros < micros_of(other)

    def __hash__(self) -> int:
        return hash(self.micros * 1000)

    def __add__(self, other: object) -> Any:
        if isinstance(self, Duration) and isinstance(other, Timestamp):
            return other + self
        return type(self)(micros=self.micros + micros_of_length(other))

    __radd__ = __add__

    def __sub__(self, other: object) -> Any:
        if isinstance(self, Timestamp) and isinstance(other, Timestamp):
            return Duration(micros=self.micros - other.micros)
        return type(self)(micros=self.micros - micros_of_length(other))

    def __mod__(self, other: object) -> "Duration":
        return Duration(micros=self.micros % micros_of_length(other))


class Duration(Micros):
    def __neg__(self) -> "Duration":
        return Duration(micros=-self.micros)

    def __rsub__(self, other: object) -> Any:
        return -(self - other)

    def __mul__(self, other: object) -> "Duration":
        return Duration(micros=self.micros * micros_of_length(other) // PER_SECOND)

    __rmul__ = __mul__


class Timestamp(Micros):
    def seconds(self) -> int:
        return self.micros // PER_SECOND

    __int__ = seconds

    @property
    def nanos(self) -> int:
        return self.micros * 1000

    def predecessor(self) -> "Timestamp":
        return Timestamp(micros=self.micros - 1)

    def successor(self) -> "Timestamp":
        return Timestamp(micros=self.micros + 1)

    def to_utc_datetime(self, has_tz: bool = False) -> datetime.datetime:
        moment = EPOCH + datetime.timedelta(microseconds=self.micros)
        return moment if has_tz else moment.replace(tzinfo=None)

    def to_rfc3339(self) -> str:
        return self.to_utc_datetime().isoformat() + "Z"


class IntervalWindow:
    def __init__(self, start: Timestamp, end: Timestamp) -> None:
        self.start, self.end = start, end

    def max_timestamp(self) -> Timestamp:
        return self.end.predecessor()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IntervalWindow) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.start, self.end))

    def __repr__(self) -> str:
        return f"[{float(self.start)}, {float(self.end)})"


class GlobalWindow(IntervalWindow):
    def __init__(self) -> None:
        super().__init__(Timestamp(micros=EARLIEST), Timestamp(micros=GLOBAL_END))

    def __repr__(self) -> str:
        return "GlobalWindow"


class Objects:
    """Makes them from a column's texts. They are Beam's own if this Python has it: code may mix them."""

    def __init__(self, has_beam: bool) -> None:
        self.classes: Any = Timestamp, IntervalWindow, GlobalWindow
        if has_beam:
            window = importlib.import_module("apache_beam.transforms.window")
            self.classes = window.Timestamp, window.IntervalWindow, window.GlobalWindow

    def time(self, text: str) -> Any:
        if not text.endswith("Z"):
            return self.classes[0](micros=int(Decimal(text) * PER_SECOND))
        whole, _, fraction = text[:-1].partition(".")
        seconds = (datetime.datetime.fromisoformat(whole + "+00:00") - EPOCH) // datetime.timedelta(seconds=1)
        return self.classes[0](seconds, micros=int(fraction.ljust(6, "0")))

    def window(self, text: str) -> Any:
        if not text.startswith("["):
            return self.classes[2]()
        return self.classes[1](*map(self.time, text[1:-1].split(", ")))
