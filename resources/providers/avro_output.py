import datetime
import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

Store = Callable[[Any], Any]
PRIMITIVES = {"string": "string", "integer": "long", "number": "double", "boolean": "boolean"}
UNITS = {3: "millis", 6: "micros", 9: "nanos"}


def parts_of(row: Any) -> Any:
    return row._asdict() if hasattr(row, "_asdict") else row


def as_text(value: Any) -> str:
    def plain(part: Any) -> Any:
        if isinstance(part := parts_of(part), dict):
            return {name: plain(each) for name, each in part.items()}
        return list(map(plain, part)) if isinstance(part, list) else part

    return (
        value
        if isinstance(value, str)
        else json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))
    )


def scaled(number: object, scale: int) -> int:
    above, below = Decimal(str(number)).as_integer_ratio()
    count, rest = divmod(above * 10**scale, below)
    if rest:
        raise ValueError(f"{number} has more than {scale} digits after the point")
    return int(count)


def count_of(text: str, form: str, scale: int) -> int:
    whole, _, fraction = text.removesuffix("Z" if form == "timestamp" else "").partition(".")
    moment = datetime.datetime.fromisoformat("1970-01-01T" + whole if form == "time" else whole)
    if moment.tzinfo is not None or not (fraction or "0").isdigit():
        raise ValueError(f"{text!r} is no {form} as Tenon spells one")
    seconds = (moment - datetime.datetime(1970, 1, 1)) // datetime.timedelta(seconds=1)
    return int(seconds * 10**scale + scaled("0." + fraction, scale))


def decimal_bytes(number: object, precision: int, scale: int) -> bytes:
    count = scaled(number, scale)
    if abs(count) >= 10**precision:
        raise ValueError(f"{number} has more than {precision} digits")
    return count.to_bytes(count.bit_length() // 8 + 1, "big", signed=True)


def scalar_writer(spec: dict[str, Any]) -> tuple[Any, Store]:
    form, scale = spec.get("format"), spec.get("scale", 0)
    if form == "date":
        return {
            "type": "int",
            "logicalType": form,
        }, lambda day: (datetime.date.fromisoformat(day) - datetime.date(1970, 1, 1)).days
    if form in ("time", "timestamp", "local-timestamp"):
        scale = 3 if 0 < scale <= 3 else 9 if scale > 6 and form != "time" else 6
        kind = "int" if (form, scale) == ("time", 3) else "long"
        return {"type": kind, "logicalType": f"{form}-{UNITS[scale]}"}, lambda text: count_of(
            text, form, scale
        )
    if form == "decimal" or (form == "unsigned" and spec["type"] == "string"):
        precision = spec.get("precision", 38)
        avro = {"type": "bytes", "logicalType": "decimal", "precision": precision, "scale": scale}
        return avro, lambda number: decimal_bytes(number, precision, scale)
    if form == "bytes":
        return "bytes", bytes.fromhex
    kind = PRIMITIVES.get(spec["type"], "string")
    return kind, as_text if kind == "string" else float if kind == "double" else lambda value: value


def record_writer(columns: dict[str, Any], names: list[str], path: str = "Row") -> tuple[Any, Store]:
    """An Avro type, and what turns a pipeline's value into one of it."""
    parts = [
        (field, name, *value_writer(spec, f"{path}_{n}"))
        for n, ((field, spec), name) in enumerate(zip(columns.items(), names, strict=True))
    ]

    def store(row: Any) -> dict[str, Any]:
        values = parts_of(row)
        return {name: convert(values.get(field)) for field, name, _, convert in parts}

    fields = [{"name": name, "type": avro, "default": None} for _, name, avro, _ in parts]
    return {"type": "record", "name": path, "fields": fields}, store


def value_writer(spec: Any, path: str) -> tuple[Any, Store]:
    spec = spec if isinstance(spec, dict) else {"type": spec}
    if "properties" in spec:
        avro, store = record_writer(spec["properties"], list(spec["properties"]), path)
    elif spec.get("format") == "map" and spec["items"]["properties"].get("key") == "string":
        values, item = value_writer(spec["items"]["properties"]["value"], path)
        avro = {"type": "map", "values": values}
        store = lambda pairs: {pair["key"]: item(pair["value"]) for pair in map(parts_of, pairs)}  # noqa: E731
    elif "items" in spec:
        items, item = value_writer(spec["items"], path)
        avro, store = {"type": "array", "items": items}, lambda value: list(map(item, value))
    else:
        avro, store = scalar_writer(spec)
    return ["null", avro], lambda value: None if value is None else store(value)
