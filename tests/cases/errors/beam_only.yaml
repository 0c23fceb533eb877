pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [1]}}
    - {type: ReadFromKafka, name: Topic, config: {topic: t}}
    - {type: Filter, name: After, input: Topic, config: {keep: x}}
    - {type: Filter, name: Code, input: In, config: {language: python, keep: {callable: 'def f(row): return 1'}}}
    - {type: ExtractWindowingInfo, input: By, config: {fields: [pane_info]}}
    - {type: WriteToCsv, name: Remote, input: In, config: {path: 'gs://bucket/out.csv'}}
    - {type: Combine, name: By, input: In, config: {group_by: element, combine: {}}}
expected:
  In: |
    {"element":1}
  After: beam-only at pipeline:4:14
problems:
  - beam-only at pipeline:4:14
  - untrusted-code at pipeline:6:89
  - beam-only at pipeline:7:65
  - beam-only at pipeline:8:66
