// Beam's fields are Python variables, so a name such as `Unit Price` or `class` can exist only in files.
#pragma once

#include "core/beam/rewrite.hpp"
#include "core/transforms/binder.hpp"

namespace tenon::beam {

using FieldRenames = std::map<std::string, std::string>;

/// For an option that holds an expression or a lambda. Code that needs the Python worker stays as it is.
void renameInExpression(yaml::Node& node, const Schema& input, const FieldRenames& renames);

/// For each field that Beam cannot have, a name that no other field of the pipeline has.
FieldRenames chooseFieldNames(const BoundPipeline& pipeline);

/// Readers give the new names, every step uses them, and writers put the old ones back.
std::vector<Rewrite> renameFields(const Document& document, const BoundPipeline& pipeline,
                                  const FieldRenames& renames);

}  // namespace tenon::beam
