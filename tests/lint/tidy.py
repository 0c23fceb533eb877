"""Runs clang-tidy on the build's own translation units.

A layer is one unity file, so the standard library and Qt are parsed once for it instead of once per source.
"""

import json
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

_INCLUDE = re.compile(r'^\s*#\s*include "([^"]+)"', re.MULTILINE)


@cache
def _included_by(file: Path) -> set[Path]:
    names = _INCLUDE.findall(file.read_text(encoding="utf-8"))
    candidates = (folder / name for name in names for folder in (Path.cwd(), file.parent))
    return {path.resolve() for path in candidates if path.is_file()}


def _reach(unit: Path) -> set[Path]:
    """The unit and every file of the project that it includes, directly or not."""
    reached: set[Path] = set()
    pending = {unit}
    while pending:
        file = pending.pop()
        reached.add(file)
        pending |= _included_by(file) - reached
    return reached


def _affected_units(build: Path, changed: set[Path]) -> list[Path]:
    """Largest first, so that no long unit runs alone at the end."""
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    units = {Path(command["file"]).resolve() for command in commands}
    generated = {
        unit for unit in units if unit.is_relative_to(build.resolve()) and unit.parent.name != "Unity"
    }
    reach = {unit: _reach(unit) for unit in units - generated}
    wanted = {file.resolve() for file in changed}
    checks_changed = any(file.name == ".clang-tidy" for file in changed)
    affected = [unit for unit in reach if checks_changed or reach[unit] & wanted]
    return sorted(affected, key=lambda unit: -sum(file.stat().st_size for file in reach[unit]))


def _command(build: Path) -> list[str]:
    """The toolchain's GCC has two search paths built in, which clang must be told."""
    sysroot = subprocess.check_output([os.environ["CXX"], "-print-sysroot"], text=True).strip()
    flags = [f"--sysroot={sysroot}", f"-isystem{os.environ['CMAKE_PREFIX_PATH']}/include"]
    extra = [f"--extra-arg={flag}" for flag in flags]
    return ["clang-tidy", "--quiet", "--config-file=.clang-tidy", f"-p={build}", *extra]


def _unit_passes(command: list[str], unit: Path) -> bool:
    start = time.perf_counter()
    result = subprocess.run([*command, str(unit)], capture_output=True, text=True, check=False)
    findings = result.stdout + result.stderr if result.returncode else ""
    print(
        f"clang-tidy {os.path.relpath(unit)}: {time.perf_counter() - start:.0f} s\n{findings}",
        end="",
        flush=True,
    )
    return result.returncode == 0


def passes(build: Path, changed: set[Path], jobs: int) -> bool:
    with ThreadPoolExecutor(jobs) as pool:
        verdicts = list(pool.map(partial(_unit_passes, _command(build)), _affected_units(build, changed)))
    return all(verdicts)
