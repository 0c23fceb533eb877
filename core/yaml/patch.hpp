// Text edits, built by spelling out the new text from pieces of the old one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::yaml {

/// Borrows the old text. Whatever is not kept is deleted.
class Patch {
 public:
  explicit Patch(std::string_view text) : text_(text) {}

  /// A range that lies behind an earlier one is copied instead.
  void keep(SourceRange range);
  void write(std::string_view text) { pending_ += text; }
  /// In order, and with kept text between any two.
  std::vector<TextEdit> finish();

 private:
  void replaceUpTo(std::size_t end);

  std::string_view text_;
  std::size_t kept_ = 0;
  std::string pending_;
  std::vector<TextEdit> edits_;
};

/// Edits of `text` that do `first`, and then `second`, which counts its offsets in the result of `first`.
std::vector<TextEdit> composeEdits(std::string_view text, std::span<const TextEdit> first,
                                   std::span<const TextEdit> second);

}  // namespace tenon::yaml
