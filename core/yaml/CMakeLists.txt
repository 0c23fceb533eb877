tenon_layer(yaml
  SOURCES events.cpp merge_keys.cpp node.cpp parse.cpp plain_scalar.cpp template_tags.cpp write.cpp
  PUBLIC tenon_base
  PRIVATE PkgConfig::libyaml yaml-cpp::yaml-cpp)
