// Python's `re` on one row. The pattern, the flags and any replacement are constants, which are prepared
// once.
#pragma once

#include "core/expr/node.hpp"

namespace tenon::expr {

/// For `search`, `match` and `fullmatch`. The second is for where only the truth counts.
Match findMatch(Row row, Text pattern, Text text, Int flags);
bool hasMatch(Row row, Text pattern, Text text, Int flags);
List findAll(Row row, Text pattern, Text text, Int flags);
List splitAtMatches(Row row, Text pattern, Text text, Int limit, Int flags);
Text substitute(Row row, Text pattern, Text replacement, Text text, Int limit, Int flags);
void preparePattern(Node& call, const Term& at);

template <class Key>
Text groupOf(Row row, Match match, Key /*key*/) {
  const std::size_t group = row.prepared<std::size_t>();
  return group < match.size() && match[group].data() != nullptr ? match[group] : row.null();
}
void prepareGroup(Node& call, const Term& at);

}  // namespace tenon::expr
