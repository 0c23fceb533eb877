pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{n: 1, l: [1]}, {n: -1, l: [2]}, {l: [3, null]}]}}
    - type: ValidateWithSchema
      name: Valid
      input: In
      config:
        schema: {type: object, properties: {n: {type: number, minimum: 0}}, required: [n]}
        error_handling: {output: bad}
    - {type: MapToFields, name: Why, input: Valid.bad, config: {fields: {msg: msg}}}
    - {type: AssertEqual, name: Same, input: Valid, config: {elements: [{l: [1], n: 1.0}]}}
    - {type: AssertEqual, name: Fewer, input: Valid, config: {elements: [{l: [1], n: 1}, {l: [1], n: 1}]}}
    - {type: AssertEqual, name: More, input: Valid, config: {elements: []}}
    - {type: Flatten, name: Shaped, input: In, config: {output_schema: {required: [n]}}}
    - {type: Flatten, name: Unfit, input: In, config: {output_schema: {properties: {n: {type: string}}}}}
    - type: MapToFields
      name: Typed
      input: In
      config: {language: python, fields: {l: {expression: l, output_type: {type: array, items: {type: integer}}}}}
expected:
  Why: |
    {"msg":"<ValidationError: '-1 is less than the minimum of 0'>"}
    {"msg":"<ValidationError: \"'n' is a required property\">"}
  Same: |
    {"n":1,"l":[1]}
  Fewer: rows-differ at pipeline:12:73
  More: rows-differ at pipeline:13:72
  Shaped: invalid-row at pipeline:14:72
  Typed: wrong-output-type at pipeline:19:75
problems:
  - wrong-type at pipeline:15:95
