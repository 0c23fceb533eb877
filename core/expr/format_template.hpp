// The braces of an f-string, or of the text before `.format`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::expr {

/// Text as it stands, and then maybe `{value!conversion:spec}`.
struct TemplatePart {
  SourceRange text;
  std::optional<SourceRange> value;
  std::string conversion;
  std::string spec;
};

/// Takes apart `body` of `text`. Throws Failure, at `blame`.
std::vector<TemplatePart> splitTemplate(std::string_view text, SourceRange body, SourceRange blame);

}  // namespace tenon::expr
