// Dates from text, as Python 3.11 reads them.
#pragma once

#include "core/expr/node.hpp"

namespace tenon::expr {

Date dateOfIso(Row row, Text text);
Moment momentOfIso(Row row, Text text);

/// `strptime`, and its check of the format.
Moment momentOfFormat(Row row, Text text, Text format);
void checkReadingFormat(Node& call, const Term& at);

}  // namespace tenon::expr
