// From references to a graph: which step each `input` names, through any composites on the way.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/pipeline/document.hpp"

namespace tenon {

/// For each word that a reference may use, the members that answer to it.
using NameIndex = std::unordered_map<std::string, std::vector<std::size_t>>;
NameIndex indexNames(std::span<const Member> members);

/// `Name.tag` as its two parts.
std::pair<std::string, std::string> splitReference(const std::string& text);

/// Ties references to members, and fills in Step::inputs and Document::order.
void wireSteps(Document& document);

/// The steps whose rows a reference in this scope stands for: several if a composite has a list as its input.
/// Only `step` and `tag` are set.
std::vector<Input> followReference(const Document& document, std::size_t scope, const Reference& reference);

}  // namespace tenon
