"""A workload as the Beam YAML that a user would write: no types, hints or tuning."""

from pathlib import Path

import yaml

from tests.bench.workloads import Input, Table, Workload, is_json, is_parquet

Step = dict[str, object]


def _format(file: Path) -> str:
    return "Parquet" if is_parquet(file) else "Json" if is_json(file) else "Csv"


def _join(workload: Workload) -> Step:
    equalities = [
        {workload.link_of(side): left, side.table.name: right}
        for side in workload.inputs
        for left, right in side.keys.items()
    ]
    fields = {side.table.name: side.fields for side in workload.inputs}
    return {"type": workload.kind, "equalities": equalities, "fields": fields}


def _steps(workload: Workload) -> list[Step]:
    steps: list[Step] = []

    def add(kind: str, name: str, source: str | dict[str, str] | None, config: Step) -> str:
        steps.append(
            {"type": kind, "name": name} | ({"input": source} if source else {}) | {"config": config}
        )
        return name

    def refine(last: str, part: Input | Workload) -> str:
        if part.where:
            last = add("Filter", f"{last}_kept", last, {"language": "python", "keep": part.where})
        if part.computed:
            config = {"language": "python", "append": True, "fields": part.computed}
            last = add("MapToFields", f"{last}_computed", last, config)
        return last

    def read(table: Table) -> str:
        return add(f"ReadFrom{_format(table.file)}", table.name, None, {"path": str(table.file)})

    inputs = {side.table.name: refine(read(side.table), side) for side in workload.inputs}
    last = add("Join", "joined", inputs, _join(workload)) if workload.is_join else next(iter(inputs.values()))
    last = refine(last, workload)
    if workload.explode:
        last = add("Explode", "exploded", last, {"fields": workload.explode})
    if workload.select:
        fields = {name: name for name in workload.select}
        last = add("MapToFields", "selected", last, {"language": "python", "fields": fields})
    if workload.sums:
        sums = {name: {"value": name, "fn": "sum"} for name in workload.sums}
        config: Step = {"language": "python", "group_by": workload.group_by, "combine": sums}
        last = add("Combine", "summed", last, config)
    add(f"WriteTo{_format(workload.output)}", "saved", last, {"path": str(workload.output)})
    return steps


def file_of(workload: Workload) -> Path:
    return Path(f"{workload.name}.yaml")


def write(workload: Workload) -> None:
    text = yaml.safe_dump({"pipeline": {"transforms": _steps(workload)}}, sort_keys=False)
    file_of(workload).write_text(text, encoding="utf-8")
