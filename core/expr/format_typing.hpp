// Makes the nodes of f-strings, `format()` and `str.format`. Failures throw Failure.
#pragma once

#include "core/expr/typing.hpp"

namespace tenon::expr {

/// The text of `{value!conversion:spec}`.
NodePtr makeFormatted(NodePtr value, std::string_view conversion, std::string_view spec, const Term& at);

/// `pattern.format(...)`, where `call` has the keywords of the `arguments`.
NodePtr makeFilledTemplate(const Node& pattern, std::span<const NodePtr> arguments, const Term& call);

}  // namespace tenon::expr
