pipeline:
  type: chain
  source: {type: Create, config: {elements: [1, 2, 3]}}
  transforms:
    - type: chain
      name: Odd squares
      transforms:
        - {type: Filter, config: {language: python, keep: element % 2}}
        - {type: MapToFields, config: {language: python, fields: {square: element * element}}}
  sink: {type: LogForTesting, name: Out}
expected:
  Out: |
    {"square":1}
    {"square":9}
