#pragma once

#include "core/exec/stream.hpp"

namespace tenon {

/// Keeps the rows that show `text` somewhere in a cell, in either letter case.
std::shared_ptr<const Operator> makeRowSearch(std::string_view text);

}  // namespace tenon
