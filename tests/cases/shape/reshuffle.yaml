pipeline:
  type: chain
  transforms:
    - {type: Create, config: {elements: [{n: 1}, {n: 1}, {n: null}]}}
    - {type: Reshuffle, name: Same, config: {num_buckets: 2}}
expected:
  Same: |
    {"n":1}
    {"n":1}
    {"n":null}
