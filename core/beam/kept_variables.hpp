// Export works on the rendered text. This puts back the `{{ name }}` tags that no rewrite depends on.
#pragma once

#include "core/beam/export.hpp"
#include "core/transforms/binder.hpp"

namespace tenon::beam {

/// `original` is the expanded document that was exported, and `pipeline` its binding. A variable stays only
/// if all its uses do: in a file's path, in a Filter's condition, in a step that Tenon does not run, or
/// outside the pipeline. A difference says which are filled in.
void keepVariables(Exported& exported, const Document& original, const BoundPipeline& pipeline);

}  // namespace tenon::beam
