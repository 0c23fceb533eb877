"""The types of values, as Tenon's columns can hold them.

A shape is "null", "bool", "int", "float", "number" (both of those), "str", "any" (nested, with no one shape),
["list", shape] or ["row", {name: shape}]. No column holds ["foreign", class] or ["mixed", kind, kind].
"""

import json
import math
import typing
from collections.abc import Iterable, Sequence
from functools import reduce
from types import NoneType, UnionType
from typing import Any

Shape = Any

SCALARS: dict[type, str] = {NoneType: "null", bool: "bool", int: "int", float: "float", str: "str"}
NUMBERS = ("int", "float", "number")
BEAM_CLASSES = ("Timestamp", "BoundedWindow")  # Shapes of inputs only.
NESTED = ("list", "row", "any")
DECLARED: dict[str, Shape] = {
    "boolean": "bool",
    "integer": "int",
    "number": "float",
    "string": "str",
    "bytes": ["foreign", "bytes"],
}
CLASSES: dict[str, Any] = {"boolean": bool, "integer": int, "number": (int, float), "string": str}


def kind_of(shape: Shape) -> str:
    return str(shape if isinstance(shape, str) else shape[0])


def without_numpy(value: Any) -> Any:
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


def holder(kind: str, parts: Any) -> Shape:
    """The shape of a list or row with these parts. One part that no column holds decides for the whole."""
    inner = [parts] if kind == "list" else list(parts.values())
    if foreign := [part for part in inner if kind_of(part) == "foreign"]:
        return foreign[0]
    return "any" if kind == "any" or not inner or "mixed" in map(kind_of, inner) else [kind, parts]


def merged(a: Shape, b: Shape) -> Shape:
    kinds = kind_of(a), kind_of(b)
    if a == b or b == "null" or kinds[0] in ("foreign", "mixed"):
        return a
    if a == "null" or kinds[1] in ("foreign", "mixed"):
        return b
    if kinds[0] in NUMBERS and kinds[1] in NUMBERS:
        return "number"
    if kinds == ("list", "list"):
        return holder("list", merged(a[1], b[1]))
    if kinds == ("row", "row") and a[1].keys() == b[1].keys():
        return holder("row", {name: merged(part, b[1][name]) for name, part in a[1].items()})
    return "any" if kinds[0] in NESTED and kinds[1] in NESTED else ["mixed", *kinds]


def shape_of(value: Any) -> Shape:
    value = without_numpy(value)
    for cls, shape in SCALARS.items():
        if isinstance(value, cls):
            return shape
    if hasattr(value, "_asdict"):
        return holder("row", {name: shape_of(part) for name, part in value._asdict().items()})
    if isinstance(value, list | tuple):
        shapes = list(map(shape_of, value))
        return holder("list", next((s for s in shapes if kind_of(s) == "foreign"), None) or common(shapes))
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return holder("any", {key: shape_of(part) for key, part in value.items()})
    return [
        "foreign",
        "dict with keys that are not text" if isinstance(value, dict) else type(value).__name__,
    ]


def common(shapes: Iterable[Shape]) -> Shape:
    return reduce(merged, shapes, "null")


def as_held(shape: Shape) -> Shape:
    if kind_of(shape) == "list":
        return ["list", as_held(shape[1])]
    if kind_of(shape) == "row":
        return ["row", {name: as_held(part) for name, part in shape[1].items()}]
    return "float" if shape == "number" else shape


def fits(value: object, shape: Shape) -> bool:
    return bool(as_held(merged(shape, shape_of(value))) == shape)


def annotated_shape(annotation: Any) -> Shape | None:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return annotated_shape(arguments[arguments[0] is NoneType])
    if origin in (list, Sequence, Iterable) and arguments and (item := annotated_shape(arguments[0])):
        return ["list", item]
    return SCALARS.get(annotation) if isinstance(annotation, type) else None


def spelled_out(declared: Any) -> tuple[Any, bool, dict[str, Any]]:
    """An `output_type`'s word, whether it allows null, and the rest of it."""
    spec = declared if isinstance(declared, dict) else {"type": declared}
    words = spec["type"] if isinstance(spec.get("type"), list) else [spec.get("type")]
    word = next((word for word in words if word != "null"), None)
    return str(word), "null" in words or bool(spec.get("nullable")), spec


def declared_shape(declared: Any) -> Shape | None:
    """Nothing if it leaves a part open."""
    word, _, spec = spelled_out(declared)
    if word == "array":
        item = declared_shape(spec.get("items"))
        return item and holder("list", item)
    if word == "object" and isinstance(spec.get("properties"), dict):
        parts = {name: declared_shape(part) for name, part in spec["properties"].items()}
        return holder("row", parts) if all(parts.values()) else None
    return "any" if word == "object" else DECLARED.get(word)


def obeys(value: Any, declared: Any, is_required: bool = True) -> bool:
    """Beam's test of an `output_type` that has a shape."""
    word, is_nullable, spec = spelled_out(declared)
    if value is None:
        return is_nullable or not is_required
    if word == "array":
        return all(obeys(item, spec["items"]) for item in value)
    if word == "object" and "properties" in spec:
        required, parts = spec.get("required", ()), spec["properties"].items()
        return all(
            hasattr(value, name) and obeys(getattr(value, name), part, name in required)
            for name, part in parts
        )
    if word == "object" and "additionalProperties" in spec:
        return all(
            isinstance(key, str) and obeys(part, spec["additionalProperties"]) for key, part in value.items()
        )
    return (
        shape_of(value) == "any" or hasattr(value, "_asdict")
        if word == "object"
        else isinstance(value, CLASSES[word])
    )


def as_plain(value: Any, shape: Shape) -> Any:
    """A value that fits the shape, as JSON can spell it. Raises OverflowError rather than change a number."""
    value = without_numpy(value)
    if value is None:
        return None
    if kind_of(shape) == "row":
        return {name: as_plain(getattr(value, name), part) for name, part in shape[1].items()}
    if kind_of(shape) == "list":
        return [as_plain(item, shape[1]) for item in value]
    if shape == "int" and not -(2**63) <= value < 2**63:
        raise OverflowError("it takes more than 64 bits")
    if shape == "float" and isinstance(value, int) and float(value) != value:
        raise OverflowError("it would be rounded in a field of decimal numbers")
    if shape == "float":
        return float(value) if math.isfinite(value) else str(value)
    if shape != "any":
        return int(value) if shape == "int" else value
    value = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(value, dict):
        return {key: as_plain(part, "any") for key, part in value.items()}
    return [as_plain(item, "any") for item in value] if isinstance(value, list | tuple) else value


as_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def as_cell(value: Any, shape: Shape) -> Any:
    cell = as_plain(value, shape)
    if cell is None:
        return None
    return as_json(cell) if kind_of(shape) in NESTED else float(cell) if shape == "float" else cell
