pipeline:
  transforms:
    - type: Create
      name: In
      config:
        elements:
          - {id: 1, a: ['x,"]', y], b: [{n: 1}, {n: 2}, {n: 3}], c: [1.5]}
          - {id: 2, a: [], b: [{n: 4}]}
    - {type: Explode, name: One, input: In, config: {fields: a}}
    - {type: MapToFields, name: Lists, input: In, config: {fields: {a: a, b: b}}}
    - {type: Explode, name: Zip, input: Lists, config: {fields: [a, b], cross_product: false}}
    - {type: Explode, name: Cross, input: Lists, config: {fields: [a, b], cross_product: true}}
    - {type: Explode, name: Of null, input: In, config: {fields: c}}
    - {type: Combine, name: Back, input: One, config: {group_by: id, combine: {a: group, c: concat}}}
    - {type: Explode, name: Unsure, input: In, config: {fields: [a, id]}}
expected:
  Zip: |
    {"a":"x,\"]","b":{"n":1}}
    {"a":"y","b":{"n":2}}
    {"a":null,"b":{"n":3}}
    {"a":null,"b":{"n":4}}
  Cross: |
    {"a":"x,\"]","b":{"n":1}}
    {"a":"x,\"]","b":{"n":2}}
    {"a":"x,\"]","b":{"n":3}}
    {"a":"y","b":{"n":1}}
    {"a":"y","b":{"n":2}}
    {"a":"y","b":{"n":3}}
  Of null: no-list at pipeline:13:66
  Back: |
    {"id":1,"a":["x,\"]","y"],"c":[1.5,1.5]}
problems:
  - missing-option at pipeline:15:65
  - wrong-type at pipeline:15:69
