pipeline:
  type: chain
  transforms:
    - {type: Create, name: In, config: {elements: [{n: 6, d: 3, t: a}, {n: 1, d: 0, t: b}, {n: 2, d: 1}, {n: 3, d: 3, t: c}]}}
    - type: MapToFields
      name: Ratio
      config:
        language: python
        fields: {ratio: n // d, t: {expression: t, output_type: string}}
        error_handling: {output: bad, threshold: 0.5}
    - {type: Filter, name: Large, config: {language: python, keep: 1 // (ratio - 1) > 0, error_handling: {output: bad}}}
  extra_transforms:
    - {type: MapToFields, name: Causes, input: [Ratio.bad], config: {fields: {element: element, msg: msg}}}
    - {type: StripErrorMetadata, name: Again, input: Large.bad}
    - {type: Filter, name: Strict, input: In, config: {language: python, keep: n // d, error_handling: {output: e, threshold: 0.2}}}
    - {type: Filter, name: Lost, input: In, config: {keep: n, error_handling: {output: e}}}
    - {type: Flatten, name: Both, input: [Strict.e, Strict.errors]}
expected:
  Large: |
    {"ratio":2,"t":"a"}
  Causes: |
    {"element":{"n":1,"d":0,"t":"b"},"msg":"ZeroDivisionError('integer division or modulo by zero')"}
    {"element":{"n":2,"d":1,"t":null},"msg":"TypeError(\"None violates schema {'type': 'string'}\")"}
  Again: |
    {"ratio":1,"t":"c"}
  Strict: too-many-errors at pipeline:15:104
problems:
  - unread-errors at pipeline:16:79
  - unknown-input at pipeline:17:53
