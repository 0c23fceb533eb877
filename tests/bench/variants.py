"""The ways in which a peer may type its inputs. Which is fastest depends on the peer and the workload."""

from pathlib import Path

from tests.bench.workloads import Input, Kind, Schema, Type, Workload, is_json, is_parquet

Schemas = list[Schema]  # One for each input.


def _typed(workload: Workload, names: set[str], category_names: set[str]) -> Schemas:
    def type_of(name: str, natural: Kind) -> Kind:
        if name in category_names:
            return Type.CATEGORY
        return natural if name in names else Type.TEXT

    return [
        {name: type_of(name, kind) for name, kind in side.table.schema.items()} for side in workload.inputs
    ]


def _has_types(file: Path) -> bool:
    return is_json(file) or is_parquet(file)


def _computed_with(workload: Workload) -> set[str]:
    parts: list[Input | Workload] = [*workload.inputs, workload]
    texts = [text for part in parts for text in [part.where or "", *part.computed.values()]]
    words = {*workload.sums, *" ".join(texts).split()}
    return words | {old for side in workload.inputs for new, old in side.fields.items() if new in words}


def typings(workload: Workload) -> dict[str, Schemas]:
    """Those that differ, by name, with the likeliest winner first."""
    everything = {name for side in workload.inputs for name in side.table.schema}
    texts = {name for name, kind in workload.output_schema.items() if kind is Type.TEXT}
    if is_parquet(workload.output):  # Numbers have to stay numbers.
        return {
            "typed": _typed(workload, everything, set()),
            "categories": _typed(workload, everything, texts),
        }
    if any(map(_has_types, [workload.output, *(side.table.file for side in workload.inputs)])):
        return {"typed": _typed(workload, everything, set())}
    needed = _computed_with(workload)
    keys = {name for side in workload.inputs for pair in side.keys.items() for name in pair}
    candidates = {
        "typed keys": _typed(workload, needed | keys, set()),
        "text": _typed(workload, needed, set()),
        "typed": _typed(workload, everything, set()),
        "categories": _typed(workload, everything, set(workload.group_by) & texts),
    }
    distinct: dict[str, Schemas] = {}
    for name, schemas in candidates.items():
        if schemas not in distinct.values():
            distinct[name] = schemas
    return distinct
