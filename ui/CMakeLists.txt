# Every library here, and the programs above them, share one precompiled header and so one set of flags.
add_library(tenon_qt INTERFACE)
target_link_libraries(tenon_qt INTERFACE tenon_options Qt6::Widgets)
target_compile_definitions(tenon_qt INTERFACE QT_NO_KEYWORDS)
# The window waits for people, not for its own code; -Og halves the time it takes to compile.
target_compile_options(tenon_qt INTERFACE -Og)

file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(tenon_ui_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(tenon_ui_precompiled PRIVATE tenon_qt)
target_precompile_headers(tenon_ui_precompiled PRIVATE precompiled.hpp)

function(tenon_use_qt target)
  target_link_libraries(${target} PRIVATE tenon_qt)
  target_precompile_headers(${target} REUSE_FROM tenon_ui_precompiled)
endfunction()

# tenon_ui_layer(NAME ...) makes tenon_ui_NAME, with the arguments of tenon_layer.
function(tenon_ui_layer name)
  tenon_layer(ui_${name} ${ARGN})
  tenon_use_qt(tenon_ui_${name})
  set_target_properties(tenon_ui_${name} PROPERTIES AUTOMOC ON)
endfunction()

# Lowest layer first.
foreach(layer document jobs theme canvas inspector source join results shell)
  add_subdirectory(${layer})
endforeach()
