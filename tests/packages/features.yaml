# One use of each part that the program loads only when it is needed, on the shop example's files.
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Products, config: {path: products.csv}}
    - type: MapToFields
      name: Changed
      input: Products
      config:
        language: python
        fields:
          sku: sku
          digits: re.sub(r'\D', '', sku)
          backwards:
            callable: |
              def backwards(row) -> str:
                  return "".join(reversed(row.name))
    - {type: WriteToParquet, input: Changed, config: {path: out/products.parquet}}
    - {type: WriteToExcel, input: Products, config: {path: out/products.xlsx}}
