pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1]}}
    - {type: Combine, name: Total, input: In, config: {group_by: [], combine: {element: sum}}}
expected:
  Total: |
    {"element":1.0}
