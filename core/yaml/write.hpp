// New YAML, written so that it reads well and means the same to Beam.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// Where the text will stand.
enum class Context : std::uint8_t {
  Block,
  Cautious,  ///< A block with no `|` texts, whose meaning can depend on what follows.
  Flow,
};

/// Lines after the first are indented from column 0. Anchors and aliases are not written.
std::string write(const Node& node, Context context);

/// Whether `write` gives a map or list its own lines in a block.
bool takesLines(const Node& node);

/// Indents each line but the first, and ends lines with `newline`.
std::string indentLines(std::string_view text, std::size_t columns, std::string_view newline = "\n");

}  // namespace tenon::yaml
