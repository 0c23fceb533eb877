"""A pipeline with an output in each kind of writer, in two versions whose outputs are known."""

import gzip
import io
import time
import zipfile

from tests.faults.trial import TENON, Command, Trial

OUTPUTS = ["sales.csv", "sales.jsonl.gz", "sales.parquet", "totals.xlsx"]
PIPELINE = """
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: ReadFromCsv, name: Shops, config: {path: shops.csv}}
    - {type: Join, name: All, input: {o: Orders, s: Shops}, config: {type: inner, equalities: shop}}
    - {type: Filter, name: Some, input: All, config: {language: python, keep: "id % {{ every }} > 0"}}
    - {type: Combine, name: Totals, input: Some, config: {group_by: city, combine: {id: sum}}}
    - {type: WriteToCsv, input: Some, config: {path: out/sales.csv}}
    - {type: WriteToJson, input: Some, config: {path: out/sales.jsonl.gz}}
    - {type: WriteToParquet, input: Some, config: {path: out/sales.parquet}}
    - {type: WriteToExcel, input: Totals, config: {path: out/totals.xlsx}}
"""


def meaning(name: str, data: bytes) -> object:
    """A workbook's bytes also hold the time, and ISA-L now and then packs the same text in another way."""
    if name.endswith(".gz"):
        return gzip.decompress(data)
    if not name.endswith(".xlsx"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return [book.read(part) for part in book.namelist()]


class Sales:
    def __init__(self, trial: Trial) -> None:
        self.out = trial.folder / "out"
        orders = "".join(f"{row},{row * 7 % 500},note {row * row}\n" for row in range(40_000))
        (trial.folder / "orders.csv").write_text("id,shop,note\n" + orders)
        shops = "".join(f"{shop},city {shop}\n" for shop in range(500))
        (trial.folder / "shops.csv").write_text("shop,city\n" + shops)
        (trial.folder / "sales.yaml").write_text(PIPELINE)
        self.versions: dict[str, dict[str, bytes]] = {}
        for version in ("new", "old"):
            start = time.monotonic()
            trial.succeed(self.command(version))
            self.seconds = time.monotonic() - start
            self.versions[version] = {name: (self.out / name).read_bytes() for name in OUTPUTS}
        assert all(self.versions["old"][name] != self.versions["new"][name] for name in OUTPUTS)

    @staticmethod
    def command(version: str = "new") -> Command:
        return [TENON, "run", "sales.yaml", "--var", f"every={3 if version == 'new' else 2}"]

    def put_back_old(self) -> None:
        for name, data in self.versions["old"].items():
            (self.out / name).write_bytes(data)

    def state(self) -> str:
        """Says `old`, `new` or `new and old`, and fails on an output that is neither."""
        found = set()
        for name in OUTPUTS:
            now = meaning(name, (self.out / name).read_bytes())
            same = {version for version, files in self.versions.items() if meaning(name, files[name]) == now}
            assert same, f"{name} is damaged"
            found |= same
        return " and ".join(sorted(found))
