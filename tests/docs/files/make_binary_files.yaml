pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: WriteToExcel, input: Orders, config: {path: orders.xlsx, sheet: March}}
    - {type: WriteToParquet, input: Orders, config: {path: sales/part-0.parquet}}
    - {type: WriteToParquet, input: Orders, config: {path: samples/orders.parquet}}
    - {type: WriteToCsv, input: Orders, config: {path: a.csv}}
