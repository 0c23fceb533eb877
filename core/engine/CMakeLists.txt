tenon_layer(engine SOURCES engine.cpp PUBLIC tenon_run)
