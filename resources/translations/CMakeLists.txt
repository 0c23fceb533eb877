qt_add_lrelease(TS_FILES tenon_en.ts tenon_zh_CN.ts QM_FILES_OUTPUT_VARIABLE compiled OPTIONS -silent)
add_library(tenon_translations STATIC)
target_link_libraries(tenon_translations PRIVATE Qt6::Core)
qt_add_resources(tenon_translations translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})

add_executable(list_spec_texts EXCLUDE_FROM_ALL list_spec_texts.cpp)
target_link_libraries(list_spec_texts PRIVATE tenon_transforms)
set_target_properties(list_spec_texts PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# `update_translations` brings the .ts files into step with the code. `check_translations` changes nothing, and
# fails if they are out of step or lack a translation.
foreach(mode update check)
  add_custom_target(${mode}_translations USES_TERMINAL
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/extract ${mode} $<TARGET_FILE:Qt6::lupdate> $<TARGET_FILE:list_spec_texts>)
  add_dependencies(${mode}_translations list_spec_texts)
endforeach()
