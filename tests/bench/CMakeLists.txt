# Only `./dev bench` builds these.
add_executable(editor_bench EXCLUDE_FROM_ALL editor_bench.cpp)
target_link_libraries(editor_bench PRIVATE tenon_ui_shell Qt6::Test)
tenon_use_qt(editor_bench)
set_target_properties(editor_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_executable(counts_bench EXCLUDE_FROM_ALL counts_bench.cpp)
target_link_libraries(counts_bench PRIVATE tenon_engine)
set_target_properties(counts_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
