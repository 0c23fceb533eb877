"""Turns a pipeline's Python into a function of a row, by the rules of Beam's PythonCallableWithSource."""

import ast
import builtins
import dis
import keyword
import re
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import pairwise
from types import FunctionType
from typing import Any

from resources.worker.rows import BEAM

FILE = "<pipeline>"
RESULT = "__python_callable__"
MODULES = ("datetime", "math", "re", "unicodedata")
# A text, a comment, or a field in backticks.
QUOTED = re.compile(r"""(?s)(\'{3}|"{3}|['"])(?:\\.|(?!\1).)*\1|#[^\n]*|`((?:``|[^`])*)`""")


@dataclass
class Script:
    """Lines that define a function, and for each its number in the code as it was written."""

    lines: list[str]
    name: str
    numbers: list[int] = field(default_factory=list)

    def load(self) -> Any:
        scope: dict[str, Any] = {"beam": BEAM}
        exec(compile("\n".join(self.lines), FILE, "exec", dont_inherit=True), scope)
        if self.name not in scope:
            raise NameError(f"the code defines no function {self.name!r}")
        return scope[self.name]

    def line_of(self, error: BaseException) -> int:
        """The innermost of its lines that the error passed through, or 0."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
        if isinstance(error, SyntaxError) and error.filename == FILE and error.lineno:
            lines.append(error.lineno)
        return self.numbers[min(lines[-1], len(self.numbers)) - 1] if lines and self.numbers else 0


def read_script(source: str, name: str = "") -> Script:
    """Like Beam, it drops every blank line and comment line, even inside a text in triple quotes."""
    kept = {n: line for n, line in enumerate(source.split("\n"), 1) if line.strip()[:1] not in ("", "#")}
    indent = min((len(line) - len(line.lstrip()) for line in kept.values()), default=0)
    lines = [line[indent:] for line in kept.values()]
    last = max((n for n, line in enumerate(lines) if line[0] != " "), default=None)
    if not name and last is not None:
        defined = re.match(r"(?:def|class) ([^(:]*)", lines[last])
        name = defined[1].strip() if defined else RESULT
        if not defined:
            lines[last] = f"{RESULT} = {lines[last]}"
    return Script(lines, name, list(kept))


def read_callable(source: str) -> Script:
    words = source.split(".")
    if all(word.isidentifier() for word in words) and not hasattr(builtins, words[0]):
        return Script(["import pkgutil", f"{RESULT} = pkgutil.resolve_name({source!r})"], RESULT)
    return read_script(source)


class Imports(ast.NodeTransformer):
    def __init__(self, modules: Collection[str]) -> None:
        self.modules = modules

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.parse(f"__import__({node.id!r})", mode="eval").body if node.id in self.modules else node


def modules_in(tree: ast.AST) -> set[str]:
    """Those that the code uses without an import, as a native expression may."""
    nodes = list(ast.walk(tree))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return {node.id for node in nodes if isinstance(node, ast.Name)}.intersection(MODULES) - own


def lambda_with_imports(source: str) -> str:
    """Empty unless the code is just a lambda, and needs some."""
    try:
        tree = ast.parse(source.strip(), FILE, "eval")
    except SyntaxError:
        return ""
    modules = modules_in(tree) if isinstance(tree.body, ast.Lambda) else None
    return ast.unparse(Imports(modules).visit(tree)) if modules else ""


def read_expression(source: str, fields: Collection[str]) -> tuple[Script, list[str], str]:
    """Also gives the fields that it reads, and its text for Beam, which holds if those have plain names."""
    variables = {name: name for name in fields if name.isidentifier() and not keyword.iskeyword(name)}
    quoted = {}

    def unquoted(match: re.Match[str]) -> str:
        if match[2] is None:
            return match[0]
        name = match[2].replace("``", "`")
        if name not in fields:
            raise NameError(f"there is no field {name!r}")
        quoted[name] = variables.get(name, f"_field_{list(fields).index(name)}")
        return f" {quoted[name]} "

    tree = ast.parse("(" + QUOTED.sub(unquoted, source) + "\n)", FILE, "eval")
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    modules = modules_in(tree) - set(fields)
    plain = ast.unparse(Imports(modules).visit(tree))
    if names & {"eval", "locals", "vars"}:
        names.update(name for name in variables if name in source)
    read = {name: variable for name, variable in (variables | quoted).items() if variable in names}
    read = {name: read[name] for name in fields if name in read}
    lines = ["def fn(__row__):", f" [{', '.join(read.values())}] = __row__", f" return ({plain})"]
    is_plain = not modules and not quoted and not re.search(r"[#\n]", source)
    return Script(lines, "fn"), list(read), source if is_plain else plain


def fields_read(function: Callable[[Any], Any], fields: Collection[str]) -> list[str]:
    """All of them, unless the function plainly does nothing with its row but take fields from it."""
    if not isinstance(function, FunctionType) or function.__code__.co_argcount == 0:
        return list(fields)
    code = function.__code__
    row, read = code.co_varnames[0], set()
    if row in code.co_cellvars or {"eval", "exec", "locals", "vars", "f_locals"} & set(code.co_names):
        return list(fields)
    steps = list(dis.get_instructions(code))
    for step, following in pairwise(steps):
        if "FAST" in step.opname and row in (
            step.argval if isinstance(step.argval, tuple) else [step.argval]
        ):
            if following.opname not in ("LOAD_ATTR", "LOAD_METHOD") or following.argval not in fields:
                return list(fields)
            read.add(following.argval)
    return [name for name in fields if name in read]
