pipeline:
  transforms:
    - {type: Create, name: A, config: {elements: [{a: 1}]}}
    - {type: Create, name: B, config: {elements: [{b: 2}]}}
    - {type: Join, name: Left, input: {x: A, y: B}, config: {type: left, equalities: [{y: b, x: a}]}}
    - {type: Join, name: Either way, input: {x: A, y: B}, config: {type: {outer: [x]}, equalities: [{y: b, x: a}]}}
    - {type: Join, name: Full, input: {x: A, y: B}, config: {type: outer, equalities: [{y: b, x: a}]}}
expected:
  Left: |
    {"a":1,"b":null}
problems:
  - join-order at pipeline:5:91
