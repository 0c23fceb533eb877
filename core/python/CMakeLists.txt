tenon_layer(python
  SOURCES code_piece.cpp function.cpp host.cpp interpreter.cpp jinja.cpp message.cpp worker_pool.cpp
  PUBLIC tenon_yaml tenon_expr tenon_io nlohmann_json::nlohmann_json)

file(GLOB modules RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/worker/*.py)
tenon_embed(tenon_python ${modules} resources/providers/avro_input.py resources/providers/avro_output.py)
