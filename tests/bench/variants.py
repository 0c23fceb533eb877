"""The ways in which a peer may type its inputs. Which is fastest depends on the peer and the workload."""

from tests.bench.workloads import Schema, Type, Workload, is_parquet

Schemas = list[Schema]  # One for each input.


def _typed(workload: Workload, names: set[str], category_names: set[str]) -> Schemas:
    def type_of(name: str, natural: Type) -> Type:
        if name in category_names:
            return Type.CATEGORY
        return natural if name in names else Type.TEXT

    return [
        {name: type_of(name, kind) for name, kind in side.table.schema.items()} for side in workload.inputs
    ]


def typings(workload: Workload) -> dict[str, Schemas]:
    """Those that differ, by name."""
    everything = {name for side in workload.inputs for name in side.table.schema}
    if is_parquet(workload.output):  # Numbers have to stay numbers.
        texts = {name for name, kind in workload.output_schema.items() if kind is Type.TEXT}
        return {
            "typed": _typed(workload, everything, set()),
            "categories": _typed(workload, everything, texts),
        }
    sums = set(workload.sums)
    keys = {name for side in workload.inputs for pair in side.keys.items() for name in pair}
    candidates = {
        "text": _typed(workload, sums, set()),
        "typed keys": _typed(workload, sums | keys, set()),
        "typed": _typed(workload, everything, set()),
        "categories": _typed(workload, everything, set(workload.group_by)),
    }
    distinct: dict[str, Schemas] = {}
    for name, schemas in candidates.items():
        if schemas not in distinct.values():
            distinct[name] = schemas
    return distinct
