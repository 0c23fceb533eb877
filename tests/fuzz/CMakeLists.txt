# Only the preset `fuzz` builds these; `run` sets it up. Elsewhere they are listed for clang-tidy alone.
add_library(tenon_coverage OBJECT EXCLUDE_FROM_ALL coverage.cpp)
target_link_options(tenon_coverage INTERFACE LINKER:--wrap=__sanitizer_cov_trace_pc)

foreach(name csv expression json xlsx yaml)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE tenon_coverage ${TENON_LIBFUZZER})
endforeach()
target_link_libraries(csv_fuzzer PRIVATE tenon_io)
target_link_libraries(expression_fuzzer PRIVATE tenon_expr)
target_link_libraries(json_fuzzer PRIVATE tenon_io)
target_link_libraries(xlsx_fuzzer PRIVATE tenon_excel)
target_link_libraries(yaml_fuzzer PRIVATE tenon_pipeline)
