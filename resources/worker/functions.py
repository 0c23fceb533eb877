"""Calls a pipeline's functions on batches of rows. core/python/function.cpp asks the questions."""

import contextlib
import inspect
import json
import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any

from resources.worker import shapes
from resources.worker.rows import RowReader
from resources.worker.scripts import (
    Script,
    fields_read,
    lambda_with_imports,
    read_callable,
    read_expression,
    read_script,
)
from resources.worker.shapes import Shape
from resources.worker.wire import FAILED, Answer, Head, RefusalError, write_column

LONGEST_QUOTE = 300
# Unlike `float`, a product takes no text.
AS_FLOAT = "None if (_value := ({})) is None else _value * 1.0"
# Beam guesses a type from the code and forces the values into it, unless it cannot follow the code.
UNTYPED = "next(iter([{}]))"


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def described(error: BaseException) -> str:
    cause = error.msg if isinstance(error, SyntaxError) else str(error)
    return shortened(type(error).__name__ + (f": {cause}" if cause else ""))


@contextlib.contextmanager
def silence() -> Iterator[None]:
    with (
        Path(os.devnull).open("w") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        yield


class Function:
    wrap: Callable[[str], str]  # Gives the code with its result put into a format.

    def __init__(self, definition: Head) -> None:
        source, fields, self.declared = definition["text"], definition["input"][1], definition["declared"]
        self.script = Script([], "", list(range(1, source.count("\n") + 2)))
        try:
            if definition["kind"] == "expression":
                self.script, self.fields, plain = read_expression(source, fields)
                self.call = self.script.load()
                self.portable, self.wrap = "" if plain == source else plain, lambda form: form.format(plain)
            else:
                name = definition["name"]
                self.portable = "" if name else lambda_with_imports(source)
                self.script = read_script(source, name) if name else read_callable(self.portable or source)
                self.call = self.script.load()
                if not callable(self.call):
                    raise TypeError(
                        f"the code must end in a function of a row, not in {type(self.call).__name__}"
                    )
                self.fields = fields_read(self.call, fields)
                lines, result = self.script.lines, self.script.name + "(_row)"
                self.wrap = lambda form: "\n".join([*lines, "lambda _row: " + form.format(result)])
        except Exception as error:
            remedy = "Correct the code."
            if isinstance(error, ImportError):
                remedy = "Correct its name, or name a Python that has this module (--python)."
            message = f"Python cannot load this code: {described(error)}."
            raise RefusalError("python-load", message, remedy, line=self.script.line_of(error)) from None
        last_line = source.strip().split("\n")[-1].removeprefix("lambda _row: ")
        self.untyped, self.widened = (
            self.portable if last_line.startswith(form.split("{")[0]) else self.wrap(form)
            for form in (UNTYPED, AS_FLOAT)
        )
        self.reader = RowReader({name: fields[name] for name in self.fields})

    def stated_shape(self) -> Shape | None:
        if self.declared is not None:
            return shapes.declared_shape(self.declared)
        try:
            return shapes.annotated_shape(inspect.signature(self.call, eval_str=True).return_annotation)
        except Exception:
            return None


class Results:
    """What a function gave for a batch. A row that failed holds None."""

    def __init__(
        self, function: Function, parts: list[bytes], count: int, is_condition: bool = False
    ) -> None:
        self.function, self.parts, self.count = function, parts, count
        self.values: list[Any] = []
        self.errors: dict[int, Head] = {}
        # A cell that failed in an earlier step of a preview fails this one too, with no error of its own.
        self.skipped = {
            row
            for states in parts[::2]
            if FAILED in states
            for row, state in enumerate(states)
            if state == FAILED
        }
        call, values = function.call, self.values
        if self.skipped:
            call = lambda row: None if len(values) in self.skipped else function.call(row)  # noqa: E731
        for row in function.reader.read(parts, count):
            try:
                values.append(bool(call(row)) if is_condition else call(row))
            except Exception as error:
                values.append(None)
                self.fail(len(values) - 1, "python-exception", error)

    def fail(self, row: int, code: str, error: Exception) -> None:
        self.values[row] = None
        line = self.function.script.line_of(error)
        self.errors[row] = {
            "row": row,
            "code": code,
            "line": line,
            "cause": described(error),
            "exception": repr(error),
        }

    def sound(self) -> list[int]:
        return [row for row in range(self.count) if row not in self.errors and row not in self.skipped]

    def classes(self) -> list[type]:
        return list(dict.fromkeys(map(type, self.values)))

    def shape(self) -> Shape:
        classes = self.classes()
        if all(cls in shapes.SCALARS for cls in classes):
            return shapes.common(shapes.SCALARS[cls] for cls in classes)
        return shapes.common(map(shapes.shape_of, self.values))

    def check(self, shape: Shape, declared: Any) -> None:
        """Goes row by row, and leaves only cells that the column can hold."""
        for row in self.sound():
            value = self.values[row]
            try:
                if declared is not None and not shapes.obeys(value, declared):
                    raise TypeError(f"{value} violates schema {shapes.spelled_out(declared)[2]}")
                if declared is None and not shapes.fits(value, shape):
                    raise TypeError(f"{value!r} is not of this field's type, {shapes.kind_of(shape)}")
            except Exception as error:
                self.fail(row, "wrong-output-type", error)
                continue
            try:
                self.values[row] = cell = shapes.as_cell(value, shape)
                if isinstance(cell, str):
                    cell.encode()
            except (OverflowError, TypeError, ValueError) as error:
                self.fail(row, "python-result", ValueError(f"no column can hold {value!r}: {error}"))

    def column(self, shape: Shape, declared: Any) -> list[bytes]:
        def written() -> list[bytes]:
            return write_column(shapes.kind_of(shape), self.values, [*self.errors, *self.skipped])

        allows_null = declared is None or shapes.spelled_out(declared)[1]
        if all(
            shapes.SCALARS.get(cls) == shape or (cls is NoneType and allows_null) for cls in self.classes()
        ):
            with contextlib.suppress(OverflowError, UnicodeError):
                return written()
        self.check(shape, declared)
        return written()

    def described_errors(self) -> list[Head]:
        rows = list(self.function.reader.read(self.parts, self.count)) if self.errors else []
        return [self.errors[row] | {"input": shortened(repr(rows[row]))} for row in sorted(self.errors)]


@cache
def function_of(definition: str) -> Function:
    with silence():
        return Function(json.loads(definition))


def describe(question: Head, _parts: list[bytes]) -> Answer:
    function = function_of(question["function"])
    shape = function.stated_shape()
    return {
        "fields": function.fields,
        "shape": shape,
        "portable": function.portable,
        "widened": function.widened,
        "untyped": function.untyped,
    }, []


def find_shape(question: Head, parts: list[bytes]) -> Answer:
    with silence():
        return {"shape": Results(function_of(question["function"]), parts, question["rows"]).shape()}, []


def merge_shapes(question: Head, _parts: list[bytes]) -> Answer:
    return {"shape": shapes.common(question["shapes"])}, []


def evaluate(question: Head, parts: list[bytes]) -> Answer:
    function, shape, basis = (
        function_of(question["function"]),
        shapes.as_held(question["shape"]),
        question["basis"],
    )
    results = Results(function, parts, question["rows"], basis == "truth")
    if basis == "guess" and shapes.as_held(shapes.merged(shape, results.shape())) != shape:
        return {"surprise": True}, []
    column = results.column(shape, function.declared if basis == "stated" else None)
    return {"errors": results.described_errors()}, column
