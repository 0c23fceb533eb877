files:
  a.csv: "a,b,c\n1,x,2.5\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Rows, config: {path: a.csv, columns: [c, a]}}
expected:
  Rows: |
    {"c":2.5,"a":1}
