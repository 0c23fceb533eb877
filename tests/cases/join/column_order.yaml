pipeline:
  transforms:
    - {type: Create, name: A, config: {elements: [{a: 1}]}}
    - {type: Create, name: B, config: {elements: [{b: 1}]}}
    - {type: Create, name: C, config: {elements: [{c: 1}]}}
    - type: Join
      name: Join order
      input: &inputs {x: A, y: B, z: C}
      config: {equalities: &links [{x: a, z: c}, {z: c, y: b}]}
    - {type: Join, name: Written then input order, input: *inputs, config: {equalities: *links, fields: {z: {first: c}}}}
    - {type: Join, name: None of one, input: *inputs, config: {equalities: *links, fields: {x: []}}}
expected:
  Join order: |
    {"a":1,"c":1,"b":1}
  Written then input order: |
    {"first":1,"a":1,"b":1}
  None of one: |
    {"b":1,"c":1}
