// From a text with Jinja tags to the text that Beam reads, and back from each place in that to the first.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// As `parse`, for a text in which what looks like a tag is not one.
Result<Node> parseRendered(std::string_view text);

/// A text that `parse` and Beam read as `parseRendered` reads this one. Throws Failure if there is none.
std::string withoutTags(std::string_view rendered);

/// Visits the node and all below it, keys too.
void forEachNode(Node& node, const std::function<void(Node&)>& visit);

/// `{{ name }}`, or a `{# #}`, which has no name.
struct PlainTag {
  SourceRange range;
  std::string name;
};

/// Nothing for a tag that takes Jinja itself.
std::optional<PlainTag> plainTag(std::string_view text, SourceRange tag);

/// Nothing unless all are plain.
std::optional<std::vector<PlainTag>> plainTags(std::string_view text);

/// Whether `{{ name }}` would be a variable.
bool isVariableName(std::string_view name);

class Rendering {
 public:
  /// Each tag gives way to its value, and places are exact. Throws Failure if the text grows too large.
  static Rendering ofTags(std::string_view written, std::span<const PlainTag> tags,
                          const std::function<std::string(const PlainTag&)>& valueOf);
  /// Jinja does not say where its output came from, so each line is traced to the one that it resembles.
  static Rendering ofLines(std::string_view written, std::string rendered);

  const std::string& text() const { return text_; }
  /// A range that reaches into a value takes in the whole of its tag.
  SourceRange inWritten(SourceRange rendered) const;

 private:
  struct Piece {
    std::size_t begin = 0;  ///< In the rendered text.
    SourceRange written;
    bool isCopy = false;
  };

  const Piece& pieceAt(std::size_t byteOffset) const;

  std::string text_;
  std::vector<Piece> pieces_ = {{}};
};

}  // namespace tenon::yaml
