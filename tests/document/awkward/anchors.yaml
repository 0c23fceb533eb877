---
defaults: &csv
  delimiter: ";"  # note 1
  path: a.csv
pipeline:
    transforms:
    -   &read
        type: ReadFromCsv
        name: &first A
        config: *csv  # note 2
    -   <<: *read  # note 3
        name: B
    -   name: C
        # note 4
        <<: [*read, {resource_hints: {min_ram: 1GB}}]
        config:
            <<: *csv
            path: c.csv
    -   &join
        type: Join
        name: J
        input: &both {a: *first, b: B}
        config: &keys
            equalities: &on [{a: id, b: id}]
            type: left
    -
        type: Join
        name: K
        input:
            <<: *both
            c: C
        config: {<<: *keys, fields: {a: [id], c: []}}
    -   {<<: *join, name: L}  # note 5
    -   type: Flatten
        name: All
        input:
        - J  # note 6
        # note 7
        - K
tests:
- {name: Joins, expected_outputs: [{name: J, elements: []}]}
