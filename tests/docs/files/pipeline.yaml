pipeline:
  transforms:
    - {type: ReadFromCsv, name: Orders, config: {path: orders.csv}}
    - {type: ReadFromCsv, name: Customers, config: {path: customers.csv}}
    - type: Join
      name: Enriched
      input: {orders: Orders, customers: Customers, lines: Orders}
      config:
        type: left
        equalities: [{orders: cust, customers: id}, {orders: id, lines: id}]
        fields: {orders: [id, qty], customers: [name], lines: []}
    - {type: WriteToCsv, input: Enriched, config: {path: enriched.csv}}
