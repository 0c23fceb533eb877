"""Prints rows, expressions and what Python makes of each pair, as JSON.

usage: python3 -m tests.expr.oracle SEED COUNT    random expressions over random rows
       python3 -m tests.expr.oracle               the constant expressions on standard input, one a line
"""

import ast
import datetime
import json
import math
import random
import re
import sys
import warnings
from types import SimpleNamespace
from typing import Any

from tests.expr.oracle_library import DATE_TEXTS, LITERALS, WORDY_TEXTS
from tests.expr.oracle_library import FORMS as LIBRARY_FORMS

INTS = [0, 1, -1, 2, 3, -3, 5, 7, -10, 25, 150, 2**31, 2**53 + 1, 2**62 + 12345, 2**63 - 1, -(2**63)]
FLOATS = [
    0.0,
    -0.0,
    0.1,
    0.5,
    1.0,
    -1.5,
    2.5,
    2.675,
    -7.0,
    55.0,
    1e-7,
    1234.5678,
    2.0**53,
    2.0**63,
    1e22,
    1.7e308,
]
TEXTS = [
    "",
    " ",
    "a",
    "ab",
    "a,b,,c",
    " a  b\tc ",
    ",",
    "Female",
    "Females!",
    "abcdefghi",
    'q"\\',
    "ÄßΣ ΟΔΟΣ",
    "İǆ",
]
TEXTS += [
    "é,日本,😀",
    "\u00a0x\u3000",
    "\x1c7",
    "12",
    " -0_7 ",
    "+1.5e3",
    "١٢",
    "1__0",
    "-inf",
    "nan",
    "9" * 19,
]
LISTS = [[], ["a"], ["", "a", "é"], ["b", 'q"\\', "ab", "a"]]
FIELDS: dict[str, tuple[str, list[Any]]] = {
    "I": ("integer", INTS),
    "F": ("number", [*FLOATS, float("inf"), float("-inf"), float("nan")]),
    "T": ("text", TEXTS + WORDY_TEXTS),
    "Y": ("text", DATE_TEXTS),
    "B": ("boolean", [True, False]),
    "L": ("list", LISTS),
}

# A capital between $ signs stands for an expression of that type; see `fill` for the others.
FORMS = {
    "I": "$I$ + $I$;$I$ - $B$;$I$ * $I$;$I$ // $I$;$I$ % $I$;($I$) ** $e$;-$I$;+$B$;abs($I$);len($T$);"
    "len($L$);int($T$);int($F$);int($B$);round($F$);round($I$, $k$);min($I$, $I$);max($I$, $I$, $I$)",
    "F": "$F$ + $N$;$N$ - $F$;$F$ * $N$;$N$ / $N$;$I$ / $I$;$F$ // $N$;$N$ % $F$;($F$) ** $k$;"
    "abs($F$) ** $F$;($I$) ** -2;-$F$;abs($F$);float($T$);float($N$);round($F$, $k$);"
    "round($F$, ndigits=$k$);min($F$, $F$);max($F$, $F$)",
    "T": "$T$ + $T$;($T$)[$k$];($T$)[$I$];($T$)[$s$];($L$)[$k$];($T$).split($T$)[$k$];($T$).split()[$k$];"
    "($T$).strip();($T$).lstrip();($T$).rstrip($T$);($T$).strip($T$);($T$).lower();($T$).upper();"
    "($T$).replace($T$, $T$);($T$).replace($T$, $T$, $k$);str($I$);str($F$);str($B$);str($T$);"
    "max($T$, $T$);min($L$);max($L$)",
    "B": "$N$ $c$ $N$;$T$ $c$ $T$;$L$ $c$ $L$;$N$ $c$ $N$ $c$ $N$;$A$ == $A$;$A$ != $A$;($A$) is None;"
    "($A$) is not None;(not $A$);(not ($A$ and $A$ or $A$));bool($A$);$T$ in $T$;$T$ not in $L$;"
    "$I$ in [$N$, $A$];$N$ in (1, 2.5, -1, 0, None, 7, 'a', 1e22);"
    "$T$ not in {'a', '', 'ab', '12', 'Female'};$A$ in [];($T$).startswith($T$);($T$).endswith($T$);"
    "($T$).endswith(('a', 'c'))",
    "L": "($T$).split();($T$).split($T$);($T$).split(',', $k$);($T$).split(None, $k$);"
    "($T$).split(maxsplit=$k$);($L$)[$s$];$L$ + $L$",
}
for _kind, _forms in LIBRARY_FORMS.items():
    FORMS[_kind] = f"{FORMS[_kind]};{_forms}" if _kind in FORMS else _forms
BRANCHES = ["$X$ if $A$ else $X$", "$X$ or $X$", "$X$ and $X$", "None if $B$ else $X$"]


def fill(hole: str, depth: int, rng: random.Random) -> str:
    if hole in LITERALS:
        return LITERALS[hole](rng)
    if hole == "k":
        return str(rng.randint(-3, 4))
    if hole == "e":
        return str(rng.choice([0, 1, 2, 3, 19, 63]))
    if hole == "c":
        return rng.choice(["<", "<=", ">", ">=", "==", "!="])
    if hole == "s":
        return ":".join(
            rng.choice(["", "", fill("k", 0, rng), fill("I", 0, rng)]) for _ in range(rng.randint(2, 3))
        )
    kind = rng.choice({"N": "IIFFB", "A": "IFTBL"}.get(hole, hole))
    if depth <= 0 and kind not in FIELDS:
        return "(" + fill_form(FORMS[kind].split(";")[0], 0, rng) + ")"
    if kind in FIELDS and (depth <= 0 or kind not in FORMS or rng.random() < 0.15):
        if rng.random() < 0.35:
            return repr(rng.choice(FLOATS if kind == "F" else FIELDS[kind][1]))
        return kind.lower() + rng.choice("112")
    is_branch = rng.random() < 0.2
    form = rng.choice(BRANCHES).replace("X", kind) if is_branch else rng.choice(FORMS[kind].split(";"))
    text = fill_form(form, depth - 1, rng)
    # Leaving arithmetic unbracketed tests precedence; regrouping keeps its type only among integers.
    return text if kind == "I" and not is_branch and depth == 1 and "%" not in text else f"({text})"


def fill_form(form: str, depth: int, rng: random.Random) -> str:
    return "".join(fill(part, depth, rng) if i % 2 else part for i, part in enumerate(form.split("$")))


def call_method(receiver: object, name: str, /, *arguments: object, **options: object) -> object:
    return getattr(receiver, name)(*arguments, **options)


def within_64_bits(value: object) -> object:
    count = value // datetime.timedelta.resolution if isinstance(value, datetime.timedelta) else value
    if isinstance(count, int) and not -(2**63) <= count < 2**63:
        raise OverflowError
    return value


def in_tenons_order(call: ast.Call) -> ast.Call:
    """Orders two errors in one row: a method's arguments come first, and `max` goes pair by pair."""
    if isinstance(call.func, ast.Attribute):
        arguments = [call.func.value, ast.Constant(call.func.attr), *call.args]
        return ast.Call(ast.Name("call_method", ast.Load()), arguments, call.keywords)
    if ast.unparse(call.func) == "max" and len(call.args) > 2:
        return ast.Call(call.func, [ast.Call(call.func, call.args[:-1], []), call.args[-1]], [])
    return call


class CheckEachStep(ast.NodeTransformer):
    """Makes Python's integers overflow as Tenon's do."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.Call):
            node = in_tenons_order(node)
        if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call):
            return ast.Call(ast.Name("within_64_bits", ast.Load()), [node], [])
        return node


def spell(value: object) -> str:
    if isinstance(value, list | SimpleNamespace):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars)
    if isinstance(value, datetime.date):
        value = value.isoformat()
    return f"'{value}'" if isinstance(value, str) else repr(value)


def case_of(text: str, rows: list[dict[str, Any]]) -> dict[str, Any]:
    tree = ast.fix_missing_locations(CheckEachStep().visit(ast.parse(text, mode="eval")))
    code = compile(ast.unparse(tree), "expression", "eval")
    names = {
        "within_64_bits": within_64_bits,
        "call_method": call_method,
        "math": math,
        "re": re,
        "datetime": datetime,
    }
    case: dict[str, Any] = {"text": text, "outcomes": []}
    for row in rows:
        try:
            case["outcomes"].append(spell(eval(code, names, row)))
        except (ArithmeticError, AttributeError, IndexError, ValueError, TypeError) as error:
            case["outcomes"].append(type(error).__name__)
            case["exception"] = repr(error)
    return case


def random_order(rng: random.Random) -> SimpleNamespace:
    def maybe(value: object) -> object:
        return None if rng.random() < 0.1 else value

    def some(pool: list[Any]) -> object:
        return maybe([maybe(each) for each in rng.choices(pool, k=rng.randint(0, 4))])

    lines = [SimpleNamespace(sku=maybe(rng.choice(TEXTS)), price=maybe(rng.choice(FLOATS))) for _ in range(3)]
    return SimpleNamespace(
        id=maybe(rng.choice(INTS)),
        paid=maybe(rng.random() < 0.5),
        tags=maybe(rng.choice(LISTS)),
        best=maybe(lines[0]),
        lines=some(lines),
        ints=some(INTS),
        floats=some(FLOATS),
        texts=some(TEXTS),
    )


def random_row(rng: random.Random) -> dict[str, Any]:
    """Fields that end in 1 are never null. A NaN is made afresh, as `in` would match the same object."""
    row: dict[str, Any] = {"o1": random_order(rng), "o2": None if rng.random() < 0.25 else random_order(rng)}
    for kind, (_, values) in FIELDS.items():
        pool = [*values, rng.uniform(-1000, 1000), rng.randint(-9999, 9999) / 200] if kind == "F" else values
        for name, value in (
            ("1", rng.choice(pool)),
            ("2", None if rng.random() < 0.25 else rng.choice(pool)),
        ):
            row[kind.lower() + name] = float(repr(value)) if isinstance(value, float) else value
    return row


def main() -> None:
    warnings.simplefilter("ignore")
    rows: list[dict[str, Any]] = [{}]
    if len(sys.argv) > 1:
        rng = random.Random(int(sys.argv[1]))
        rows = [random_row(rng) for _ in range(24)]
        texts = [
            fill(rng.choice("AAAAAADM"), rng.choice([1, 1, 1, 2, 2, 3, 4]), rng)
            for _ in range(int(sys.argv[2]))
        ]
    else:
        texts = sys.stdin.buffer.read().decode().split("\n")
    types = {"O": "nested"} | {kind: word for kind, (word, _) in FIELDS.items()}
    columns = [
        {"name": name, "type": types[name[0].upper()], "cells": [spell(row[name]) for row in rows]}
        for name in rows[0]
    ]
    json.dump(
        {
            "columns": columns,
            "cases": [case_of(text, rows) for text in texts],
            "version": "{}.{}".format(*sys.version_info),
        },
        sys.stdout,
    )


if __name__ == "__main__":
    main()
