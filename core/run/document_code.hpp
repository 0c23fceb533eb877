// All the Python that Tenon may run for a pipeline, for the person who is asked to trust it. Listing it runs
// none of it.
#pragma once

#include "core/run/request.hpp"

namespace tenon {

/// In the order of the steps. Whether an expression needs the worker depends on types that are unknown until
/// the code before it has run, so every expression is here but lone names. Ask for trust only when a check
/// gives kUntrusted.
///
/// Reads the .py files that the pipeline names. One that cannot be read has no text.
std::vector<CodePiece> documentCode(const Request& request);

}  // namespace tenon
