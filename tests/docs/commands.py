"""Runs a block of commands. One that cannot run here is checked, and its verdict says how and why."""

import re
import shlex
import subprocess

from tests.docs.reader import BUILD, ROOT, Reader


def check_options(reader: Reader, line: str) -> None:
    words = line.split()
    usage = reader.run(" ".join([*words[: 1 if words[0].endswith("editor") else 2], "--help"]))
    known = set(re.findall(r"--?[a-z][\w-]*", usage))
    for option in re.findall(r"(?<![\w-])--?[a-z][\w-]*", re.split(r"[ \[]-- ", line)[0]):
        assert option in known, f"{line}\nhas an option that --help does not list: {option}"
    for choice in re.findall(r"(?<=--runner )[a-z|]+", line):
        assert all(runner in usage for runner in choice.split("|")), line


def check_verb(line: str) -> None:
    words = shlex.split(line, comments=True)
    usage = subprocess.check_output([ROOT / "dev", "--help"], text=True)
    assert re.search(rf"^  {words[1]}\b", usage, re.MULTILINE), f"./dev has no verb {words[1]}"
    if words[1] == "build":
        targets = (BUILD / "build.ninja").read_text()
        assert all(f"\nbuild {target}:" in targets for target in words[2:]), line


def try_command(reader: Reader, line: str, expected: str | None = None) -> str:
    if re.search(r"\bFILE\b|\[-", line) and line.startswith("tenon"):
        check_options(reader, line)
        return "options checked: it is a synopsis"
    subprocess.run(["bash", "-n", "-c", line], check=True)
    if line.startswith("./dev "):
        check_verb(line)
        return "verb checked: it builds"
    if "tenon-editor" in line.split()[0]:
        return "parsed: it opens a window"
    if re.search(r"\.deb|\.tar\.gz", line):
        return "parsed: it needs the packages"
    if "--runner" in line:
        check_options(reader, line)
        reader.run(f"tenon export {line.split()[2]}")
        return "options checked, and exported: it needs Beam"
    printed = reader.run(line)
    assert expected is None or printed == expected, f"{line}\nprinted:\n{printed}"
    return "ran"


def try_commands(reader: Reader, text: str) -> list[tuple[str, str]]:
    return [(try_command(reader, line), line) for line in text.splitlines() if line.strip()]


def try_session(reader: Reader, text: str) -> list[tuple[str, str]]:
    """Each command follows a `$`, and must print just the lines under it."""
    parts = [part.partition("\n") for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]]
    return [(try_command(reader, line, expected), line) for line, _, expected in parts]
