tenon_layer(run SOURCES request.cpp runner.cpp PUBLIC tenon_plan)
