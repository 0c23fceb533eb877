files:
  big.csv: "id\n9007199254740993\n"
  titled.csv: "Prices in May\n\nid,note\n1.5,x\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Big, config: {path: big.csv}}
    - {type: ReadFromCsv, name: Titled, config: {path: titled.csv}}
    - {type: Flatten, name: Rounded, input: [Big, Titled]}
    - {type: Filter, name: Never, input: Big, config: {keep: "id == '5'"}}
    - {type: Filter, name: Nowhere, input: Titled, config: {keep: 'note in (1, 2)'}}
    - {type: WriteToCsv, name: Format, input: Big, config: {path: out.parquet}}
    - {type: WriteToCsv, name: Itself, input: Big, config: {path: pipeline.yaml}}
    - {type: WriteToCsv, name: Folder, input: Big, config: {path: new/}}
expected:
  Rounded: inexact-number at big.csv:2:1
problems:
  - title-lines at titled.csv:3:1
  - never-equal at pipeline:9:66
  - never-equal at pipeline:10:73
  - bad-output-name at pipeline:11:67
  - bad-output-name at pipeline:12:67
  - bad-output-name at pipeline:13:67
