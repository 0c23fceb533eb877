// Which columns a Join gives, and under what names.
#pragma once

#include "core/transforms/binding.hpp"
#include "core/transforms/join_order.hpp"

namespace tenon {

/// Needs the inputs' schemas. Unknown fields are reported and left out.
std::vector<JoinOutline::Output> joinOutputs(Binding& binding, const JoinConfig& config,
                                             const std::vector<OrderedStage>& stages);

/// Going left to right, a name already taken gets the smallest free suffix from 0. Later columns have no say.
void suffixClashes(std::vector<JoinOutline::Output>& outputs);

/// The position of a field in one of a Join's inputs, or an error that names the alias.
std::optional<std::size_t> joinField(Binding& binding, std::size_t input, const std::string& name,
                                     SourceRange range);

}  // namespace tenon
