"""The worker's half of core/python/message.hpp: it reads questions, and writes their answers."""

import json
import os
import socket
import sys
from array import array
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

Head = dict[str, Any]
Answer = tuple[Head, Sequence[bytes]]

END_OF_TEXT = b"\xff"
NULL, FAILED = 1, 2
ARRAY_CODES = {"bool": "q", "int": "q", "float": "d", "number": "d"}
LENGTH_BYTES = 8


class RefusalError(Exception):
    """Reaches the person as a diagnostic. A line with no file is one of the text that the question held."""

    def __init__(self, code: str, message: str, remedy: str, file: str = "", line: int = 0) -> None:
        self.head = {"code": code, "message": message, "remedy": remedy, "file": file, "line": line}


def missing_package(name: str) -> RefusalError:
    remedy = "Install it there with pip, or name no Python and Tenon installs its own."
    return RefusalError("bad-python", f"{sys.executable} lacks the package {name!r}.", remedy)


def read_column(
    kind: str, states: bytes, cells: bytes, convert: Callable[[Any], Any] | None = None
) -> list[Any]:
    """`convert` is called for each value that is not null."""
    values: list[Any]
    if kind == "null":
        return [None] * len(states)
    if kind in ARRAY_CODES:
        values = array(ARRAY_CODES[kind], cells).tolist()
    else:
        values = list(map(bytes.decode, cells.split(END_OF_TEXT)[:-1]))
    if kind == "bool":
        values = list(map(bool, values))
    if states:
        values = [None if state else value for state, value in zip(states, values, strict=True)]
    return [None if value is None else convert(value) for value in values] if convert else values


def write_column(kind: str, values: list[Any], failed: Sequence[int] = ()) -> list[bytes]:
    """The rows in `failed` hold None. Raises OverflowError or UnicodeError for what a column cannot hold."""
    states = bytearray()
    if None in values:
        states = bytearray([value is None for value in values])
        blank = 0 if kind in ARRAY_CODES else ""
        values = [blank if value is None else value for value in values]
    for row in failed:
        states[row] = FAILED
    if kind in ARRAY_CODES:
        return [bytes(states), array(ARRAY_CODES[kind], values).tobytes()]
    return [bytes(states), END_OF_TEXT.join([*map(str.encode, values), b""])]


def length_of(size: int) -> bytes:
    return size.to_bytes(LENGTH_BYTES, sys.byteorder)


def serve(service: ModuleType) -> None:
    # Users' code gets an empty standard input, so that it cannot take a question.
    channel = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    channel.sendall(b"!")
    questions = channel.makefile("rb")
    while remaining := int.from_bytes(questions.read(LENGTH_BYTES), sys.byteorder):
        parts = []
        while remaining:
            parts.append(questions.read(int.from_bytes(questions.read(LENGTH_BYTES), sys.byteorder)))
            remaining -= LENGTH_BYTES + len(parts[-1])
        question = json.loads(parts[0])
        try:
            head, results = getattr(service, question["call"])(question, parts[1:])
        except RefusalError as refusal:
            head, results = {"refusal": refusal.head}, []
        parts = [json.dumps(head, ensure_ascii=False).encode(errors="replace"), *results]
        answer = b"".join(piece for part in parts for piece in (length_of(len(part)), part))
        channel.sendall(length_of(len(answer)) + answer)
