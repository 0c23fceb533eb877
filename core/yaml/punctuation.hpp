// Finds what stands between values, for which the tree has no ranges: dashes, commas, comments and line ends.
#pragma once

#include <string_view>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// Borrows a masked text. Offsets passed in lie outside scalars, and none returned is past the end.
class Punctuation {
 public:
  explicit Punctuation(std::string_view text) : text_(text) {}

  /// Zero past the end.
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  std::string_view within(SourceRange range) const;
  /// As the first line ends.
  std::string_view newline() const;
  std::size_t column(std::size_t offset) const;
  /// Before the line break.
  std::size_t lineEnd(std::size_t offset) const;
  std::size_t skipSpace(std::size_t offset) const;
  std::size_t skipComments(std::size_t offset) const;
  /// The range up to the end of its last comment; empty if it has none.
  SourceRange throughComments(SourceRange range) const;
  /// The comment lines above a line, with the indent that follows them; empty if there are none.
  SourceRange commentsAbove(std::size_t offset) const;
  /// The bracket or first dash of a map or list, past any anchor or tag.
  std::size_t opening(const Node& collection) const;
  std::size_t dashOf(const Node& blockList, std::size_t index) const;

 private:
  std::string_view text_;
};

}  // namespace tenon::yaml
