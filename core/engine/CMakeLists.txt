tenon_layer(engine
  SOURCES beam_advisor.cpp beam_code.cpp beam_launcher.cpp candidates.cpp engine.cpp export_file.cpp
          expression_completion.cpp file_join.cpp join_advisor.cpp pipeline_completion.cpp pipeline_tests.cpp
          templates.cpp test_capture.cpp test_rows.cpp
  PUBLIC tenon_beam tenon_launch
  PRIVATE nlohmann_json::nlohmann_json)
