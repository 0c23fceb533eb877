"""Jinja variables and YAML providers, which Export fills in."""

from collections.abc import Iterator

from tests.beam.case import Case, pipeline_of, saved, step

ROWS = "id,shop,total\n1,7,5\n2,7,20\n3,,30\n"

VARIABLES = r"""pipeline:
  type: chain
  transforms:
    - {type: ReadFromCsv, config: {path: rows.csv}}
    - type: MapToFields
      config:
        language: python
        fields:
          gross: total * {{ factor }}  # {{ note }}
          note: '"{{ note }}"'
    - {type: WriteToJson, config: {path: out/rows.jsonl}}
x-tenon:
  variables: {factor: 1.5, note: "\x7b{ factor }} \x7b# stays"}
"""

PROVIDERS = """- type: yaml
  transforms:
    Over:
      config_schema: {properties: {least: {type: number}}}
      body: {type: Filter, config: {language: python, keep: "total > {{least}}"}}
    Shops:
      config_schema: {properties: {city: {type: string}}}
      requires_inputs: false
      body: |
        type: Create
        config: {elements: [{shop: 7, city: {{ city }} }, {shop: null, city: Nowhere}]}
    Totals:
      body:
        type: chain
        transforms:
          - {type: Over, config: {least: 1}}
          - {type: Combine, config: {group_by: shop, combine: {total: sum}}}
    Locate:
      body:
        type: composite
        transforms:
          - type: Join
            input: {o: rows, s: shops}
            config: {type: left, equalities: shop, fields: {s: [city]}}
        output: Join
"""

# libyaml reads all of this, and Beam's YAML none.
LENIENT = """\ufeff# Has no {{ variable }}.
pipeline:
  transforms:
    - {type:\tWriteToJson, input: Rows, config: {path: out/rows.jsonl}}\t# A comment.
    - type: Create
      name: Rows\t
      config:
        elements:
          - {text: why?}
          - text: two\twords
          - text: |
              the last line
"""


def cases() -> Iterator[Case]:
    yield Case("variables", VARIABLES, {"rows.csv": ROWS})
    yield Case("lenient YAML", LENIENT)
    uses = pipeline_of(
        step("ReadFromCsv", "Rows", path="rows.csv"),
        step("Over", "Big", "Rows", least=10.5),
        step("Totals", "Sums", "Rows"),
        step("Shops", "Few", city="Oslo"),
        step("Locate", "Located", {"rows": "Sums", "shops": "Few"}),
        *(saved(name) for name in ("Big", "Sums", "Located")),
    )
    included = uses + "providers: [{include: lib/steps.yaml}]\n"
    yield Case("included providers", included, {"rows.csv": ROWS, "lib/steps.yaml": PROVIDERS})
    inline = PROVIDERS.replace("{{least}}", r"\x7b{least}}").replace("{{ city }}", "Oslo")
    yield Case("inline providers", uses + "providers:\n" + inline, {"rows.csv": ROWS})
