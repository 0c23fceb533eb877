pipeline:
  transforms:
    - {type: Create, name: A}
    - {type: Create, name: B}
    # note 1
    - type: chain
      name: Clean
      input: A  # note 2
      transforms:
        - {type: Filter, name: First}
        # note 3
        - {type: Filter, name: Second}
    - type: Join
      name: J
      input: {a: Clean, b: B}
      config: {equalities: [{a: x, b: y}]}
  sink: {type: WriteToCsv, input: J}
