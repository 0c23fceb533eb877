"""Which files to look at, according to git. Paths are relative to the project's root."""

import subprocess
from pathlib import Path


def _files(*arguments: str) -> set[Path]:
    listing = subprocess.check_output(["git", *arguments, "-z"], text=True)
    return {Path(name) for name in listing.split("\0") if Path(name).is_file()}


def _untracked() -> set[Path]:
    return _files("ls-files", "--others", "--exclude-standard")


def _commit(*arguments: str) -> str:
    """The commit that a git command prints; empty if there is none."""
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=False).stdout.strip()


def all_files() -> set[Path]:
    return _files("ls-files") | _untracked()


def changed_since(commit: str) -> set[Path]:
    return _files("diff", "--name-only", commit) | _untracked()


def unpushed() -> set[Path]:
    return changed_since(_commit("merge-base", "HEAD", "@{upstream}") or "HEAD")


def in_last_commit() -> set[Path]:
    """Every file if the commit has no parent, as in a shallow clone."""
    parent = _commit("rev-parse", "--verify", "--quiet", "HEAD^")
    return changed_since(parent) if parent else all_files()
