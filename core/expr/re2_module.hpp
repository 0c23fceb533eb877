// RE2, in a module that loads on first use: with the 40 libraries of Abseil behind it, linking it would
// double the time that `tenon` takes to start.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace tenon::expr {

enum class Anchor : std::uint8_t { None, Start, Both };

/// A pattern over bytes. Any number of threads may use it at once.
class BytePattern {
 public:
  virtual ~BytePattern() = default;

  /// Fills as many `groups` as there are, the whole match first.
  virtual bool find(std::string_view bytes, std::size_t from, Anchor anchor,
                    std::span<std::string_view> groups) const = 0;
};

/// The module's `tenonCompilePattern`. The caller owns the result, which is null if RE2 refuses the pattern.
using CompilePattern = BytePattern* (*)(const char* pattern);

}  // namespace tenon::expr
