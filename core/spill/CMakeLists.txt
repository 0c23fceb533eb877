tenon_layer(spill
  SOURCES key_partitions.cpp memory_budget.cpp packed_rows.cpp partitioned_combine.cpp partitioned_join.cpp
          spill_source.cpp spill_space.cpp spilled_rows.cpp
  PUBLIC tenon_ops)
# GCC gives these for its own std::generator, and for a lambda in a coroutine of a unity file.
target_compile_options(tenon_spill PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete -Wno-subobject-linkage>)
