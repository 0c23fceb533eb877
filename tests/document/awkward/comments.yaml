# note 1: 订单 😀

pipeline:  # note 2
  transforms:
    # note 3
    - type: ReadFromCsv   # note 4
      name: "订单 😀"
      config:
        path: '数据/orders.csv'  # note 5

    # note 6
    - name: Customers
      # note 7
      type: ReadFromCsv
      config: {path: customers.csv}

    - type: Filter
      name: Big
      input: 订单 😀  # note 8
      config:
        language: python
        keep:
          callable: |  # note 9
            def keep(row):

              return row.total > 10
# note 10
    - type: Join
      name: Enriched
      input:
        o: Big  # note 11
        # note 12
        c: Customers
      config:
        type: {outer: [o]}
        equalities:
          # note 13
          - o: cust  # note 14
            c: id
        fields:
          c: {who: name}
          o: '*'
        # note 15

    - type: WriteToJson
      input: Enriched
      config:
        path: >-
          out.json
# note 16
x-tenon:
  version: 1
  layout:
    Customers: [0, 200]  # note 17
    Big: [280, 0]
options: {streaming: no}
# note 18
