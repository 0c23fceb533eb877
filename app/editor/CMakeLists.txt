add_executable(tenon-editor main.cpp)
target_link_libraries(tenon-editor PRIVATE tenon_ui_shell)
target_compile_definitions(tenon-editor PRIVATE TENON_VERSION="${PROJECT_VERSION}")
tenon_use_qt(tenon-editor)
