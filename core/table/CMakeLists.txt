tenon_layer(table
  SOURCES batch.cpp cells.cpp column.cpp number_parsing.cpp schema.cpp short_numbers.cpp spelling.cpp
          table_builder.cpp values.cpp
  PUBLIC tenon_base
  PRIVATE FastFloat::fast_float hwy::hwy)

tenon_kernels(tenon_table short_numbers.cpp)
