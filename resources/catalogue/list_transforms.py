"""Rewrites transforms.yaml with the names and options of the installed Beam's transforms.

Run it with a Python that has Beam. It starts no Java and uses no network, so of a transform that only Java
provides it learns the options' names and no more.
"""

import inspect
import json
import types
import typing
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apache_beam
from apache_beam.transforms.sql import SqlTransformSchema
from apache_beam.yaml import yaml_provider

KINDS: dict[object, str] = {str: "text", bool: "flag", int: "number", float: "number"}


@dataclass
class Option:
    kind: str | None = None
    required: bool = False
    default: str | bool | int | float | None = None
    alias: str | None = None  # Its name in the transform behind a renaming, which Beam takes too.


Options = dict[str, Option]


def kind_of(annotation: object) -> str | None:
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    members = set(typing.get_args(annotation)) - {types.NoneType} if is_union else {annotation}
    return KINDS.get(members.pop()) if len(members) == 1 else None


def options_of_function(function: Callable[..., Any]) -> Options:
    return {
        name: Option(
            kind=kind_of(parameter.annotation),
            required=parameter.default is parameter.empty,
            default=parameter.default if type(parameter.default) in KINDS else None,
        )
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def options_of(provider: yaml_provider.Provider, name: str) -> Options | None:
    """None if only a Java service could tell."""
    if isinstance(provider, yaml_provider.InlineProvider):
        return options_of_function(provider._transform_factories[name])
    if isinstance(provider, yaml_provider.RenamingProvider):
        return {key: Option(alias=None if key == to else to) for key, to in provider._mappings[name].items()}
    if name == "Sql":
        hints = typing.get_type_hints(SqlTransformSchema)
        return {key: Option(kind_of(hint), required=hint is str) for key, hint in hints.items()}
    return None


def merged(offers: list[Options]) -> Options:
    """Beam may pick any provider, so an option is required only if all of them say so."""
    options: Options = {}
    for offer in offers:
        for key, offered in offer.items():
            option = options.setdefault(key, Option())
            option.kind = option.kind or offered.kind
            option.alias = option.alias or offered.alias
            option.default = offered.default if option.default is None else option.default
            option.required = all(key in each and each[key].required for each in offers)
    return options


def catalogue() -> dict[str, Options]:
    offers: dict[str, list[Options]] = {}
    for name, providers in sorted(yaml_provider.standard_providers().items()):
        found = (options_of(provider, name) for provider in providers)
        without_language = name.partition("-")[0]
        offers.setdefault(without_language, []).extend(each for each in found if each is not None)
    return {name: merged(each) for name, each in offers.items()}


def lines() -> Iterator[str]:
    yield f"# Written by {Path(__file__).name} from Beam {apache_beam.__version__}. Do not edit."
    for name, options in catalogue().items():
        yield f"{name}:" if options else f"{name}: {{}}"
        for key, option in options.items():
            facts = {fact: value for fact, value in vars(option).items() if value is not None}
            if not option.required:
                del facts["required"]
            yield f"  {key}: {{{', '.join(f'{fact}: {json.dumps(value)}' for fact, value in facts.items())}}}"


if __name__ == "__main__":
    Path(__file__).with_name("transforms.yaml").write_text("\n".join(lines()) + "\n", encoding="utf-8")
