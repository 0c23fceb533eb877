pipeline:
 type: chain  # note 1
 source:
   type: ReadFromText  # note 2
   config:
    path: in.txt
 transforms:
  # note 3
  - type: MapToFields
    config:
       error_handling: {output: bad}
       fields:
             a: "line.split(',')
                 [0]"
  - type: Filter  # note 4
  - type: Filter
 extra_transforms:
      # note 5
      - type: WriteToJson  # note 6
        input: MapToFields.bad
        config:
          callable: |
            lambda row: row
