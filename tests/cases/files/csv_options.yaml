files:
  in.csv: "a,b\nx:y\n1,5:2\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv, delimiter: ':', skiprows: 1}}
expected:
  In: |
    {"x":"1,5","y":2}
