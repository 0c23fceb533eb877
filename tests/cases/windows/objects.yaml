pipeline:
  transforms:
    - {type: Create, name: In, config: {elements: [{s: 1.5}, {s: 70.0}]}}
    - {type: ExtractWindowingInfo, name: Facts, input: In, config: {fields: [timestamp, window_end, window_object, pane_info]}}
    - {type: Combine, name: Endless, input: Facts, config: {group_by: [timestamp, window_end, window_object], combine: {s: sum}}}
    - {type: AssignTimestamps, name: Timed, input: In, config: {timestamp: s}}
    - {type: ExtractWindowingInfo, name: Times, input: Timed, windowing: {type: fixed, size: 1m}, config: {fields: [timestamp, window_object]}}
    - {type: MapToFields, name: Renamed, input: Times, config: {fields: {at: timestamp, w: window_object}}}
    - {type: AssignTimestamps, name: Again, input: Renamed, config: {timestamp: at}}
    - {type: Combine, name: Last, input: Again, config: {group_by: w, combine: {at: max}}}
    - {type: MapToFields, name: Typed, input: Times, config: {fields: {at: {expression: timestamp, output_type: string}}}}
    - {type: MapToFields, name: Pane, input: Facts, config: {fields: {p: pane_info}}}
    - {type: MapToFields, name: Close, input: In, config: {fields: {s: s // 70 / 2}}}
    - {type: AssignTimestamps, name: CloseTimed, input: Close, config: {timestamp: s}}
    - {type: ExtractWindowingInfo, name: CloseTimes, input: CloseTimed, config: {fields: {at: timestamp}}}
    - {type: Combine, name: Latest, input: CloseTimes, config: {group_by: [], combine: {at: max}}}
expected:
  Latest: |
    {"at":"1970-01-01T00:00:00.5Z"}
  Endless: |
    {"timestamp":null,"window_end":null,"window_object":"GlobalWindow","s":71.5}
  Pane: |
    {"p":{"is_first":true,"is_last":true,"timing":"UNKNOWN","index":0,"nonspeculative_index":0}}
    {"p":{"is_first":true,"is_last":true,"timing":"UNKNOWN","index":0,"nonspeculative_index":0}}
  Last: |
    {"w":"[0.0, 60.0)","at":"1970-01-01T00:00:01.5Z"}
    {"w":"[60.0, 120.0)","at":"1970-01-01T00:01:10Z"}
problems:
  - wrong-type at pipeline:11:113
