// ExtractWindowingInfo.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// One fact, from the three columns of ops/windows.hpp, which start at `first`.
Projection windowFact(WindowInfoStep::Fact fact, const Windowing& windows, std::size_t first,
                      Diagnostic blame);

}  // namespace tenon
