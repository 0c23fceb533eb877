"""The wide table: one workload for each shape of data or pipeline that the nine leave out."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from tests.bench.workloads import Input, Table, Type, Workload, in_format, linked, same, table_of, whole

NAME = "wide"


def _lettered(file: str, names: str, letters: str, null_text: str | None = None) -> Table:
    """Commas part the names. Each has a letter for its type, and any cell may be quoted."""
    types = {"i": Type.INT, "d": Type.DOUBLE, "t": Type.TEXT}
    schema = {name: types[letter] for name, letter in zip(names.split(","), letters, strict=True)}
    return Table(Path(file), schema, has_quotes=True, null_text=null_text)


def _like(table: Table, file: str) -> Table:
    return replace(table, file=Path(file))


ORDERS = table_of(
    "purchases.csv", ints="order_id item_id basket_id quantity", texts="status buyer", doubles="amount"
)
ITEMS = table_of("items.csv", ints="item_id grams", texts="item aisle")
BASKETS = table_of("baskets.csv", ints="basket_id", texts="shopper")
QUOTED = replace(_like(ORDERS, "quoted.csv"), has_quotes=True)
PARTS = _like(ORDERS, "parts/*.csv")
PACKED = _like(ORDERS, "packed.csv.gz")
FEW_ORDERS, FEW_ITEMS = _like(ORDERS, "few_orders.csv"), _like(ITEMS, "few_items.csv")
SURVEY = Table(
    Path("survey.csv"),
    {f"q{n}" if n else "item_id": [Type.INT, Type.DOUBLE, Type.TEXT][n % 3] for n in range(200)},
)
REVIEWS = table_of("reviews.csv", ints="review_id item_id", texts="title body", has_quotes=True)
COMMENTS = table_of("comments.csv", ints="comment_id", texts="town body")
TOWNS = table_of("towns.csv", texts="town motto")
NESTED = Table(
    Path("nested.jsonl"),
    {
        "order_id": Type.INT,
        "item_id": Type.INT,
        "buyer": {"name": Type.TEXT, "wish": Type.INT, "address": {"city": Type.TEXT, "floor": Type.INT}},
        "lines": [{"sku": Type.TEXT, "units": Type.INT}],
    },
)

# For each kind of key: a large table, and the one that it refers to.
KEYED = {
    name: [
        table_of(f"{name}_facts.csv", ints=f"{ints} quantity", texts=f"{texts} status", doubles="amount"),
        table_of(f"{name}_names.csv", ints=ints, texts=f"{texts} label"),
    ]
    for name, ints, texts in [
        ("sparse_key", "serial", ""),
        ("uuid_key", "", "uuid"),
        ("three_keys", "till", "shop sold_on"),
    ]
}
SPOKES = [table_of(f"spoke{n}.csv", ints=f"key{n}", texts="label") for n in range(1, 8)]
HUB = table_of("hub.csv", ints=" ".join(f"key{n}" for n in range(1, 8)), doubles="amount")
LINKS = [table_of(f"link{n}.csv", ints=f"key{n} key{n + 1}", texts="label") for n in range(1, 8)]

RUNWAYS = _lettered(
    "runways.csv",
    "id,airport_ref,airport_ident,length_ft,width_ft,surface,lighted,closed,"
    + ",".join(
        f"{end}_{name}"
        for end in ("le", "he")
        for name in (
            "ident",
            "latitude_deg",
            "longitude_deg",
            "elevation_ft",
            "heading_degT",
            "displaced_threshold_ft",
        )
    ),
    "iitiitii" + "tddidi" * 2,
)
FREQUENCIES = _lettered(
    "frequencies.csv", "id,airport_ref,airport_ident,type,description,frequency_mhz", "iitttd"
)
WEATHER = _lettered(
    "weather.csv",
    "origin,year,month,day,hour,temp,dewp,humid,wind_dir,wind_speed,wind_gust,precip,pressure,visib,time_hour",
    "tiiiidddidddddt",
    null_text="NA",
)
AIRPORTS = _lettered("airports.csv", "faa,name,lat,lon,alt,tz,dst,tzone", "ttddiitt")
POPULATION = _lettered("population.csv", "Country Name,Country Code,Year,Value", "ttid")
GDP = _like(POPULATION, "gdp.csv")
TRACKS = _lettered(
    "tracks.jsonl",
    "TrackId,Name,AlbumId,MediaTypeId,GenreId,Composer,Milliseconds,Bytes,UnitPrice",
    "itiiitiid",
)
ALBUMS = _lettered("albums.jsonl", "AlbumId,Title,ArtistId", "iti")

_FORMATS = ["csv", "jsonl", "parquet"]
_ORDERS, _ITEMS = whole(ORDERS), linked(ITEMS, "item_id")
_JSON_ITEMS = linked(in_format(ITEMS, ".jsonl"), "item_id")


def _keyed(name: str) -> Workload:
    facts, names = KEYED[name]
    keys = {key: key for key in names.schema if key in facts.schema}
    return Workload(name, "inner", [whole(facts), Input(names, same("label"), keys)])


def _chain() -> list[Input]:
    links = [Input(link, {link.name: "label"}, same(next(iter(link.schema)))) for link in LINKS]
    return [whole(HUB), links[0], *(replace(side, link=last.table.name) for last, side in pairwise(links))]


def _conversion(source: str, target: str) -> Workload:
    inputs = [replace(side, table=in_format(side.table, f".{source}")) for side in (_ORDERS, _ITEMS)]
    return Workload(f"{source}_to_{target}", "inner", inputs, output_suffix=f".{target}")


WORKLOADS = {
    workload.name: workload
    for workload in [
        Workload("columns_200", "inner", [whole(SURVEY), _ITEMS]),
        Workload("long_text", "inner", [whole(REVIEWS), _ITEMS]),
        Workload("non_ascii", "inner", [whole(COMMENTS), linked(TOWNS, "town")]),
        Workload("all_quoted", "inner", [whole(QUOTED), _ITEMS]),
        *map(_keyed, KEYED),
        Workload("small_first", "inner", [whole(ITEMS), linked(ORDERS, "item_id")]),
        Workload("star_8", "inner", [whole(HUB), *(linked(one, next(iter(one.schema))) for one in SPOKES)]),
        Workload("chain_8", "inner", _chain()),
        Workload("right_join", "right", [_ORDERS, _ITEMS]),
        Workload("outer_join", "outer", [_ORDERS, linked(BASKETS, "basket_id")]),
        Workload("filter_before", "inner", [replace(_ORDERS, where="amount > 250"), _ITEMS]),
        Workload("filter_after", "inner", [_ORDERS, _ITEMS], where="quantity * items_grams > 8000"),
        Workload(
            "computed_before",
            "inner",
            [Input(ORDERS, _ORDERS.fields | same("total"), computed={"total": "quantity * amount"}), _ITEMS],
        ),
        Workload("computed_after", "inner", [_ORDERS, _ITEMS], computed={"per_gram": "amount / items_grams"}),
        Workload(
            "million_groups",
            "inner",
            [_ORDERS, _ITEMS],
            group_by=["basket_id"],
            sums=["quantity", "items_grams"],
        ),
        Workload("nested_json", "inner", [whole(NESTED), _JSON_ITEMS]),
        Workload(
            "nested_key",
            "inner",
            [
                replace(whole(NESTED), computed={"wish": "buyer.wish"}),
                replace(_JSON_ITEMS, keys={"wish": "item_id"}),
            ],
        ),
        Workload("gzip", "inner", [whole(PACKED), _ITEMS], output_suffix=".csv"),
        Workload("files_1000", "inner", [whole(PARTS), _ITEMS]),
        *(_conversion(source, target) for source in _FORMATS for target in _FORMATS),
        Workload("real_runways", "left", [whole(RUNWAYS), linked(FREQUENCIES, "airport_ref")]),
        Workload(
            "real_weather", "inner", [whole(WEATHER), Input(AIRPORTS, same("name alt"), {"origin": "faa"})]
        ),
        Workload(
            "real_gdp",
            "left",
            [
                whole(POPULATION),
                Input(GDP, {"gdp": "Value"}, {"Country Code": "Country Code", "Year": "Year"}),
            ],
        ),
        Workload("real_tracks", "inner", [whole(TRACKS), linked(ALBUMS, "AlbumId")]),
        Workload("ten_rows", "left", [whole(FEW_ORDERS), linked(FEW_ITEMS, "item_id")], counts_start_up=True),
    ]
}
