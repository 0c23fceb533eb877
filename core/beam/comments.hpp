// What stands between the values of a pipeline's text, which the tree does not hold.
#pragma once

#include "core/pipeline/document.hpp"

namespace tenon::beam {

/// From each `#` to the end of its line.
std::vector<SourceRange> commentsOf(const Document& document);

/// The offsets of the tabs that are in no scalar and no comment.
std::vector<std::size_t> separatingTabs(const Document& document);

/// Puts lines, which start with `#`, above an item of a list.
TextEdit commentAbove(std::string_view text, const yaml::Node& item, std::span<const std::string> lines);

}  // namespace tenon::beam
