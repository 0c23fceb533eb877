// Steps that Tenon keeps but cannot run.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

void bindUnknownType(Binding& binding);

}  // namespace tenon
