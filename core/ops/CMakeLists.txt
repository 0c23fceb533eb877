tenon_layer(ops
  SOURCES accumulators.cpp aggregate.cpp collect.cpp computation.cpp filter.cpp group_codes.cpp group_numbers.cpp
          join_build.cpp join_keys.cpp
          join_probe.cpp join_watch.cpp key_index.cpp keys.cpp project.cpp
  PUBLIC tenon_exec tenon_expr
  PRIVATE PkgConfig::xxhash)
