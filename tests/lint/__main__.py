"""Runs the formatters and the linters."""

import argparse
import subprocess
import sys
from pathlib import Path

from tests.lint import changes

CPP = (".cpp", ".hpp")
PYTHON = (".py",)


def passes(command: str, files: set[Path], suffixes: tuple[str, ...]) -> bool:
    chosen = sorted(str(file) for file in files if file.suffix in suffixes)
    return not chosen or subprocess.run([*command.split(), *chosen], check=False).returncode == 0


def fix(files: set[Path]) -> list[bool]:
    return [
        passes("clang-format -i", files, CPP),
        passes("ruff check --quiet --select I --fix", files, PYTHON),
        passes("ruff format --quiet", files, PYTHON),
    ]


def check(files: set[Path]) -> list[bool]:
    return [
        passes("clang-format --dry-run --Werror", files, CPP),
        passes("ruff format --check", files, PYTHON),
        passes("ruff check", files, PYTHON),
        passes("mypy", files, PYTHON),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint")
    parser.add_argument("--fix", action="store_true", help="format the unpushed files and check nothing")
    parser.add_argument("--all", action="store_true", help="take every file as changed")
    options = parser.parse_args()
    changed = changes.all_files() if options.all else changes.unpushed()
    return 0 if all(fix(changed) if options.fix else check(changes.all_files())) else 1


if __name__ == "__main__":
    sys.exit(main())
