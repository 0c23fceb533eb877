files:
  in.csv: "Unit price,qty,note\n1.50,2,a\n\n3,,b\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: In, config: {path: in.csv}}
    - {type: MapToFields, name: Chosen, input: In, config: {fields: {price: Unit price, one: 1}}}
    - type: MapToFields
      name: Redefined
      input: In
      config:
        append: true
        drop: [qty]
        fields: {qty: {expression: None if qty is None else qty * 2, output_type: {type: integer, nullable: true}}}
    - {type: MapToFields, name: Null sum, input: In, config: {fields: {total: '`Unit price` * qty'}}}
    - {type: MapToFields, name: Not nullable, input: In, config: {fields: {q: {expression: qty, output_type: integer}}}}
expected:
  Chosen: |
    {"price":1.50,"one":1}
    {"price":3,"one":1}
  Redefined: |
    {"Unit price":1.50,"note":"a","qty":4}
    {"Unit price":3,"note":"b","qty":null}
  Null sum: null-operand at in.csv:4:1
  Not nullable: unexpected-null at in.csv:4:1
