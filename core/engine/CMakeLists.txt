tenon_layer(engine SOURCES beam_advisor.cpp beam_launcher.cpp completion.cpp engine.cpp export_file.cpp file_join.cpp join_advisor.cpp
            PUBLIC tenon_beam tenon_launch)
