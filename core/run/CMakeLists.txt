tenon_layer(run SOURCES document_code.cpp request.cpp result_types.cpp runner.cpp PUBLIC tenon_plan tenon_python
  PRIVATE PkgConfig::xxhash)
target_link_libraries(tenon_transforms PRIVATE tenon_python)
