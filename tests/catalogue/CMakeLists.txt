tenon_test(catalogue tenon_workspace)
tenon_test(stand_ins tenon_workspace)

# `update_reference` rewrites docs/reference from the specs, and the test fails while that would change it.
add_executable(reference_pages reference_pages.cpp)
target_link_libraries(reference_pages PRIVATE tenon_transforms)
target_compile_options(reference_pages PRIVATE -O0)
set_target_properties(reference_pages PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_custom_target(update_reference COMMAND reference_pages update ${PROJECT_SOURCE_DIR}/docs/reference)
add_test(NAME reference COMMAND reference_pages check ${PROJECT_SOURCE_DIR}/docs/reference)
