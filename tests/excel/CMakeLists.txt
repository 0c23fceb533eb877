add_library(tenon_workbooks STATIC workbooks.cpp)
target_link_libraries(tenon_workbooks PUBLIC tenon_workspace PRIVATE PkgConfig::libzip)
target_compile_options(tenon_workbooks PRIVATE -O0)

foreach(name excel_bad_input excel_reading excel_writing)
  tenon_test(${name} tenon_workbooks)
endforeach()
