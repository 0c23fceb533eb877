# Joins two text files of key,value lines. The file has no layout, so the editor arranges the steps.
pipeline:
  transforms:
    - type: ReadFromText
      name: Left lines
      config:
        path: left.txt

    - type: MapToFields
      name: Left pairs
      input: Left lines
      config:
        language: python
        fields:
          k:
            expression: line.split(',')[0]
            output_type: string
          left_value:
            expression: line.split(',')[1]
            output_type: string

    - type: ReadFromText
      name: Right lines
      config:
        path: right.txt

    - type: MapToFields
      name: Right pairs
      input: Right lines
      config:
        language: python
        fields:
          k:
            expression: line.split(',')[0]
            output_type: string
          right_value:
            expression: line.split(',')[1]
            output_type: string

    # Beam runs a Join as SQL, so its aliases and keys avoid words such as left, right and value.
    - type: Join
      name: Matches
      input:
        a: Left pairs
        b: Right pairs
      config:
        equalities: k
        fields:
          a: [k, left_value]
          b: [right_value]

    # WriteToText takes exactly one field.
    - type: MapToFields
      name: Format
      input: Matches
      config:
        language: python
        fields:
          line:
            expression: "'key:' + k + ' value:KV{' + left_value + ', ' + right_value + '}'"
            output_type: string

    - type: WriteToText
      name: Save matches
      input: Format
      config:
        path: out/matches.txt

# Options go to Beam's runner. Streaming changes nothing when the inputs are files.
options:
  streaming: true
