tenon_layer(yaml
  SOURCES children.cpp events.cpp matching.cpp merge_keys.cpp node.cpp parse.cpp patch.cpp plain_scalar.cpp
          punctuation.cpp rendering.cpp rewrite.cpp splicer.cpp template_tags.cpp write.cpp
  PUBLIC tenon_base
  PRIVATE PkgConfig::libyaml yaml-cpp::yaml-cpp)
