files:
  a.csv: "id,zip,price\n1,5000,2\n"
  b.csv: "zip,price,id,note\n0420,1.50,2,new\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: A, config: {path: a.csv}}
    - {type: ReadFromCsv, name: B, config: {path: b.csv}}
    - {type: Flatten, name: Both, input: [A, B]}
    - {type: Filter, name: List input, input: [B, A], config: {keep: price > 1.75}}
    - {type: Join, name: Held, input: {a: A, b: Both}, config: {type: right, equalities: id, fields: {a: []}}}
expected:
  Both: |
    {"id":1,"zip":"5000","price":2,"note":null}
    {"id":2,"zip":"0420","price":1.50,"note":"new"}
  List input: |
    {"zip":"5000","price":2,"id":1,"note":null}
  Held: |
    {"id":1,"zip":"5000","price":2,"note":null}
    {"id":2,"zip":"0420","price":1.50,"note":"new"}
