add_library(tenon_workspace STATIC workspace.cpp)
target_link_libraries(tenon_workspace PUBLIC tenon_engine Qt6::Core)
target_compile_definitions(tenon_workspace PUBLIC QT_NO_KEYWORDS)
target_compile_options(tenon_workspace PRIVATE -O0)

foreach(name advice cases cli completion public_data random_pipelines readers runs views)
  tenon_test(${name} tenon_workspace)
endforeach()
add_dependencies(cli_test tenon)
