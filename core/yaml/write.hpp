// New YAML, written so that it reads well and means the same to Beam.
#pragma once

#include <cstdint>
#include <string>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// Where the text will stand.
enum class Context : std::uint8_t {
  Block,
  BlockWithoutLiterals,  ///< What follows could be taken for more lines of a `|` text.
  Flow,
};

/// Lines after the first are indented from column 0. Anchors and aliases are not written.
std::string write(const Node& node, Context context);

/// Whether `write` gives a map or list its own lines in a block.
bool takesLines(const Node& node);

}  // namespace tenon::yaml
