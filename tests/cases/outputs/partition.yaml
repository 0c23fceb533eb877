pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{id: 1, k: a}, {id: 2, k: b}, {id: 3, k: z}, {id: 4}, {id: 5, k: a}]}}
    - {type: Partition, name: Open, input: In, config: {by: k, outputs: [a, b], unknown_output: rest}}
    - {type: Partition, name: Closed, input: In, config: {by: k, outputs: [a, b]}}
    - {type: Join, name: Pairs, input: {x: Open.a, y: Open.a}, config: {equalities: k, fields: {x: [id], y: {other: id}}}}
    - {type: Flatten, name: Unsure, input: Open}
expected:
  Open.b: |
    {"id":2,"k":"b"}
  Open.rest: |
    {"id":3,"k":"z"}
    {"id":4,"k":null}
  Closed.a: unknown-output at pipeline:5:63
  Pairs: |
    {"id":1,"other":1}
    {"id":1,"other":5}
    {"id":5,"other":1}
    {"id":5,"other":5}
problems:
  - unknown-input at pipeline:7:44
