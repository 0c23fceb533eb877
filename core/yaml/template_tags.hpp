// Beam renders a pipeline with Jinja before it reads the YAML. Tenon reads the text as it stands, so it hides
// each tag behind a placeholder of the same length, and every offset holds for both texts.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::yaml {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Where `{{`, `{%` or `{#` next stands, or npos.
std::size_t findTagOpening(std::string_view text, std::size_t from = 0);

/// Where the first line starts that is neither blank nor a comment. Beam renders only what follows.
std::size_t afterOpeningComments(std::string_view text);

/// Every `{{ }}`, `{% %}` and `{# #}`, but for those in the opening comments, which Beam does not render.
std::vector<SourceRange> templateTags(std::string_view text);

/// Whether a range overlaps one of these, which are in order.
bool touchesTag(std::span<const SourceRange> tags, SourceRange range);

/// Borrows the text.
class MaskedText {
 public:
  explicit MaskedText(std::string_view original) : MaskedText(original, templateTags(original)) {}
  MaskedText(std::string_view original, std::vector<SourceRange> tags);

  std::string_view original() const { return original_; }
  /// A tag is a word here, or a comment if it is a statement that opens its line.
  std::string_view masked() const { return masked_; }
  std::span<const SourceRange> tagsIn(SourceRange range) const;
  /// Puts the tags back into a value that was read from `range`.
  std::string unmask(std::string_view value, SourceRange range) const;
  /// How many `{% if %}`, `{% for %}` and the like are open at an offset.
  int blockDepth(std::size_t byteOffset) const;
  /// The `{% %}` tags, one after another.
  std::string statements() const;

 private:
  std::string_view original_;
  std::string masked_;
  std::vector<SourceRange> tags_;
  std::vector<int> depthAfterTag_;
};

}  // namespace tenon::yaml
