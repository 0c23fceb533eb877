// Python's format specifications, such as `>10,.2f`.
#pragma once

#include "core/expr/node.hpp"

namespace tenon::expr {

/// For a call with a value and a constant specification.
void prepareFormat(Node& call, const Term& at);

Text formatText(Row row, Text value, Text spec);
Text formatInt(Row row, Int value, Text spec);
Text formatDouble(Row row, double value, Text spec);

}  // namespace tenon::expr
