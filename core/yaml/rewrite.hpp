// To edit a text, change a copy of its tree, and ask for the text edits that make the one read as the other.
// Setting, inserting, removing, renaming and moving are all this one operation, so a gesture that changes
// hundreds of values still takes one pass and one check.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/yaml/node.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon::yaml {

/// `old` is the tree of `text`. What it shares with `wanted` keeps its bytes, and a comment goes only with
/// the value that it stands in or behind. An alias or `<<` is written out where it would no longer give the
/// wanted value. The result is parsed and compared with `wanted`, and refused as `unsafe-edit` if it differs.
Result<std::vector<TextEdit>> rewrite(std::string_view text, const Node& old, const Node& wanted);

/// Lets an item of a list move to another list with its comments and layout. `wanted` is that item, changed
/// or not, and is given the YAML to be written for it. An item of a flow list is left to be written afresh.
void excerpt(const MaskedText& text, const Node& list, std::size_t index, Node& wanted,
             bool withCommentsAbove);

}  // namespace tenon::yaml
