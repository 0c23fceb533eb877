pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{id: 1, at: 60}, {id: 2, at: soon}, {id: 3, at: [1]}]}}
    - {type: AssignTimestamps, name: Stamped, input: In, config: {timestamp: at, error_handling: {output: bad}}}
    - {type: StripErrorMetadata, name: Unstamped, input: Stamped.bad}
    - type: ValidateWithSchema
      name: Valid
      input: In
      config: {schema: {type: object, properties: {at: {type: string}}}, error_handling: {output: bad}}
    - {type: MapToFields, name: Invalid, input: Valid.bad, config: {fields: {at: element.at}}}
expected:
  Stamped: |
    {"id":1,"at":60}
  Unstamped: |
    {"id":2,"at":"soon"}
    {"id":3,"at":[1]}
  Valid: |
    {"id":2,"at":"soon"}
  Invalid: |
    {"at":60}
    {"at":[1]}
problems:
  - mixed-types at pipeline:3:81
