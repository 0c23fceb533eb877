// libyaml's events, with ranges in bytes and its errors as diagnostics.
#pragma once

#include <yaml.h>

#include <string_view>

#include "core/base/diagnostic.hpp"

namespace tenon::yaml {

/// Throws a Failure with the code `yaml-syntax`.
[[noreturn]] void failSyntax(SourceRange range, std::string message, std::string remedy);

/// Borrows the text.
class Events {
 public:
  explicit Events(std::string_view text);
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;
  ~Events();

  /// Throws Failure where the text is not YAML.
  void advance();
  const yaml_event_t& current() const { return event_; }
  SourceRange range() const { return range_; }

 private:
  std::size_t byteOffset(const yaml_mark_t& mark);
  [[noreturn]] void fail();

  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  SourceRange range_;
  std::size_t start_;  // After a byte order mark.
  // Marks count characters and seldom go back, so one cursor converts them all.
  std::size_t cursorBytes_;
  std::size_t cursorCharacters_ = 0;
};

}  // namespace tenon::yaml
