pipeline:
  transforms:
    - {type: Create, name: A, config: {elements: [{id: 1}]}}
    - {type: Create, name: B, config: {elements: [{id: 1, id0: b, ID: c}]}}
    - {type: Join, name: Later columns have no say, input: {a: A, b: B}, config: {equalities: id}}
    - {type: Join, name: Taken suffix is skipped, input: {b: B, a: A}, config: {equalities: id}}
    - {type: Join, name: Written name yields, input: {a: A, b: B}, config: {equalities: id, fields: {a: '*', b: {id: id0}}}}
expected:
  Later columns have no say: |
    {"id":1,"id0":1,"id00":"b","ID":"c"}
  Taken suffix is skipped: |
    {"id":1,"id0":"b","ID":"c","id1":1}
  Written name yields: |
    {"id":1,"id0":"b"}
