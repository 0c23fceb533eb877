import datetime
import json
import struct
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

import fastavro

Kind = dict[str, Any]
Convert = Callable[[Any], Any]
EPOCH = datetime.datetime(1970, 1, 1)
SCALES = {"millis": 3, "micros": 6, "nanos": 9}


def as_dict(spec: Any) -> Kind:
    return spec if isinstance(spec, dict) else {"type": spec}


def resolved(avro: Any, named: Kind) -> Kind:
    """The type itself, for its name or for its union with null."""
    if isinstance(avro, list):
        branches = [branch for branch in avro if branch != "null"] or ["null"]
        return resolved(branches[0], named) if len(branches) == 1 else {"type": "union", "of": branches}
    return as_dict(named.get(avro, avro) if isinstance(avro, str) else avro)


def trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def moment(count: int, scale: int) -> str:
    seconds, fraction = divmod(count, 10**scale)
    return trimmed(f"{(EPOCH + datetime.timedelta(seconds=seconds)).isoformat()}.{fraction:0{scale}}")


def shortest(value: float) -> float:
    spellings = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next((each for each in spellings if struct.unpack("f", struct.pack("f", each))[0] == value), value)


def decimal_reader(scale: int, spec: Kind) -> Convert:
    def convert(raw: bytes) -> object:
        digits = Decimal(f"{int.from_bytes(raw, 'big', signed=True)}e-{scale}")
        if spec["type"] == "string":
            return trimmed(f"{digits:f}")
        return int(digits) if spec["type"] == "integer" else float(digits)

    return convert


def scalar_reader(avro: Kind, spec: Kind) -> Convert:
    form, _, unit = avro.get("logicalType", "").rpartition("-")
    if unit == "date":
        return lambda days: moment(days * 86400, 0)[:10]
    if unit in SCALES and form in ("time", "timestamp", "local-timestamp"):
        start, zone = 11 if form == "time" else 0, "Z" if form == "timestamp" else ""
        return lambda count: moment(count, SCALES[unit])[start:] + zone
    if avro["type"] in ("bytes", "fixed"):
        return decimal_reader(avro.get("scale", 0), spec) if unit == "decimal" else bytes.hex
    if avro["type"] == "union" or (spec["type"] == "string" and avro["type"] != "float"):
        return lambda value: (
            value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        )
    if avro["type"] == "float":
        return (lambda value: str(shortest(value))) if spec["type"] == "string" else shortest
    return float if spec["type"] == "number" else lambda value: value


def value_reader(avro: Any, spec: Any, named: Kind, make_row: Callable[..., Any]) -> Convert:
    """From what fastavro gives with no logical types to what a pipeline holds."""
    avro, spec = resolved(avro, named), as_dict(spec)
    convert: Convert
    if avro["type"] == "map":
        pair = [{"name": "key", "type": "string"}, {"name": "value", "type": avro["values"]}]
        entry = value_reader({"type": "record", "fields": pair}, spec.get("items", ""), named, make_row)
        convert = lambda value: [entry({"key": key, "value": part}) for key, part in value.items()]  # noqa: E731
    elif avro["type"] == "array":
        item = value_reader(avro["items"], spec.get("items", ""), named, make_row)
        convert = lambda value: list(map(item, value))  # noqa: E731
    elif avro["type"] == "record":
        kinds = {field["name"]: field["type"] for field in avro["fields"]}
        make, parts = make_row if "properties" in spec else dict, []
        for name, part in (spec.get("properties") or dict.fromkeys(kinds, "")).items():
            source = as_dict(part).get("from", name)
            parts.append((name, source, value_reader(kinds.get(source, "null"), part, named, make_row)))
        convert = lambda value: make(**{name: read(value.get(source)) for name, source, read in parts})  # noqa: E731
    else:
        convert = scalar_reader(avro, spec)
    return lambda value: None if value is None else convert(value)


class AvroInput:
    def __init__(self, file: Any) -> None:
        self.blocks = fastavro.block_reader(file)
        self.named: Kind = {}
        self.schema = fastavro.parse_schema(json.loads(self.blocks.metadata["avro.schema"]), self.named)

    def records(self) -> Iterator[Any]:
        """With no logical types, whose conversion by fastavro would drop nanoseconds."""
        text = self.blocks.metadata["avro.schema"]
        raw = fastavro.parse_schema(
            json.loads(
                text, object_hook=lambda part: part | {"logicalType": None} if "type" in part else part
            )
        )
        for block in self.blocks:
            for _ in range(block.num_records):
                yield fastavro.schemaless_reader(block.bytes_, raw, None)
