// Recognises the easy parts of a line of JSON. The text must be padded, and end in a line break.
#pragma once

#include "core/io/text/byte_scan.hpp"

namespace tenon {

/// Some bytes to be found again, such as `,"name":`.
class Literal {
 public:
  explicit Literal(std::string_view text)
      : text_(text), mask_(text.size() < 32 ? (1U << text.size()) - 1 : ~0U) {}

  std::size_t size() const { return text_.size(); }

  bool isAt(const char* at, const char* end) const {
    if (std::cmp_less(end - at, text_.size())) return false;
    if (text_.size() > 32) [[unlikely]]
      return std::string_view(at, text_.size()) == text_;
    const auto same = [&](std::size_t offset) {
      return scan::bits(scan::hn::Eq(scan::load(at + offset), scan::load(text_.data() + offset))) << offset;
    };
    return ((same(0) | same(16)) & mask_) == mask_;
  }

 private:
  std::string_view text_;
  std::uint32_t mask_;
};

struct PlainToken {
  std::size_t size = 0;
  CellKind kind = kEmptyCell;
};

/// A string without escapes, a plain number, `true`, `false` or `null`. For anything else the size is 0.
inline PlainToken plainTokenAt(const char* at) {
  using scan::hn::Or;
  if (*at == '"') {
    const char* end = scan::firstByte(at + 1, [](scan::Vector bytes) {
      return Or(Or(scan::equal(bytes, '"'), scan::equal(bytes, '\\')), scan::atMost(bytes, 0x1F));
    });
    return {*end == '"' ? static_cast<std::size_t>(end + 1 - at) : 0, kTextCell};
  }
  const std::string_view token(at, scan::firstByte(at, [](scan::Vector bytes) {
                                 return Or(Or(scan::equal(bytes, ','), scan::equal(bytes, '}')),
                                           scan::atMost(bytes, ' '));
                               }));
  if (const CellKind kind = plainNumberKind(token); kind != kEmptyCell) return {token.size(), kind};
  if (token == "true" || token == "false") return {token.size(), kBoolCell};
  return {token == "null" ? token.size() : 0, kEmptyCell};
}

}  // namespace tenon
