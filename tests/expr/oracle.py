"""Prints rows, expressions and what Python makes of each pair, as JSON.

usage: oracle.py SEED COUNT    random expressions over random rows
       oracle.py               the constant expressions on standard input, one a line
"""

import ast
import json
import random
import sys
import warnings
from typing import Any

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
    "T": ("text", TEXTS),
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
BRANCHES = ["$X$ if $A$ else $X$", "$X$ or $X$", "$X$ and $X$", "None if $B$ else $X$"]


def fill(hole: str, depth: int, rng: random.Random) -> str:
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
    if depth == 0 or rng.random() < 0.15:
        if rng.random() < 0.35:
            return repr(rng.choice(FLOATS if kind == "F" else FIELDS[kind][1]))
        return kind.lower() + rng.choice("112")
    is_branch = rng.random() < 0.2
    form = rng.choice(BRANCHES).replace("X", kind) if is_branch else rng.choice(FORMS[kind].split(";"))
    text = "".join(fill(part, depth - 1, rng) if i % 2 else part for i, part in enumerate(form.split("$")))
    # Leaving arithmetic unbracketed tests precedence; regrouping keeps its type only among integers.
    return text if kind == "I" and not is_branch and depth == 1 and "%" not in text else f"({text})"


def within_64_bits(value: object) -> object:
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise OverflowError
    return value


def in_tenons_order(call: ast.Call) -> ast.Call:
    """Orders two errors in one row: `a.f(b)` is `str.f(a, b)`, and `max` goes pair by pair."""
    if isinstance(call.func, ast.Attribute):
        method = ast.Attribute(ast.Name("str", ast.Load()), call.func.attr, ast.Load())
        return ast.Call(method, [call.func.value, *call.args], call.keywords)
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
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return f"'{value}'" if isinstance(value, str) else repr(value)


def outcomes(text: str, rows: list[dict[str, Any]]) -> list[str]:
    tree = ast.fix_missing_locations(CheckEachStep().visit(ast.parse(text, mode="eval")))
    code = compile(ast.unparse(tree), "expression", "eval")
    results = []
    for row in rows:
        try:
            results.append(spell(eval(code, {"within_64_bits": within_64_bits}, row)))
        except (ArithmeticError, IndexError, ValueError, TypeError) as error:
            results.append(type(error).__name__)
    return results


def random_row(rng: random.Random) -> dict[str, Any]:
    """Fields that end in 1 are never null. A NaN is made afresh, as `in` would match the same object."""
    row = {}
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
        texts = [fill("A", rng.randint(1, 4), rng) for _ in range(int(sys.argv[2]))]
    else:
        texts = sys.stdin.buffer.read().decode().split("\n")
    columns = [
        {"name": name, "type": FIELDS[name[0].upper()][0], "cells": [spell(row[name]) for row in rows]}
        for name in rows[0]
    ]
    json.dump(
        {"columns": columns, "cases": [{"text": text, "outcomes": outcomes(text, rows)} for text in texts]},
        sys.stdout,
    )


if __name__ == "__main__":
    main()
