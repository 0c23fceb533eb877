"""Runs the formatters and the linters."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from tests.lint import changes, layers, tidy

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


def check(changed: set[Path]) -> list[bool]:
    """The quick tools see every file; clang-tidy sees only what `changed` affects."""
    files = changes.all_files()
    return [
        passes("clang-format --dry-run --Werror", files, CPP),
        passes("ruff format --check", files, PYTHON),
        passes("ruff check", files, PYTHON),
        passes("mypy", files, PYTHON),
        layers.passes(files),
        tidy.passes(Path(os.environ["TENON_BINARY_DIR"]), changed, int(os.environ["TENON_JOBS"])),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev lint",
        description="clang-tidy follows the unpushed changes or, if there are none, the last commit.",
        allow_abbrev=False,
    )
    parser.add_argument("--fix", action="store_true", help="format the unpushed files and check nothing")
    parser.add_argument("--all", action="store_true", help="take every file as changed")
    options = parser.parse_args()
    changed = changes.all_files() if options.all else changes.unpushed()
    verdicts = fix(changed) if options.fix else check(changed or changes.in_last_commit())
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
