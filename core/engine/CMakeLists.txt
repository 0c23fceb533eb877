tenon_layer(engine SOURCES completion.cpp engine.cpp file_join.cpp PUBLIC tenon_insight)
