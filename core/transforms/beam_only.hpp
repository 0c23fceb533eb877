// Steps that Tenon keeps but cannot run.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

void bindUnknownType(Binding& binding);

/// Called last for every step that has turned out to run on Beam only. One with a stand-in becomes that
/// file's reader, with no inputs.
void finishBeamOnly(Binding& binding);

}  // namespace tenon
