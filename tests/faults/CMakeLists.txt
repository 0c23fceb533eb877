add_executable(busy_editor busy_editor.cpp)
target_link_libraries(busy_editor PRIVATE editor_driver)
tenon_use_qt(busy_editor)
set_target_properties(busy_editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

tenon_python_test(faults --rounds 3)
