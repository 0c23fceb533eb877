files:
  a.csv: "id,name\n1,Elm\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: A, config: {path: a.csv}}
    - {type: ReadFromCsv, name: Missing, config: {path: b.csv}}
    - {type: Filter, name: Waits, input: Missing, config: {kep: x}}
    - {type: Filter, name: No input, config: {keep: x}}
    - {type: Join, name: Alias, input: {a: A, b: A}, config: {equalities: [{a: id, c: id}]}}
    - {type: Join, name: Field, input: {a: A, b: A}, config: {equalities: [{a: id, b: idd}]}}
    - {type: Join, name: Apart, input: {a: A, b: A, c: A}, config: {equalities: [{a: id, b: id}]}}
    - {type: Join, name: Twice, input: {a: A, b: A}, config: {equalities: id, fields: {a: [id], b: [id]}}}
    - {type: MapToFields, name: Clash, input: A, config: {append: true, fields: {id: id}}}
    - {type: MapToFields, name: Type, input: A, config: {fields: {n: {expression: name, output_type: integer}}}}
    - {type: Combine, name: Sum, input: A, config: {group_by: [], combine: {name: sum}}}
    - {type: WriteToText, name: Wide, input: A, config: {path: out.txt}}
    - {type: WriteToCsv, name: Over, input: A, config: {path: ./a.csv}}
    - {type: Flatten, name: Loop, input: [A, Loop]}
expected:
  A: |
    {"id":1,"name":"Elm"}
problems:
  - missing-file at pipeline:6:57
  - unknown-option at pipeline:7:60
  - missing-input at pipeline:8:14
  - unknown-alias at pipeline:9:84
  - unknown-field at pipeline:10:87
  - unconnected-input at pipeline:11:53
  - duplicate-field at pipeline:12:101
  - duplicate-field at pipeline:13:82
  - wrong-output-type at pipeline:14:102
  - wrong-type at pipeline:15:77
  - not-one-field at pipeline:16:14
  - path-clash at pipeline:17:63
  - cycle at pipeline:18:46
