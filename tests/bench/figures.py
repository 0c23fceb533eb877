"""Response times that each have a target, and the drivers that measure them."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Figure:
    title: str
    seconds: float
    target_seconds: float


def build(driver: str) -> None:
    subprocess.run([ROOT / "dev", "build", driver], check=True)


def drive(driver: str, arguments: list[str], environment: dict[str, str]) -> dict[str, float]:
    """A driver prints a name and a number on each line."""
    command = [str(Path(os.environ["TENON_BINARY_DIR"], "tests", "bin", driver)), *arguments]
    result = subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=False
    )
    if result.returncode != 0:
        sys.exit(f"{result.stderr}{driver} {arguments[0]} failed")
    return {name: float(number) for name, number in map(str.split, result.stdout.splitlines())}


def markdown(subject: str, figures: list[Figure], setting: str) -> str:
    rows = [
        f"| {one.title} | {one.seconds * 1000:.1f} | {one.target_seconds * 1000:.0f} |" for one in figures
    ]
    return "\n".join([f"| {subject} | ms | Target ms |", "| --- | --: | --: |", *rows, "", setting])


def failures(figures: list[Figure]) -> list[str]:
    return [f"{one.title}: over the target" for one in figures if one.seconds > one.target_seconds]
