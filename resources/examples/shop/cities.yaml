# What the tutorial builds: the number of orders from each city.
pipeline:
  transforms:
    - type: ReadFromCsv
      name: orders
      config:
        path: orders.csv
    - type: ReadFromCsv
      name: customers
      config:
        path: customers.csv
    - type: MapToFields
      name: orders with key
      input: orders
      config:
        language: python
        append: true
        fields:
          customer_id_key:
            expression: None if customer_id is None else customer_id.strip().lower()
            output_type: {type: string, nullable: true}
    - type: MapToFields
      name: customers with key
      input: customers
      config:
        language: python
        append: true
        fields:
          id_key:
            expression: None if id is None else id.lower()
            output_type: {type: string, nullable: true}
    - type: Join
      name: Joined
      input: {orders: orders with key, customers: customers with key}
      config:
        type: left
        equalities:
          - {orders: customer_id_key, customers: id_key}
        fields:
          orders: [order_id, ordered_on, customer_id, channel]
          customers: [id, name, city]
    - type: Combine
      name: Totals
      input: Joined
      config:
        language: python
        group_by: [city]
        combine:
          orders: {value: channel, fn: count}
    - type: WriteToCsv
      name: Output
      input: Totals
      config:
        path: cities.csv
