"""Renders a pipeline with Jinja as Beam does, but in a sandbox and within the working directory."""

import datetime
import json
import re
import resource
import signal
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from resources.worker.wire import Answer, Head, RefusalError, missing_package

MOST_CHARACTERS = 8_000_000
MOST_MEMORY_BYTES = 1 << 30
SAFE_JINJA = (3, 1, 6)
MAIN = "<template>"
SOUGHT: set[str] = set()

# The module itself holds `sys`, which would be a way out of the sandbox.
DATETIME = SimpleNamespace(**{name: getattr(datetime, name) for name in datetime.__all__})


def too_large() -> RefusalError:
    message = f"The template makes more than {MOST_CHARACTERS:,} characters, or takes too much memory."
    return RefusalError("template-limit", message, "Look for a loop that is far too long.")


class Variable(str):
    """Text, which has parts as well if it is a JSON object: Beam's templates often take such."""

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str) and self.lstrip().startswith("{"):
            return json.loads(self)[key]
        return super().__getitem__(key)


class Sources:
    """The templates in use, each without its opening comments."""

    def __init__(self) -> None:
        self.cut: dict[str, int] = {}

    def add(self, name: str, text: str) -> str:
        lines = text.splitlines(keepends=True)
        first = next((n for n, line in enumerate(lines) if line.lstrip()[:1] not in ("", "#")), len(lines))
        self.cut[name] = "".join(lines[:first]).count("\n")
        return "".join(lines[first:])

    def load(self, name: str) -> tuple[str, str, None] | None:
        path = Path(name).resolve()
        if not path.is_relative_to(Path.cwd()):
            raise PermissionError(f"{name!r} is outside the pipeline's folder")
        SOUGHT.add(str(path))
        if not path.is_file():
            return None
        if path.stat().st_size > MOST_CHARACTERS:
            raise too_large()
        return self.add(str(path), path.read_bytes().decode()), str(path), None

    def place_of(self, error: Exception) -> tuple[str, int]:
        """Jinja rewrites a traceback so that its frames are the templates' lines."""
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            name = MAIN if frame.filename == "<unknown>" else frame.filename
            if name in self.cut:
                return "" if name == MAIN else name, (frame.lineno or 1) + self.cut[name]
        return "", 0


def import_jinja() -> Any:
    try:
        import jinja2.sandbox
    except ImportError:
        raise missing_package("jinja2") from None
    if tuple(map(int, re.findall(r"\d+", jinja2.__version__))) < SAFE_JINJA:
        raise missing_package("jinja2>=" + ".".join(map(str, SAFE_JINJA)))
    return jinja2


def explained(jinja2: Any, error: Exception, sources: Sources) -> RefusalError:
    cause = getattr(error, "message", None) or str(error)
    code, message, remedy = "bad-template", f"Jinja cannot render this: {cause.rstrip('.')}.", ""
    if isinstance(error, jinja2.TemplateNotFound):
        message, remedy = f"There is no template {error.name!r}.", "Name it from the pipeline's folder."
    elif isinstance(error, jinja2.UndefinedError):
        code, remedy = "undefined-variable", "Give the variable a value, as with --var NAME=VALUE."
    elif isinstance(error, PermissionError):
        remedy = "A template reads only files in that folder. Copy the file there."
    elif isinstance(error, jinja2.sandbox.SecurityError):
        remedy = "Tenon renders templates in a sandbox. Pass the value in as a variable."
    return RefusalError(code, message, remedy, *sources.place_of(error))


def list_sought(_question: Head, _parts: list[bytes]) -> Answer:
    """The files that the renderings so far have included, or have tried to."""
    return {"files": sorted(SOUGHT)}, []


def render(question: Head, _parts: list[bytes]) -> Answer:
    jinja2, sources = import_jinja(), Sources()
    # Both limits hold inside a long call into C too. The signal ends the process.
    signal.setitimer(signal.ITIMER_PROF, question["seconds"])
    ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
    if ceiling == resource.RLIM_INFINITY or ceiling > MOST_MEMORY_BYTES:
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, ceiling))
    environment = jinja2.sandbox.SandboxedEnvironment(
        undefined=jinja2.StrictUndefined, loader=jinja2.FunctionLoader(sources.load)
    )
    given = question["variables"] or {}
    variables = {name: Variable(value) if isinstance(value, str) else value for name, value in given.items()}
    pieces, size = [], 0
    try:
        template = environment.from_string(sources.add(MAIN, question["text"]))
        for piece in template.generate({"datetime": DATETIME, **variables}):
            size += len(piece)
            if size > MOST_CHARACTERS:
                raise too_large()
            pieces.append(piece.encode())
    except MemoryError:
        raise too_large() from None
    except RefusalError:
        raise
    except Exception as error:
        raise explained(jinja2, error, sources) from None
    return {}, [b"".join(pieces)]
