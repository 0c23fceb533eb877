pipeline:
  transforms:
    - type: Create
      name: In
      config:
        elements:
          - {k: a, n: 2, x: 0.5, t: z}
          - {k: b, n: 7, x: 1.5, t: 'q"'}
          - {k: a, n: 9, x: -1.0, t: é}
          - {k: a, n: 9, x: 2.5, t: Z}
          - {k: a, n: 4, x: 0.25, t: m, gap: 1}
    - type: Combine
      name: Best
      input: In
      config:
        group_by: k
        combine:
          n: {value: n, fn: {type: &top apache_beam.transforms.combiners.TopCombineFn, config: {n: 3}}}
          x: {value: x * 2, fn: {type: *top, config: {n: 2, reverse: true}}}
          t: {value: t, fn: {type: *top, config: {n: 2}}}
    - {type: Combine, name: Gaps, input: In, config: {group_by: k, combine: {gap: {fn: {type: *top, config: {n: 1}}}}}}
expected:
  Best: |
    {"k":"a","n":[9,9,4],"x":[-2.0,0.5],"t":["é","z"]}
    {"k":"b","n":[7],"x":[3.0],"t":["q\""]}
  Gaps: null-value at pipeline:21:78
