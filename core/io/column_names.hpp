#pragma once

#include <string>
#include <vector>

namespace tenon {

/// A header's cells as field names: trimmed, with `column_3` for an empty one and `name_2` for a repeated
/// one.
std::vector<std::string> usableColumnNames(std::vector<std::string> names);

}  // namespace tenon
