pipeline:
  transforms:
    - type: Create
      name: In
      config:
        elements: [{g: a, v: 1, t: x}, {g: null, v: null}, {g: a, v: 4, t: b}, {g: a, v: null}]
    - type: Combine
      name: Totals
      input: In
      config:
        group_by: g
        combine:
          v: sum
          rows: {value: v, fn: count}
          mean: {value: v, fn: {type: mean}}
          least: {value: t, fn: min}
          any: {value: v == 4, fn: any}
          all: {value: v == 4, fn: all}
    - {type: Filter, name: Nothing, input: In, config: {keep: false}}
    - {type: Combine, name: Of nothing, input: Nothing, config: {group_by: [], combine: {v: sum}}}
    - {type: Create, name: Large, config: {elements: [9223372036854775807, 1]}}
    - {type: Combine, name: Too large, input: Large, config: {group_by: [], combine: {element: sum}}}
expected:
  Totals: |
    {"g":"a","v":5,"rows":3,"mean":2.5,"least":"b","any":true,"all":false}
    {"g":null,"v":0,"rows":1,"mean":null,"least":null,"any":false,"all":false}
  Of nothing: ""
  Too large: overflow at pipeline:22:87
