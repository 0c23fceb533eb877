tenon_layer(ops
  SOURCES accumulators.cpp aggregate.cpp attempt.cpp collect.cpp computation.cpp explode.cpp filter.cpp
          group_codes.cpp group_numbers.cpp group_totals.cpp join_build.cpp join_keys.cpp join_probe.cpp join_watch.cpp
          json_parts.cpp kept_rows.cpp key_index.cpp keys.cpp project.cpp row_functions.cpp sessions.cpp windows.cpp
  PUBLIC tenon_exec tenon_expr
  PRIVATE PkgConfig::xxhash simdjson::simdjson)
