tenon_layer(run SOURCES document_code.cpp request.cpp runner.cpp PUBLIC tenon_plan tenon_python)
