"""A pipeline whose export must give the same rows on Beam.

To add cases, write a module `cases_TOPIC.py` here with a function `cases() -> Iterator[Case]`. It runs in
Beam's Python, which has pyarrow and openpyxl. Every file that the pipeline writes under `out/` is compared.
`./dev test beam TOPIC` runs just those.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PUBLIC_DATA = ROOT.parent / "shared" / "data"

Files = Mapping[str, str | bytes]
Step = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    pipeline: str
    files: Files = field(default_factory=dict)
    # What the files become after the export: other rows with the same columns and types.
    later_files: Files = field(default_factory=dict)
    # Whether `--quick` runs it.
    is_quick: bool = True


def step(kind: str, name: str, source: Any = None, /, **config: Any) -> Step:
    return {"type": kind, "name": name, **({"input": source} if source else {}), "config": config}


def pipeline_of(*steps: Step) -> str:
    """Each step on a line, as JSON, with what would open a Jinja tag escaped as the editor escapes it."""
    lines = [re.sub(r"\{(?=[{%#])", r"\\x7b", json.dumps(each, ensure_ascii=False)) for each in steps]
    return "pipeline:\n  transforms:\n" + "".join(f"    - {line}\n" for line in lines)


def saved(source: str) -> Step:
    return step("WriteToJson", f"Save {source}", source, path=f"out/{source}.jsonl")
