pipeline:
  transforms:
    - type: Create
      name: In
      config:
        elements:
          - {k: a, t: '1970-01-01T00:00:05Z', v: 1}
          - {k: a, t: '1970-01-01 01:00:12+01:00', v: 2}
          - {k: b, t: '1970-01-01T00:00:14.5', v: 4}
          - {k: a, t: '1970-01-01T00:00:22', v: 8}
    - {type: AssignTimestamps, name: Timed, input: In, config: {timestamp: t}}
    - {type: Combine, name: Fixed, input: Timed, windowing: {type: fixed, size: 20s, offset: 10}, config: {group_by: k, combine: {v: sum}}}
    - {type: ExtractWindowingInfo, name: Starts, input: Fixed, config: {fields: {from: window_start}}}
    - {type: WindowInto, name: Slid, input: Timed, windowing: {type: sliding, size: 20s, period: 10s}}
    - {type: Combine, name: Sliding, input: Slid, config: {group_by: [], combine: {v: sum}}}
    - {type: Combine, name: Visits, input: Timed, windowing: {type: sessions, gap: 10s}, config: {group_by: k, combine: {v: sum}}}
    - {type: ExtractWindowingInfo, name: Sessions, input: Visits, config: {fields: [window_string]}}
    - {type: Filter, name: Last, input: Timed, config: {keep: v == 8}}
    - type: Join
      name: Met
      input: {all: Timed, last: Last}
      windowing: {type: fixed, size: 20s, offset: 10}
      config: {type: left, equalities: k, fields: {all: [v], last: {w: v}}}
    - {type: Flatten, name: Mixed, input: [Timed, Slid]}
    - {type: AssignTimestamps, name: Bad, input: In, config: {timestamp: k}}
expected:
  Starts: |
    {"k":"a","v":1,"from":"1969-12-31T23:59:50Z"}
    {"k":"a","v":10,"from":"1970-01-01T00:00:10Z"}
    {"k":"b","v":4,"from":"1970-01-01T00:00:10Z"}
  Sliding: |
    {"v":7}
    {"v":1}
    {"v":14}
    {"v":8}
  Sessions: |
    {"k":"a","v":3,"window_string":"[5.0, 22.0)"}
    {"k":"b","v":4,"window_string":"[14.5, 24.5)"}
    {"k":"a","v":8,"window_string":"[22.0, 32.0)"}
  Met: |
    {"v":1,"w":null}
    {"v":2,"w":8}
    {"v":4,"w":null}
    {"v":8,"w":8}
  Bad: bad-timestamp at pipeline:25:74
problems:
  - unlike-windows at pipeline:24:51
