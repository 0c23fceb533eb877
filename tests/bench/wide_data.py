"""The wide table's input files: seeded, or public ones repeated. Sized for a peer to take 0.3 to 1 s."""

import sys
import uuid
import zlib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

from tests.bench import wide
from tests.bench.data import choices, frame_of, labelled, scaled, write
from tests.bench.figures import ROOT
from tests.bench.workloads import Table, Type, Workload, is_json

_PUBLIC_FOLDER = ROOT.parent / "shared" / "data"
# Each public table's file, and how often its rows are repeated.
_PUBLIC = {
    wide.RUNWAYS.name: ("ourairports/runways.csv", 15),
    wide.FREQUENCIES.name: ("ourairports/airport-frequencies.csv", 1),
    wide.WEATHER.name: ("nycflights13/weather.csv", 50),
    wide.AIRPORTS.name: ("nycflights13/airports.csv", 1),
    wide.POPULATION.name: ("worldbank/population.csv", 200),
    wide.GDP.name: ("worldbank/gdp.csv", 1),
    wide.TRACKS.name: ("chinook/Track.jsonl", 250),
    wide.ALBUMS.name: ("chinook/Album.jsonl", 1),
}

_ITEM_COUNT = 10_000
_BASKET_COUNT = 1_100_000  # The orders that match an item use a million of them.
_NAME_COUNT = 200_000
_PART_COUNT = 1000
_KEY_COUNTS = [100_000, 30_000, 10_000, 3000, 1000, 100, 10, 5]  # Of key1, key2 and so on.
_STATUSES = "new paid packed shipped delivered returned"
_ENGLISH = 'the parcel came early, but one lid was cracked. I would call it "sturdy" and good for its price'
_FOREIGN = "größer café naïve příliš доставка быстро ποιότητα 质量很好 配送が早い 만족합니다 ممتاز बढ़िया 👍"


def _references(random: Generator, key_count: int, row_count: int) -> np.ndarray:
    """A tenth of them match no key, and a twentieth of the keys are never used."""
    return random.integers(key_count // 20, key_count + key_count // 10, row_count)


def _amounts(random: Generator, row_count: int) -> pl.Series:
    return pl.Series(random.integers(100, 50_000, row_count) / 100).cast(pl.Decimal(scale=2))


def _prose(random: Generator, words: str, most_words: int, row_count: int) -> pl.Series:
    """Each text is different, by a number at its end."""
    vocabulary = np.array(words.split())
    texts = [" ".join(random.choice(vocabulary, random.integers(1, most_words))) for _ in range(2000)]
    return pl.Series(texts).gather(random.integers(len(texts), size=row_count)) + labelled(
        " #", np.arange(row_count)
    )


def _orders(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    row_count, item_count = (10, 10) if table is wide.FEW_ORDERS else (scaled(3_000_000, scale), _ITEM_COUNT)
    return frame_of(
        table,
        np.arange(row_count) + 1,
        _references(random, item_count, row_count),
        random.integers(scaled(_BASKET_COUNT, scale), size=row_count),
        random.integers(1, 20, row_count),
        choices(random, _STATUSES, row_count),
        labelled("Buyer ", random.integers(100_000, size=row_count)),
        _amounts(random, row_count),
    )


def _items(table: Table, random: Generator, _scale: float) -> pl.DataFrame:
    ids = random.permutation(10 if table is wide.FEW_ITEMS else _ITEM_COUNT)
    grams = random.integers(10, 2000, len(ids))
    return frame_of(table, ids, grams, labelled("Item ", ids), labelled("Aisle ", ids % 40))


def _baskets(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    """Half of those that the orders draw from."""
    ids = random.permutation(scaled(_BASKET_COUNT, scale))[::2]
    return frame_of(table, ids, labelled("Shopper ", ids % 50_000))


def _survey(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    row_count = scaled(120_000, scale)

    def answers(kind: object) -> np.ndarray | pl.Series:
        if kind is Type.TEXT:
            return choices(random, "never seldom often always", row_count)
        return random.integers(1000, size=row_count) if kind is Type.INT else _amounts(random, row_count)

    _, *kinds = table.schema.values()
    return frame_of(table, _references(random, _ITEM_COUNT, row_count), *map(answers, kinds))


def _reviews(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    """A kilobyte of text on average, with commas, quotes and line breaks."""
    row_count = scaled(200_000, scale)
    bodies = _prose(random, _ENGLISH, 400, row_count).str.replace_all(
        "cracked. I", "cracked.\nI", literal=True
    )
    items = _references(random, _ITEM_COUNT, row_count)
    return frame_of(table, np.arange(row_count) + 1, items, _prose(random, _ENGLISH, 8, row_count), bodies)


def _comments(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    row_count = scaled(2_500_000, scale)
    towns = labelled("城市", _references(random, _ITEM_COUNT, row_count))
    return frame_of(table, np.arange(row_count) + 1, towns, _prose(random, _FOREIGN, 10, row_count))


def _towns(table: Table, random: Generator, _scale: float) -> pl.DataFrame:
    towns = labelled("城市", random.permutation(_ITEM_COUNT))
    return frame_of(table, towns, _prose(random, _FOREIGN, 4, _ITEM_COUNT))


def _nested(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    row_count = scaled(500_000, scale)

    def row(**parts: np.ndarray | pl.Series) -> pl.Series:
        return pl.DataFrame(parts).to_struct()

    def label(prefix: str) -> pl.Series:
        return labelled(prefix, random.integers(10_000, size=row_count))

    def count(most: int) -> pl.Series:
        return pl.Series(random.integers(1, most + 1, row_count))

    items, wishes = (_references(random, _ITEM_COUNT, row_count) for _ in range(2))
    buyers = row(name=label("Buyer "), wish=wishes, address=row(city=label("City "), floor=count(30)))
    lines = pl.DataFrame({str(n): row(sku=label("SKU-"), units=count(9)) for n in range(4)})
    lists = lines.select(pl.concat_list(pl.all()).list.head(pl.lit(count(4)))).to_series()
    return frame_of(table, np.arange(row_count) + 1, items, buyers, lists)


def _keyed(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    """Every kind of key is made from a row's number in the smaller table."""
    name_count, is_large = scaled(_NAME_COUNT, scale), "amount" in table.schema
    ids = (
        _references(random, name_count, scaled(2_500_000, scale))
        if is_large
        else random.permutation(name_count)
    )
    pool = np.random.default_rng(0).integers(2**63, size=(2 * name_count, 2))
    columns: dict[str, Callable[[], np.ndarray | pl.Series]] = {
        "serial": lambda: pool[ids, 0],
        "uuid": lambda: pl.Series([str(uuid.UUID(bytes=pair.tobytes(), version=4)) for pair in pool]).gather(
            ids
        ),
        "till": lambda: ids % 10,
        "shop": lambda: labelled("Shop ", ids // 10 % 50),
        "sold_on": lambda: pl.Series(20_000 + ids // 500).cast(pl.Date),
        "quantity": lambda: random.integers(1, 20, len(ids)),
        "status": lambda: choices(random, _STATUSES, len(ids)),
        "amount": lambda: _amounts(random, len(ids)),
        "label": lambda: labelled("Label ", ids),
    }
    return frame_of(table, *(columns[name]() for name in table.schema))


def _key_count(column: str) -> int:
    return _KEY_COUNTS[int(column.removeprefix("key")) - 1]


def _hub(table: Table, random: Generator, scale: float) -> pl.DataFrame:
    row_count = scaled(1_500_000, scale)
    *keys, _ = table.schema
    columns = [random.integers(_key_count(key), size=row_count) for key in keys]
    return frame_of(table, *columns, _amounts(random, row_count))


def _lookup(table: Table, random: Generator, _scale: float) -> pl.DataFrame:
    """Its own key, any key of the next table in a chain, and a label."""
    own, *others, _ = table.schema
    ids = random.permutation(_key_count(own))
    nexts = [random.integers(_key_count(key), size=len(ids)) for key in others]
    return frame_of(table, ids, *nexts, labelled(f"{table.name} ", ids))


_MAKERS: dict[str, Callable[[Table, Generator, float], pl.DataFrame]] = {
    table.name: make
    for make, tables in [
        (_orders, [wide.ORDERS, wide.QUOTED, wide.PARTS, wide.PACKED, wide.FEW_ORDERS]),
        (_items, [wide.ITEMS, wide.FEW_ITEMS]),
        (_baskets, [wide.BASKETS]),
        (_survey, [wide.SURVEY]),
        (_reviews, [wide.REVIEWS]),
        (_comments, [wide.COMMENTS]),
        (_towns, [wide.TOWNS]),
        (_nested, [wide.NESTED]),
        (_keyed, [table for pair in wide.KEYED.values() for table in pair]),
        (_hub, [wide.HUB]),
        (_lookup, [*wide.SPOKES, *wide.LINKS]),
    ]
    for table in tables
}


def _repeat_public(table: Table, scale: float) -> None:
    name, count = _PUBLIC[table.name]
    lines = (_PUBLIC_FOLDER / name).read_bytes().splitlines(keepends=True)
    header = b"" if is_json(table.file) else lines.pop(0)
    unfinished = Path(f"{table.file}.part")
    unfinished.write_bytes(header + b"".join(lines) * (max(1, round(count * scale)) if count > 1 else 1))
    unfinished.rename(table.file)


def _write_parts(frame: pl.DataFrame, folder: Path) -> None:
    unfinished = Path(f"{folder}.part")
    unfinished.mkdir(exist_ok=True)
    for place, (start, end) in enumerate(pairwise(np.linspace(0, len(frame), _PART_COUNT + 1, dtype=int))):
        write(frame[start:end], unfinished / f"{place:04}.csv")
    unfinished.rename(folder)


def ensure(table: Table, scale: float) -> None:
    """Writes the table's files into the working directory unless they are there."""
    if table.files:
        return
    print(f"Generating {table.file}", file=sys.stderr)
    if table.name in _PUBLIC:
        _repeat_public(table, scale)
        return
    frame = _MAKERS[table.name](table, np.random.default_rng(zlib.crc32(table.name.encode())), scale)
    if table is wide.PARTS:
        _write_parts(frame, table.file.parent)
    else:
        write(frame, table.file, "always" if table is wide.QUOTED else "necessary")


def available(workloads: list[Workload]) -> list[Workload]:
    """Says which it leaves out."""
    skipped = [
        one for one in workloads if one.inputs[0].table.name in _PUBLIC and not _PUBLIC_FOLDER.exists()
    ]
    if skipped:
        print(f"Skipped {', '.join(one.name for one in skipped)}: ../shared/data is not there.")
    return [one for one in workloads if one not in skipped]
