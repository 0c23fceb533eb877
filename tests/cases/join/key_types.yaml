files:
  ints.csv: "i\n0\n2\n4\n9007199254740993\n"
  doubles.csv: "d\n-0.0\n2.0\n4.5\n9007199254740992.0\n"
  texts.csv: "t\n2\nx\n4.5\n0E8\n"
  zeros.csv: "t\nx\n004\n"
pipeline:
  transforms:
    - {type: ReadFromCsv, name: Ints, config: {path: ints.csv}}
    - {type: ReadFromCsv, name: Doubles, config: {path: doubles.csv}}
    - {type: ReadFromCsv, name: Texts, config: {path: texts.csv}}
    - {type: ReadFromCsv, name: Zeros, config: {path: zeros.csv}}
    - {type: Create, name: Flags, config: {elements: [{f: true}]}}
    - {type: Create, name: NaNs, config: {elements: [{d: .nan}]}}
    - {type: Join, name: Exact, input: {a: Ints, b: Doubles}, config: {equalities: [{a: i, b: d}]}}
    - {type: Join, name: As text, input: {a: Texts, b: Doubles}, config: {equalities: [{a: t, b: d}]}}
    - {type: Join, name: Ambiguous, input: {a: Ints, b: Zeros}, config: {equalities: [{a: i, b: t}]}}
    - {type: Join, name: Not a number, input: {a: NaNs, b: NaNs}, config: {equalities: d}}
    - {type: Join, name: Boolean, input: {a: Ints, b: Flags}, config: {equalities: [{a: i, b: f}]}}
expected:
  Exact: |
    {"i":0,"d":-0.0}
    {"i":2,"d":2.0}
  As text: |
    {"t":"2","d":2.0}
    {"t":"4.5","d":4.5}
  Ambiguous: ambiguous-key at zeros.csv:3:1
  Not a number: ""
problems:
  - key-types at pipeline:18:95
