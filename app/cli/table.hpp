#pragma once

#include "app/cli/console.hpp"

namespace tenon::cli {

/// Prints rows in aligned columns, for reading: types under the names, `null` for null, and long texts cut
/// short.
void printTable(Console& console, const Preview& preview);

}  // namespace tenon::cli
