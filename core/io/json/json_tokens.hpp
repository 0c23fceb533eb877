// Recognises the easy parts of a line of JSON. The text must be padded, and end in a line break.
#pragma once

#include "core/io/text/byte_scan.hpp"

namespace tenon {

/// Some bytes to be found again, such as `,"name":`. A line break may only be the last of them.
class Literal {
 public:
  explicit Literal(std::string_view text)
      : text_(text), mask_(text.size() < 16 ? (1U << text.size()) - 1 : 0xFFFFU) {}

  std::size_t size() const { return text_.size(); }

  /// `at` is within a line, whose break differs from any but the last byte. So it never reads past the
  /// padding.
  bool isAt(const char* at) const {
    const auto differing = [&](std::size_t offset) {
      return ~scan::bits(scan::hn::Eq(scan::load(at + offset), scan::load(text_.data() + offset))) & mask_;
    };
    if (differing(0) != 0) return false;
    for (std::size_t done = 16; done < text_.size(); done += 16)
      if (differing(std::min(done, text_.size() - 16)) != 0) return false;
    return true;
  }

 private:
  std::string_view text_;
  std::uint32_t mask_;
};

/// The kind of a plain number, `true`, `false` or `null`; kTextCell for anything else.
inline CellKind plainBareKind(std::string_view token) {
  if (const CellKind kind = plainNumberKind(token); kind != kEmptyCell) return kind;
  if (token == "true" || token == "false") return kBoolCell;
  return token == "null" ? kEmptyCell : kTextCell;
}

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
                                           Or(scan::equal(bytes, ']'), scan::atMost(bytes, ' ')));
                               }));
  const CellKind kind = plainBareKind(token);
  return {kind != kTextCell ? token.size() : 0, kind};
}

}  // namespace tenon
