// Lists of candidates, as both kinds of completion make and rank them.
#pragma once

#include <string_view>
#include <vector>

#include "core/engine/completion.hpp"

namespace tenon {

using Candidates = std::vector<Candidate>;

Candidates columnCandidates(const Schema& schema);

/// The very word, then those that start with it, then those that hold it.
Candidates suitedTo(std::string_view typed, const Candidates& all);

}  // namespace tenon
