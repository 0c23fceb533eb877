tenon_layer(pipeline
  SOURCES document.cpp join_config.cpp scopes.cpp wiring.cpp
  PUBLIC tenon_yaml)
