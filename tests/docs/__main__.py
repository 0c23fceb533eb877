"""Runs each command and each block of YAML in the README and the manual, and follows their links.

It lists those that it could only check. `tests/docs/files` has the data that the examples name.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.docs import commands, pages, pipelines
from tests.docs.reader import ROOT, Reader

TRIALS = {
    "": commands.try_commands,
    "sh": commands.try_commands,
    "console": commands.try_session,
    "yaml": pipelines.try_yaml,
}
LEFT_ALONE = ("text", "python")


def follow(page: Path, home: Path, counts: Counter[str]) -> None:
    name = page.relative_to(ROOT)
    for link in pages.broken_links(page):
        print(f"{name}: FAILED: the link {link} leads nowhere")
        counts["FAILED"] += 1
    reader = None
    for block in pages.blocks(page):
        try:
            if block.language == "json":
                json.loads(block.text)
            elif block.language in TRIALS:
                reader = reader or Reader(home)
                for verdict, what in TRIALS[block.language](reader, block.text):
                    counts["ran" if verdict == "ran" else "only checked"] += 1
                    if verdict != "ran":
                        print(f"{name}:{block.line}: {verdict}: {what[:60]}")
            else:
                assert block.language in LEFT_ALONE, f"nothing tries a block marked '{block.language}'"
        except (AssertionError, json.JSONDecodeError) as error:
            print(f"{name}:{block.line}: FAILED: {error}")
            counts["FAILED"] += 1


def main() -> int:
    counts: Counter[str] = Counter()
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        with tempfile.TemporaryDirectory() as home:
            follow(page, Path(home), counts)
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    return 0 if counts["ran"] and not counts["FAILED"] else 1


if __name__ == "__main__":
    sys.exit(main())
