pipeline:
  transforms:
    - {type: Create, name: A, config: {elements: [{k: 2}, {k: null}, {k: 1}]}}
    - {type: Create, name: B, config: {elements: [{k: 9, v: [1]}, {k: 1, v: [2, 3]}, {k: null}, {k: 1, v: []}]}}
    - {type: Join, name: Full, input: {a: A, b: B}, config: {type: outer, equalities: k}}
expected:
  Full: |
    {"k":2,"k0":null,"v":null}
    {"k":null,"k0":null,"v":null}
    {"k":1,"k0":1,"v":[2,3]}
    {"k":1,"k0":1,"v":[]}
    {"k":null,"k0":9,"v":[1]}
    {"k":null,"k0":null,"v":null}
