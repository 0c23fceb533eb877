"""The examples, and each pipeline under tests/cases that has rows to compare."""

from collections.abc import Iterator

import yaml

from tests.beam.case import ROOT, Case, Step, saved

# Export refuses these by name: a Create with values of several types, and a window field named `from`.
REFUSED = {"outputs/mixed_rows", "windows/combine_and_join"}


def leading_to(references: list[str], steps: list[Step]) -> list[Step]:
    """Leaves out the steps that a case has only for their errors."""
    needed: list[Step] = []
    for step in reversed(steps):
        name = step.get("name", step["type"])
        if any(name in (reference, reference.rpartition(".")[0]) for reference in references):
            needed.insert(0, step)
            inputs = step.get("input", [])
            inputs = inputs.values() if isinstance(inputs, dict) else inputs
            references = [*references, *([inputs] if isinstance(inputs, str) else inputs)]
    return needed


def cases() -> Iterator[Case]:
    for path in sorted(ROOT.glob("resources/examples/*/pipeline.yaml")):
        files = {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}
        yield Case(path.parent.name, path.read_text(encoding="utf-8"), files)
    for path in sorted(ROOT.glob("tests/cases/*/*.yaml")):
        case = yaml.safe_load(path.read_text(encoding="utf-8"))
        title = f"{path.parent.name}/{path.stem}"
        names = [name for name, rows in case.get("expected", {}).items() if rows[:1] in ("{", "")]
        if not names or path.parent.name == "errors" or title in REFUSED:
            continue
        pipeline = case["pipeline"]
        section = "extra_transforms" if pipeline.get("type") == "chain" else "transforms"
        steps = pipeline.get(section, [])
        checks = {step.get("name") for step in steps if step["type"] == "AssertEqual"}
        pipeline[section] = [
            *leading_to(names, steps),
            *(saved(name) for name in names if name not in checks),
        ]
        text = yaml.safe_dump({"pipeline": pipeline}, sort_keys=False, allow_unicode=True)
        yield Case(title, text, case.get("files", {}))
