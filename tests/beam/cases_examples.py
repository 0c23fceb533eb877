"""The examples, and each pipeline under tests/cases that has rows to compare."""

from collections.abc import Iterator

import yaml

from tests.beam.case import ROOT, Case, saved


def cases() -> Iterator[Case]:
    for path in sorted(ROOT.glob("resources/examples/*/pipeline.yaml")):
        files = {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}
        yield Case(path.parent.name, path.read_text(encoding="utf-8"), files)
    for path in sorted(ROOT.glob("tests/cases/*/*.yaml")):
        case = yaml.safe_load(path.read_text(encoding="utf-8"))
        names = [name for name, rows in case.get("expected", {}).items() if rows[:1] in ("{", "")]
        if not names or path.parent.name == "errors":
            continue
        joins = {step.get("name") for step in case["pipeline"]["transforms"] if step["type"] == "Join"}
        stopped = (joins | set(case["expected"])) - set(names)
        steps = [step for step in case["pipeline"]["transforms"] if step.get("name", "") not in stopped]
        section = "extra_transforms" if case["pipeline"].get("type") == "chain" else "transforms"
        pipeline = {**case["pipeline"], "transforms": steps}
        pipeline[section] = [*pipeline.get(section, []), *map(saved, names)]
        text = yaml.safe_dump({"pipeline": pipeline}, sort_keys=False, allow_unicode=True)
        yield Case(f"{path.parent.name}/{path.stem}", text, case.get("files", {}))
