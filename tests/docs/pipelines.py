"""Runs a block of YAML, with as much of a pipeline around it as it lacks.

A block that starts with a comment such as `# sales.yaml` is saved under that name, for the blocks after it.
"""

import re
import sys
import textwrap

from tests.docs.reader import Reader

VARIABLES = {"day": "2024-05-01", "least": "10"}


def source(name: str) -> str:
    return f"- {{type: ReadFromCsv, name: {name}, config: {{path: {name.lower()}.csv}}}}\n"


def around_steps(steps: str) -> str:
    """Steps that name no input are a chain. The inputs that steps lack are the files of those names."""
    if "input:" in steps:
        opening = "pipeline:\n  transforms:\n"
        missing = [name for name in ("Orders", "Customers") if name in steps and f"name: {name}" not in steps]
    else:
        opening = "pipeline:\n  type: chain\n  transforms:\n"
        missing = [] if re.search(r"type: (ReadFrom|Create)", steps) else ["Orders"]
    steps = "".join(map(source, missing)) + steps
    return opening + textwrap.indent(steps, "    ")


def completed(text: str, reader: Reader) -> str:
    if re.search(r"^pipeline:", text, re.MULTILINE):
        return text
    if re.search(r"^- ", text, re.MULTILINE):
        return around_steps(text)
    assert re.match(r"(#.*\n)*(x-tenon|tests|providers|options):", text), (
        "YAML must be a pipeline, a list of steps or providers, or a key that goes beside `pipeline`."
    )
    return (reader.folder / "pipeline.yaml").read_text() + text


def try_yaml(reader: Reader, text: str) -> list[tuple[str, str]]:
    named = re.match(r"# (\S+\.yaml)\n", text)
    name = named[1] if named else "block.yaml"
    if "- type: yaml\n" in text and "pipeline:" not in text:
        (reader.folder / name).write_text(text)
        text, name = f"providers:\n  - include: {name}\n", "block.yaml"
    (reader.folder / name).write_text(completed(text, reader))
    arguments = f"{name} --python '{sys.executable}'"
    arguments += "".join(f" --var {key}={value}" for key, value in VARIABLES.items() if "{{ " + key in text)
    problems = reader.run(f"tenon check {arguments} --trust --format json")
    if re.search(r"^tests:", text, re.MULTILINE):
        reader.run(f"tenon test {arguments}")
    elif '"beam-only"' in problems:
        return [("checked: it has a step that runs on Beam only", name)]
    else:
        reader.run(f"tenon run {arguments}")
    return [("ran", name)]
