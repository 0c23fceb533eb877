// Holds a step's config against its spec, so that no transform has to.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// Reports unknown, missing and misshapen options, and hands the rest to `binding`. Returns false if the step
/// asks for something that only Beam can do.
bool checkOptions(Binding& binding, const TransformSpec& spec);

/// The `language` option of the transforms that take expressions.
ParamSpec languageParam();

/// The `error_handling` option of the transforms that have it.
ParamSpec errorHandlingParam();

}  // namespace tenon
