// New field names in the steps that `renameFields` does not know.
#pragma once

#include "core/beam/export.hpp"
#include "core/beam/field_names.hpp"

namespace tenon::beam {

/// Adds to `rewrites`. Returns a refusal for each step that would give other rows under the new names.
std::vector<Difference> renameInOtherSteps(const Document& document, const BoundPipeline& pipeline,
                                           const FieldRenames& renames, std::vector<Rewrite>& rewrites);

}  // namespace tenon::beam
