tenon_layer(engine SOURCES beam_advisor.cpp beam_launcher.cpp completion.cpp engine.cpp export_file.cpp file_join.cpp join_advisor.cpp
            PUBLIC tenon_beam tenon_launch)
target_sources(tenon_engine PRIVATE beam_code.cpp pipeline_tests.cpp templates.cpp test_capture.cpp test_rows.cpp)
target_link_libraries(tenon_engine PRIVATE nlohmann_json::nlohmann_json)
