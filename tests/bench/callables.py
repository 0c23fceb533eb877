"""A Python function on a million rows, beside Beam's own local runner on the export."""

import subprocess
import sys
import time
from pathlib import Path

NAME = "callables"
_ROW_COUNT = 1_000_000
_TARGET = 5
_OUTPUT = Path("out/callables.csv")
_PIPELINE = f"""pipeline:
  type: chain
  transforms:
    - {{type: ReadFromCsv, config: {{path: callables.csv}}}}
    - type: MapToFields
      config:
        language: python
        append: true
        fields:
          label:
            callable: |
              import zlib
              def label(row):
                  bucket = zlib.crc32(row.name.encode()) % 16
                  return f"{{bucket:x}}-{{'large' if row.total > 50 else 'small'}}"
    - {{type: WriteToCsv, config: {{path: {_OUTPUT}}}}}
"""


def _run(command: list[str]) -> tuple[float, list[str]]:
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    lines = sorted(_OUTPUT.read_text(encoding="utf-8").splitlines())
    _OUTPUT.unlink()
    return seconds, lines


def markdown(tenon: str) -> str:
    rows = (f"{n},Customer {n * 7 % 10007},{n % 9973 / 100}\n" for n in range(_ROW_COUNT))
    Path("callables.csv").write_text("id,name,total\n" + "".join(rows), encoding="utf-8")
    Path("callables.yaml").write_text(_PIPELINE, encoding="utf-8")
    local = [tenon, "run", "callables.yaml", "--yes"]
    # These two install what is missing, outside the times.
    subprocess.run([tenon, "beam-env", "--yes"], stdout=subprocess.DEVNULL, check=True)
    _run(local)
    (ours, our_lines), (theirs, their_lines) = _run(local), _run([*local, "--runner", "direct"])
    if our_lines != their_lines:
        sys.exit("Tenon and Beam disagree on the function's rows")
    verdict = "met" if theirs >= _TARGET * ours else "**missed**"
    return "\n".join(
        [
            f"| Rows | Tenon s | Beam s | Times as fast | Target of {_TARGET} |",
            "| --: | --: | --: | --: | --- |",
            f"| {_ROW_COUNT:,} | {ours:.2f} | {theirs:.1f} | {theirs / ours:.0f} | {verdict} |",
        ]
    )
