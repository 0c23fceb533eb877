# A tea shop's sales, put together from four files.
# A few customer ids in orders.csv have a stray space or a small letter, or are missing: those find no match.
pipeline:
  transforms:
    - type: ReadFromCsv
      name: Orders
      config:
        path: orders.csv

    - type: ReadFromCsv
      name: Lines
      config:
        path: lines.csv

    - type: ReadFromCsv
      name: Products
      config:
        path: products.csv

    - type: ReadFromCsv
      name: Customers
      config:
        path: customers.csv

    # A left join keeps every order, even one whose customer is unknown.
    - type: Join
      name: Order details
      input:
        orders: Orders
        lines: Lines
        products: Products
        customers: Customers
      config:
        type: left
        equalities:
          - {orders: order_id, lines: order_id}
          - {lines: sku, products: sku}
          - {orders: customer_id, customers: id}
        # A list keeps columns; a map renames them, as new: old.
        fields:
          orders: [order_id, ordered_on, customer_id]
          customers: {customer: name, city: city}
          products: {product: name, category: category, price: price}
          lines: [quantity]

    - type: Filter
      name: Unknown customer
      input: Order details
      config:
        language: python
        keep: customer is None

    - type: WriteToCsv
      name: Save for review
      input: Unknown customer
      config:
        path: out/review.csv

    - type: Combine
      name: Units by category
      input: Order details
      config:
        language: python
        group_by: [category]
        combine:
          units: {value: quantity, fn: sum}

    - type: WriteToJson
      name: Save units
      input: Units by category
      config:
        path: out/units.jsonl

    - type: MapToFields
      name: Sales
      input: Order details
      config:
        language: python
        append: true
        fields:
          total:
            expression: round(price * quantity, 2)
            output_type: number

    - type: WriteToCsv
      name: Save sales
      input: Sales
      config:
        path: out/sales.csv

x-tenon:
  version: 1
  layout:
    Orders: [0, 0]
    Lines: [0, 100]
    Products: [0, 200]
    Customers: [0, 300]
    Order details: [280, 150]
    Sales: [560, 40]
    Save sales: [840, 40]
    Units by category: [560, 150]
    Save units: [840, 150]
    Unknown customer: [560, 260]
    Save for review: [840, 260]
