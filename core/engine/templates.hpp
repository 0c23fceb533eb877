// From a pipeline as it is written to the document that the Engine takes.
#pragma once

#include "core/pipeline/expansion.hpp"
#include "core/run/request.hpp"

namespace tenon {

/// `request.document` with its Jinja and YAML providers filled in: see expansion.hpp. It reads included
/// files, and may start Python for what is more than `{{ name }}`, so it blocks as the Engine's calls do.
SharedDocument expandPipeline(const Request& request, const VariableValues& variables = {});

/// What gives these values to Beam, to go at the end of a shell command; empty if there are none.
std::string variablesOption(const VariableValues& variables);

}  // namespace tenon
