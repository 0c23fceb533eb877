add_library(editor_driver STATIC editor_driver.cpp jobs_driver.cpp join_driver.cpp)
target_link_libraries(editor_driver PUBLIC tenon_ui_shell Qt6::Test)
target_compile_definitions(editor_driver PUBLIC TENON_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TENON_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(editor_driver PRIVATE -O0)
tenon_use_qt(editor_driver)
set_target_properties(editor_driver PROPERTIES UNITY_BUILD ON)

# One program holds every test of the window: a file and a Qt Test class for each topic.
tenon_test(editor editor_driver)
target_sources(editor_test PRIVATE
  canvas_test.cpp files_test.cpp forms_test.cpp results_test.cpp running_test.cpp inspector_test.cpp source_test.cpp
  canvas_gestures_test.cpp canvas_view_test.cpp join_editor_test.cpp jobs_test.cpp beam_test.cpp keeping_test.cpp
  late_edits_test.cpp readers_test.cpp beam_only_test.cpp panels_test.cpp trust_test.cpp outputs_test.cpp)
tenon_use_qt(editor_test)
set_target_properties(editor_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(editor_test tenon tenon-editor)

# `./dev build screenshots` takes the pictures in docs/images anew.
add_executable(take_screenshots EXCLUDE_FROM_ALL take_screenshots.cpp)
target_link_libraries(take_screenshots PRIVATE editor_driver)
tenon_use_qt(take_screenshots)
add_custom_target(screenshots
  COMMAND ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen QT_SCALE_FACTOR=2 $<TARGET_FILE:take_screenshots>
          ${PROJECT_SOURCE_DIR}/docs/images)
