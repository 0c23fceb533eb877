# Programs look for the module in ../lib/tenon, so the tests' programs get a link to that folder.
add_library(tenon_arrow MODULE arrow_module.cpp)
target_link_libraries(tenon_arrow PRIVATE tenon_options Parquet::parquet_shared Arrow::arrow_shared)
target_compile_definitions(tenon_arrow PRIVATE TENON_WRITER="tenon version ${PROJECT_VERSION}")
set_target_properties(tenon_arrow PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tenon
                                             CXX_VISIBILITY_PRESET hidden)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(CREATE_LINK ../lib ${PROJECT_BINARY_DIR}/tests/lib SYMBOLIC)

tenon_layer(parquet
  SOURCES assembly.cpp calendar.cpp column_encoder.cpp decimals.cpp dictionary.cpp layout.cpp leaf_cursor.cpp leaf_values.cpp
          module_loader.cpp pages.cpp parquet_file.cpp parquet_sink.cpp parquet_source.cpp parquet_table.cpp plain_values.cpp
          shredding.cpp snappy.cpp staging.cpp
  PUBLIC tenon_exec
  PRIVATE simdjson::simdjson PkgConfig::xxhash)
add_dependencies(tenon_parquet tenon_arrow)
