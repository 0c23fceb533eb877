// A computed field's `output_type`. It checks and never converts: before a run where the types tell, and else
// row by row.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// Gives `projection` and `field`, which it makes, the declared type.
void applyOutputType(Binding& binding, const yaml::Node& declared, Projection& projection, Field& field);

}  // namespace tenon
