// What a run on Beam would execute that Tenon itself never does, for the person who is asked to trust it.
//
// Beam takes code in too many places to list: constructors, model handlers, SQL, packages, jars, options that
// name programs. So this lists all that is not known to be harmless.
#pragma once

#include "core/engine/engine.hpp"

namespace tenon {

/// Pieces of YAML, and the files that they name. `exported` is what Beam will be given for the request.
/// Throws Failure.
std::vector<CodePiece> codeForBeam(Engine& engine, const Request& request, const Document& exported);

}  // namespace tenon
