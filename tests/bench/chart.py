"""The ratios as an SVG bar chart. It has a background of its own, so it reads on a page of any colour."""

import math
import sys
from collections.abc import Iterator

from tests.bench import report
from tests.bench.figures import ROOT

_FILE = ROOT / "docs/images/speed.svg"

_TICKS = [0.5, 1, 2, 4, 8, 16]  # A bar past either end is cut off there; its label stays true.
_MOST_ROWS = 18
_ROW_HEIGHT, _TOP, _MARGIN = 16, 62, 14
_NAME_WIDTH, _AXIS_WIDTH, _COLUMN_WIDTH = 122, 125, 280
_STYLE = """
svg { font: 11px sans-serif; fill: #1f2328 }
.page { fill: #fff } line { stroke: #d1d9e0 } .even { stroke: #59636e }
.faster { fill: #0969da } .slower { fill: #bc4c00 }
@media (prefers-color-scheme: dark) {
  svg { fill: #f0f6fc }
  .page { fill: #0d1117 } line { stroke: #3d444d } .even { stroke: #9198a1 }
  .faster { fill: #4493f8 } .slower { fill: #f0883e }
}
"""


def _x(ratio: float) -> int:
    share = math.log(ratio / _TICKS[0], _TICKS[-1] / _TICKS[0])
    return round(_NAME_WIDTH + _AXIS_WIDTH * min(1, max(0, share)))


def _column(heading: str, results: list[report.Result]) -> Iterator[str]:
    bottom = len(results) * _ROW_HEIGHT
    yield f'<text y="-10" font-weight="bold">{heading}</text>'
    for tick in _TICKS:
        style = ' class="even"' if tick == 1 else ""
        yield f'<line x1="{_x(tick)}" x2="{_x(tick)}" y2="{bottom}"{style}/>'
        yield f'<text x="{_x(tick)}" y="{bottom + 13}" text-anchor="middle">{tick:g}</text>'
    for place, result in enumerate(results):
        y, (left, right) = place * _ROW_HEIGHT, sorted([_x(1), _x(result.ratio)])
        style = "faster" if result.ratio >= 1 else "slower"
        yield f'<text y="{y + 12}">{result.workload.name}</text>'
        yield f'<rect class="{style}" x="{left}" y="{y + 3}" width="{right - left}" height="10"/>'
        yield f'<text x="{right + 4}" y="{y + 12}">{result.ratio:.1f}</text>'


def write(tables: dict[str, list[report.Result]]) -> None:
    columns: list[tuple[str, list[report.Result]]] = []
    for title, results in tables.items():
        joins = report.compared_joins(results)
        for start in range(0, len(joins), _MOST_ROWS):
            heading = "" if start else f"{title}: geometric mean {report.mean_ratio(joins):.1f}"
            columns.append((heading, joins[start : start + _MOST_ROWS]))
    if not columns:
        sys.exit("There is nothing to chart: no join was compared with the peers.")
    width = _MARGIN + _COLUMN_WIDTH * max(2, len(columns))
    height = _TOP + _ROW_HEIGHT * (max(len(results) for _, results in columns) + 1) + _MARGIN
    title = "How many times as fast Tenon is as the faster of DuckDB and Polars"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f'<rect class="page" width="{width}" height="{height}" rx="6"/>',
        f'<text x="{_MARGIN}" y="26" font-size="14">{title}</text>',
    ]
    for place, column in enumerate(columns):
        lines += [
            f'<g transform="translate({_MARGIN + place * _COLUMN_WIDTH} {_TOP})">',
            *_column(*column),
            "</g>",
        ]
    _FILE.write_text("\n".join([*lines, "</svg>\n"]), encoding="utf-8")
    print(f"Wrote {_FILE}", file=sys.stderr)
