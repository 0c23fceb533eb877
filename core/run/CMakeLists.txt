tenon_layer(run
  SOURCES code_fingerprints.cpp document_code.cpp plan_run.cpp request.cpp result_types.cpp runner.cpp
  PUBLIC tenon_plan tenon_python
  PRIVATE PkgConfig::xxhash)
