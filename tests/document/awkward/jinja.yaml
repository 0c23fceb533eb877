{% set folder = "data" %}
pipeline:
  transforms:
    - type: ReadFromCsv  # note 1
      name: A
      config: &source
        path: {{ folder }}/{{ name | default("a: b") }}.csv
        rows: {{ count }}
    {# note 2 #}
    - type: ReadFromCsv
      name: B
      config: *source
    - type: Join
      name: J
      input: {a: A, b: B}
      config: {equalities: "{{ key }}"}
{% if log %}
    - type: LogForTesting
      name: Log
      input: J
{% endif %}
