tenon_layer(engine SOURCES completion.cpp engine.cpp file_join.cpp join_advisor.cpp PUBLIC tenon_insight)
