tenon_layer(engine SOURCES engine.cpp file_join.cpp PUBLIC tenon_insight)
